/* __minicpp_try: a catch-all handler written out by hand, since C has none.
 *
 * The personality routine is a weak reference. A program that cannot throw does not link it, nor the unwinder. */
#include "runtime.h"

__asm__(".text\n"
        ".globl __minicpp_try\n"
        ".type __minicpp_try, @function\n"
        "__minicpp_try:\n"
        "    .cfi_startproc\n"
        "    .cfi_personality 0x9b, .Lpersonality\n" /* indirect, pc-relative, 4 bytes */
        "    .cfi_lsda 0x1b, .Ltable\n"              /* pc-relative, 4 bytes */
        "    push %r9\n"
        "    .cfi_adjust_cfa_offset 8\n"
        "    call *%r8\n"
        ".Lreturn:\n"
        "    pop %r9\n"
        "    .cfi_adjust_cfa_offset -8\n"
        "    ret\n"
        "    .cfi_adjust_cfa_offset 8\n"
        ".Llanding_pad:\n"
        "    mov (%rsp), %r9\n"
        "    mov %rax, (%r9)\n"
        "    mov $-1, %rax\n"
        "    jmp .Lreturn\n"
        "    .cfi_endproc\n"
        ".size __minicpp_try, . - __minicpp_try\n"

        ".section .rodata\n"
        ".Ltable:\n"
        "    .byte 0xff\n"      /* landing pads are relative to the function */
        "    .byte 0x03, 12\n"  /* types take 4 bytes, and their table ends 12 bytes on */
        "    .byte 0x01, 4\n"   /* call sites are LEB128, and take 4 bytes in all */
        "    .byte 0, .Lreturn - __minicpp_try, .Llanding_pad - __minicpp_try, 1\n"
        "    .byte 1, 0\n"      /* the one action: catch type 1 */
        "    .long 0\n"         /* type 1: anything */

        ".section .data.rel.ro, \"aw\"\n"
        ".weak __gxx_personality_v0\n"
        ".balign 8\n"
        ".Lpersonality:\n"
        "    .quad __gxx_personality_v0\n"
        ".text\n");

/* The calls that Cranelift cannot make: to a variadic function through a pointer, which must set %al, and with a stack
 * argument that is aligned to more than 16.
 *
 * __minicpp_call_with_stack is called like the function itself, but with four words before the stack arguments: the
 * function, the size of those arguments, their alignment, and one of padding. It touches no register that holds an
 * argument or a result. */
__asm__(".text\n"
        ".globl __minicpp_call_with_stack\n"
        ".hidden __minicpp_call_with_stack\n"
        ".type __minicpp_call_with_stack, @function\n"
        "__minicpp_call_with_stack:\n"
        "    .cfi_startproc\n"
        "    push %rbp\n"
        "    .cfi_def_cfa_offset 16\n"
        "    .cfi_offset %rbp, -16\n"
        "    mov %rsp, %rbp\n"
        "    .cfi_def_cfa_register %rbp\n"
        "    mov 24(%rbp), %r10\n"
        "    sub %r10, %rsp\n"
        "    mov 32(%rbp), %rax\n"
        "    neg %rax\n"
        "    and %rax, %rsp\n"
        "    jmp 2f\n"
        "1:  mov 48(%rbp, %r10), %rax\n" /* Copy the arguments, from the last word down. */
        "    mov %rax, (%rsp, %r10)\n"
        "2:  sub $8, %r10\n"
        "    jae 1b\n"
        "    mov $8, %eax\n" /* At most this many float registers hold arguments. */
        "    call *16(%rbp)\n"
        "    leave\n"
        "    .cfi_def_cfa %rsp, 8\n"
        "    ret\n"
        "    .cfi_endproc\n"
        ".size __minicpp_call_with_stack, . - __minicpp_call_with_stack\n");

//! The flags of g++ that minicpp accepts without doing anything, and those that it refuses.
//!
//! A flag is harmless only if it changes neither what a program means nor how it links. In each list, a trailing `*`
//! stands for any text.

/// They choose among ways to make equivalent code.
const CODE_GENERATION: &str = "-pipe -m64 -march=* -mtune=* -msse* -mavx* -mfma -mpopcnt -mbmi* -mfpmath=sse -mno-omit-leaf-frame-pointer \
    -flto* -fno-lto -ffat-lto-objects -fno-fat-lto-objects -finline* -fno-inline* -funroll* -fno-unroll* -ftree-* -fno-tree-* \
    -fomit-frame-pointer -fno-omit-frame-pointer -fno-optimize-sibling-calls -fasynchronous-unwind-tables -funwind-tables \
    -fstack-protector* -fno-stack-protector -fstack-clash-protection -fcf-protection* -ffunction-sections -fdata-sections \
    -fno-plt -fuse-ld=* -fpch-preprocess -fno-pic -fno-PIC -fno-pie -fno-PIE -fpie -fPIE";

/// They allow the compiler something, and it need not take that up.
const PERMISSIONS: &str = "-fpermissive -fstrict-aliasing -fbuiltin -ffast-math -fno-math-errno -ffp-contract=* \
    -fno-threadsafe-statics -fno-semantic-interposition -fvisibility-inlines-hidden";

/// They ask for what minicpp does anyway.
const DEFAULTS: &str = "-fsigned-char -fcommon -fno-common -fsized-deallocation -faligned-new \
    -felide-constructors -fmodules -fmodules-ts -fcoroutines -fconcepts -fchar8_t -shared-libgcc \
    -static-libasan -static-libubsan -static-liblsan -fno-sanitize-recover* \
    -finput-charset=UTF-8 -finput-charset=utf-8 -fexec-charset=UTF-8 -fexec-charset=utf-8";

/// They shape messages.
const MESSAGES: &str = "-Qunused-arguments -fmessage-length=* -fdiagnostics-* -fno-diagnostics-* \
    -fshow-* -fconcepts-diagnostics-depth=* -ftemplate-backtrace-limit=* -fsanitize-address-use-after-scope -fsanitize-recover*";

/// Flags of g++ outside the families `-f`, `-m` and `-W`, which minicpp cannot obey.
const UNSUPPORTED: &str = "-static -static-pie -r -p -pg --coverage -nostdlib -nodefaultlibs -nostartfiles -nostdinc* \
    -stdlib=* -MG -imacros* -isysroot* --sysroot* -save-temps* -trigraphs";

pub fn is_harmless(flag: &str) -> bool {
    [CODE_GENERATION, PERMISSIONS, DEFAULTS, MESSAGES]
        .iter()
        .any(|list| is_listed(flag, list))
}

pub fn is_unsupported(flag: &str) -> bool {
    is_listed(flag, UNSUPPORTED) || is_listed(flag, "-f* -m* -W*")
}

fn is_listed(flag: &str, list: &str) -> bool {
    list.split(' ')
        .any(|pattern| match pattern.strip_suffix('*') {
            Some(start) => flag.starts_with(start),
            None => flag == pattern,
        })
}

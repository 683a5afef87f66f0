//! Files, places in them, and interned names. Nothing here knows C++.

pub mod known;
mod map;
mod pragmas;
mod prebuilt;
mod span;
mod symbol;

pub use map::{
    LineDirective, Location, PrefixMap, SourceFile, SourceMap, decoded, describe_io_error,
    is_header, is_source_file, read_text,
};
pub use pragmas::{Place, Treatment, WarningPragmas};
pub use span::Span;
pub use symbol::{Interner, Symbol};

/// Embeds a file that `build.rs` wrote, as a `&'static [$element]` that needs no work at start-up.
macro_rules! embedded {
    ($element:ty, $file:literal) => {{
        #[repr(C)]
        struct Aligned<Bytes: ?Sized>([$element; 0], Bytes);
        static DATA: &Aligned<[u8]> = &Aligned([], *include_bytes!(concat!(env!("OUT_DIR"), "/", $file)));
        // SAFETY: `build.rs` wrote the file from values of this same `repr(C)` type, and `Aligned` aligns it.
        unsafe { std::slice::from_raw_parts(DATA.1.as_ptr().cast::<$element>(), DATA.1.len() / size_of::<$element>()) }
    }};
}
pub(crate) use embedded;

//! Reads g++'s flags, which clap cannot: they have one dash and a long name, and a value may be joined or apart.

use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::os::unix::ffi::OsStrExt;

use crate::diagnostic::Diagnostic;
use crate::driver::{DiagnosticFormat, LinkFlag, Options, Product};
use crate::opt::Level;
use crate::preprocess::Standard;
use crate::source::Span;

pub const HELP: &str = "\
Compiler flags:
  -o FILE                 Write the output there
  -O0, -O1, -O2           Build quickest, the default, or make the best code
  -g                      Add debug information for gdb; implies -O0 unless a level is given
      --trace             Make the program log constructions, virtual calls and casts
      --checked           Make the program stop at memory errors and undefined arithmetic
  -std=c++NN              98, 03, 11, 14, 17 (the default), 20 or 23
  -I FOLDER               Search there for headers
  -D NAME[=VALUE]         Define a macro; -U NAME undefines one
  -L FOLDER, -l NAME      Search there for libraries; link a library
  -c, -E, -fsyntax-only   Stop after making objects, after preprocessing, or after checking
  -MMD, -MP, -MF FILE     Write the headers' dependencies for make
  -w, -Wno-NAME, -Werror  Hide all warnings, hide one, or make them errors
      --diagnostics json  Print each diagnostic as a line of JSON
Other flags of g++ are accepted if they leave the program's meaning alone, and refused if not.";

/// The flags that take a value. Where one starts with another, the longer comes first.
const WITH_VALUE: &[&str] = &[
    "-o",
    "-I",
    "-iquote",
    "-isystem",
    "-include",
    "-D",
    "-U",
    "-L",
    "-l",
    "-x",
    "-MF",
    "-MT",
    "-MQ",
    "--diagnostics",
    "--std",
];

/// Flags that change nothing that a correct program can see. A trailing `*` stands for any text.
const HARMLESS: &str = "-pipe -pthread -pedantic -pedantic-errors --pedantic -s -v -pie -no-pie -rdynamic -m64 -march=* -mtune=* \
    -msse* -mavx* -mfma -mpopcnt -mbmi* -mfpmath=sse -static-libgcc -static-libstdc++ -shared-libgcc -stdlib=* -p -Qunused-arguments \
    -fpic -fPIC -fpie -fPIE -fno-pic -fno-PIC -fno-pie -fno-PIE -fexceptions -frtti -fpermissive -fsigned-char -fcommon -fno-common \
    -flto* -fno-lto -finline* -fno-inline* -funroll* -fno-unroll* -ftree-* -fno-tree-* -fomit-frame-pointer -fno-omit-frame-pointer \
    -fstack-protector* -fno-stack-protector -fstack-clash-protection -fcf-protection* -fstrict-aliasing \
    -fwrapv -fno-strict-overflow -fbuiltin -fno-builtin* \
    -ffunction-sections -fdata-sections -fvisibility* -fno-plt -ffast-math -fno-math-errno -ffp-contract=* -fmessage-length=* \
    -fdiagnostics-* -fno-diagnostics-* -fshow-* -ftemplate-* -fconstexpr-* -fno-sanitize* -fsanitize-* -fuse-ld=* \
    -fno-optimize-sibling-calls -fasynchronous-unwind-tables -fsized-deallocation -faligned-new -felide-constructors -fno-threadsafe-statics \
    -ffile-prefix-map=* -fdebug-prefix-map=* -finput-charset=UTF-8 -finput-charset=utf-8 -fexec-charset=UTF-8 -fexec-charset=utf-8 \
    -Wl,--as-needed -Wl,--no-as-needed -Wl,--gc-sections -Wl,-O* -Wl,-z,relro -Wl,-z,now -Wl,-s -Wl,--start-group -Wl,--end-group";

/// Takes the compiler's flags out of `arguments`. What is left is for clap.
pub fn extract(arguments: Vec<OsString>) -> Result<(Options, Vec<OsString>), Diagnostic> {
    let mut reader = Reader {
        options: Options::default(),
        level: None,
        highest_level: Level::Best,
    };
    let mut rest = Vec::new();
    let mut arguments = arguments.into_iter();
    while let Some(argument) = arguments.next() {
        let bytes = argument.as_bytes();
        if argument == "--" {
            rest.extend([argument].into_iter().chain(&mut arguments));
        } else if let Some(flag) = WITH_VALUE
            .iter()
            .find(|flag| bytes.starts_with(flag.as_bytes()))
        {
            let value = match &bytes[flag.len()..] {
                [] => arguments
                    .next()
                    .ok_or_else(|| usage(format!("'{flag}' needs a value after it")))?,
                [b'=', joined @ ..] if flag.starts_with("--") => OsStr::from_bytes(joined).into(),
                joined => OsStr::from_bytes(joined).into(),
            };
            reader.flag_with_value(flag, value)?;
        } else if !reader.flag(&argument.to_string_lossy())? {
            rest.push(argument);
        }
    }
    if reader.options.copies_returned_locals
        && reader.options.preprocessor.standard < Standard::Cpp17
    {
        return Err(Diagnostic::unsupported(
            Span::NOWHERE,
            "the flag '-fno-elide-constructors' before C++17",
        ));
    }
    Ok((reader.finish(), rest))
}

struct Reader {
    options: Options,
    level: Option<Level>,
    /// Only `-O2` relies on the rule against type punning.
    highest_level: Level,
}

impl Reader {
    fn flag_with_value(&mut self, flag: &str, value: OsString) -> Result<(), Diagnostic> {
        let options = &mut self.options;
        let text = value.to_string_lossy().replace(['\n', '\r'], " ");
        let prelude = &mut options.preprocessor.prelude;
        match (flag, &*text) {
            ("-o", _) => options.output = Some(value.into()),
            ("-I" | "-iquote" | "-isystem", _) => {
                options.preprocessor.include_folders.push(value.into())
            }
            ("-include", _) => _ = writeln!(prelude, "#include \"{text}\""),
            ("-D", _) => {
                let (name, body) = text.split_once('=').unwrap_or((&text, "1"));
                _ = writeln!(prelude, "#define {name} {body}");
            }
            ("-U", _) => _ = writeln!(prelude, "#undef {text}"),
            ("-L", _) => options
                .link_flags
                .push(LinkFlag::SearchFolder(value.into())),
            ("-l", _) => options.link_flags.push(LinkFlag::Library(text)),
            ("-x", "c++" | "none") => options.all_inputs_are_sources |= text == "c++",
            ("-x", _) => return Err(unsupported(&format!("-x {text}"))),
            ("--std", _) => self.standard(&text)?,
            ("-MF", _) => options.dependencies.file = Some(value.into()),
            ("-MT", _) => options.dependencies.targets.push(text),
            ("-MQ", _) => options.dependencies.targets.push(text.replace('$', "$$")),
            (_, "text") => options.diagnostic_format = DiagnosticFormat::Text,
            (_, "json") => options.diagnostic_format = DiagnosticFormat::Json,
            _ => return Err(usage(format!("'{flag}' takes 'text' or 'json'"))),
        }
        Ok(())
    }

    /// Obeys a flag that has no separate value, and tells whether `flag` is one.
    fn flag(&mut self, flag: &str) -> Result<bool, Diagnostic> {
        let options = &mut self.options;
        let (name, value) = flag.split_once('=').unwrap_or((flag, ""));
        match name {
            "-c" => options.product = options.product.min(Product::Objects),
            "-fsyntax-only" => options.product = options.product.min(Product::Nothing),
            "-E" => options.product = options.product.min(Product::PreprocessedText),
            "-P" => {}
            "-M" | "-MM" => options.product = Product::MakeRules,
            "-MD" | "-MMD" => options.dependencies.are_written = true,
            "-MP" => options.dependencies.has_phony_targets = true,
            "-O0" | "-Og" => self.level = Some(Level::Quick),
            "-O" | "-O1" | "-Os" | "-Oz" => self.level = Some(Level::Default),
            "-O2" | "-O3" | "-O4" | "-Ofast" => self.level = Some(Level::Best),
            "-g" | "-g0" | "-g1" | "-g2" | "-g3" | "-ggdb" | "-ggdb2" | "-ggdb3" | "-gdwarf"
            | "-gdwarf-4" | "-gdwarf-5" => {
                options.has_debug_info = name != "-g0";
            }
            "--trace" => options.is_traced = true,
            "--checked" => options.is_checked = true,
            "-fsanitize" if !value.contains("thread") && !value.contains("fuzzer") => {
                options.is_checked = true
            }
            "-std" => self.standard(value)?,
            "-ansi" => self.standard("c++98")?,
            "-fno-elide-constructors" => options.copies_returned_locals = true,
            "-fno-strict-aliasing" => self.highest_level = Level::Default,
            // A program that is valid without exceptions or RTTI means the same with them.
            "-fno-exceptions" => {
                options.preprocessor.prelude += "#undef __EXCEPTIONS\n#undef __cpp_exceptions\n"
            }
            "-fno-rtti" => options.preprocessor.prelude += "#undef __GXX_RTTI\n#undef __cpp_rtti\n",
            "-fdiagnostics-color" => {
                options.has_colour = (value != "auto").then_some(value != "never")
            }
            "-fcolor-diagnostics" => options.has_colour = Some(true),
            "-fno-diagnostics-color" | "-fno-color-diagnostics" => options.has_colour = Some(false),
            "-fdiagnostics-format" if value == "json" => {
                options.diagnostic_format = DiagnosticFormat::Json
            }
            "-fmax-errors" | "-ferror-limit" => {
                options.most_errors = Some(
                    value
                        .parse()
                        .map_err(|_| usage(format!("'{name}' takes a number")))?,
                );
            }
            "-Wfatal-errors" => options.most_errors = Some(1),
            "-w" => options.warnings.are_silenced = true,
            "-Werror" | "-Wno-error" if value.is_empty() => {
                options.warnings.are_errors = name == "-Werror"
            }
            "-Werror" | "-Wno-error" => options
                .warnings
                .promoted
                .push((value.into(), name == "-Werror")),
            "-Wl,-rpath" => options.link_flags.push(LinkFlag::RunPath(value.into())),
            _ if let Some(folder) = flag.strip_prefix("-Wl,-rpath,") => {
                options.link_flags.push(LinkFlag::RunPath(folder.into()));
            }
            "--coverage" => return Err(unsupported(flag)),
            "-S" => {
                return Err(
                    unsupported(flag).with_hint("'minicpp emit asm FILE' shows the instructions")
                );
            }
            _ if name.starts_with("-Wno-") => options
                .warnings
                .enabled
                .push((name["-Wno-".len()..].into(), false)),
            _ if name.starts_with("-W") && !name.contains(',') => {
                options.warnings.enabled.push((name[2..].into(), true))
            }
            _ if !flag.starts_with('-') || flag.starts_with("--") && flag != "--pedantic" => {
                return Ok(false);
            }
            "-" | "-h" | "-V" => return Ok(false),
            _ if is_harmless(flag) => {}
            "-static" | "-shared" | "-pg" | "-nostdlib" | "-nostdinc" => {
                return Err(unsupported(flag));
            }
            _ if ["-f", "-m", "-W"]
                .iter()
                .any(|family| flag.starts_with(family)) =>
            {
                return Err(unsupported(flag));
            }
            _ => {
                return Err(usage(format!("unknown flag '{flag}'"))
                    .with_hint("'minicpp build --help' lists the flags"));
            }
        }
        Ok(true)
    }

    fn standard(&mut self, name: &str) -> Result<(), Diagnostic> {
        self.options.preprocessor.is_strict = name.starts_with("c++");
        self.options.preprocessor.is_standard_chosen = true;
        self.options.preprocessor.standard =
            match name.strip_prefix("c++").or(name.strip_prefix("gnu++")) {
                Some("98" | "03") => Standard::Cpp98,
                Some("11" | "0x") => Standard::Cpp11,
                Some("14" | "1y") => Standard::Cpp14,
                Some("17" | "1z") => Standard::Cpp17,
                Some("20" | "2a") => Standard::Cpp20,
                Some("23" | "2b") => Standard::Cpp23,
                _ => {
                    return Err(usage(format!("unknown standard '{name}'"))
                        .with_hint("use c++98, c++11, c++14, c++17, c++20 or c++23"));
                }
            };
        Ok(())
    }

    fn finish(mut self) -> Options {
        if self.level > Some(Level::Quick) {
            self.options.preprocessor.prelude += "#define __OPTIMIZE__ 1\n";
        }
        let default = if self.options.has_debug_info {
            Level::Quick
        } else {
            Level::Default
        };
        Options {
            level: self.level.unwrap_or(default).min(self.highest_level),
            ..self.options
        }
    }
}

fn is_harmless(flag: &str) -> bool {
    HARMLESS.split(' ').any(|pattern| {
        pattern
            .strip_suffix('*')
            .map_or(flag == pattern, |start| flag.starts_with(start))
    })
}

fn usage(message: String) -> Diagnostic {
    Diagnostic::error(Span::NOWHERE, message)
}

fn unsupported(flag: &str) -> Diagnostic {
    Diagnostic::unsupported(Span::NOWHERE, format!("the flag '{flag}'"))
}

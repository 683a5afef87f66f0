//! Reads g++'s flags, which clap cannot: they have one dash and a long name, and a value may be joined or apart.

use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use super::other_flags::{is_harmless, is_unsupported};
use crate::diagnostic::Diagnostic;
use crate::driver::{DiagnosticFormat, LinkFlag, Options, Product, Warnings};
use crate::gcc;
use crate::link::OutputKind;
use crate::lower::Unchecked;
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
  -std=c++NN              98, 03, 11, 14, 17, 20, 23 or 26; with none, 20 and all the rest
  -I FOLDER               Search there for headers
  -D NAME[=VALUE]         Define a macro; -U NAME undefines one
  -L FOLDER, -l NAME      Search there for libraries; link a library
  -shared, -rdynamic      Make a shared library or plug-in; let plug-ins use the program's symbols
  -stdlib=libstdc++       Use g++'s installed library instead of the built-in one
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
    "-idirafter",
    "-include",
    "-D",
    "-U",
    "-L",
    "-l",
    "-x",
    "-Xlinker",
    "-z",
    "-u",
    "-MF",
    "-MT",
    "-MQ",
    "--diagnostics",
    "--std",
];

/// No flag raises the limits on nesting past these, which the stack is sure to hold.
const DEEPEST_TEMPLATE: u64 = 4096;
const DEEPEST_CONSTEXPR: u64 = 4096;

/// The parts of `-fsanitize=undefined`, each of which may be named alone.
const UNDEFINED_SANITIZERS: [&str; 13] = [
    "alignment",
    "bool",
    "bounds",
    "builtin",
    "enum",
    "integer-divide-by-zero",
    "null",
    "return",
    "shift",
    "signed-integer-overflow",
    "unreachable",
    "vla-bound",
    "vptr",
];

/// Takes the compiler's flags out of `arguments`. What is left is for clap.
pub fn extract(arguments: Vec<OsString>) -> Result<(Options, Vec<OsString>), Diagnostic> {
    let mut reader = Reader {
        options: Options::default(),
        level: None,
        highest_level: Level::Best,
        file_count: 0,
        sanitizers: Vec::new(),
        wraps: false,
        omits_line_markers: false,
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
            // The first word is the command.
            reader.file_count = rest.len();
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
    /// Some flags are obeyed by leaving out the levels that they would affect.
    highest_level: Level,
    /// How many input files have come so far.
    file_count: usize,
    /// The names of `-fsanitize=`, less those of `-fno-sanitize=`.
    sanitizers: Vec<&'static str>,
    /// `-fwrapv`
    wraps: bool,
    /// `-P`
    omits_line_markers: bool,
}

impl Reader {
    fn flag_with_value(&mut self, flag: &str, value: OsString) -> Result<(), Diagnostic> {
        let options = &mut self.options;
        let text = value.to_string_lossy().replace(['\n', '\r'], " ");
        let prelude = &mut options.preprocessor.prelude;
        let folders = &mut options.preprocessor.folders;
        match (flag, &*text) {
            ("-o", _) => options.output = Some(value.into()),
            ("-I", _) => folders.user.push(value.into()),
            ("-iquote", _) => folders.quoted.push(value.into()),
            ("-isystem", _) => folders.system.push(value.into()),
            ("-idirafter", _) => folders.last.push(value.into()),
            ("-include", _) => options.preprocessor.forced_includes.push(text),
            ("-D", _) => {
                let (name, body) = text.split_once('=').unwrap_or((&text, "1"));
                _ = writeln!(prelude, "#define {name} {body}");
            }
            ("-U", _) => _ = writeln!(prelude, "#undef {text}"),
            ("-L", _) => options.linker.folders.push(value.into()),
            ("-l", _) => self.add_link_flag(LinkFlag::Library(text)),
            ("-Xlinker", _) => self.linker_words(&[&text]),
            ("-z" | "-u", _) => self.linker_words(&[flag, &text]),
            ("-x", "c++-header") => {
                options.all_inputs_are_headers = true;
                options.product = options.product.min(Product::Objects);
            }
            ("-x", "c++" | "c++-module" | "none") => {
                options.all_inputs_are_sources |= text != "none"
            }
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
            "-S" => options.product = options.product.min(Product::Assembly),
            "-P" => self.omits_line_markers = true,
            "-dM" => options.preprocessor.lists_macros = true,
            "-v" => options.is_verbose = true,
            "-M" | "-MM" => {
                options.product = Product::MakeRules;
                options.dependencies.has_system_headers = name == "-M";
            }
            "-MD" | "-MMD" => {
                options.dependencies.are_written = true;
                options.dependencies.has_system_headers = name == "-MD";
            }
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
            "-fsanitize" | "-fno-sanitize" => self.sanitize(name, value)?,
            "-fwrapv" | "-fno-strict-overflow" => self.wraps = true,
            "-std" => self.standard(value)?,
            "-ansi" => self.standard("c++98")?,
            "-fno-elide-constructors" => options.copies_returned_locals = true,
            // Only `-O2` relies on the rule against type punning.
            "-fno-strict-aliasing" => self.highest_level = self.highest_level.min(Level::Default),
            // Only `-O0` keeps every call of a C function.
            _ if name.starts_with("-fno-builtin") => self.highest_level = Level::Quick,
            "-ffile-prefix-map" | "-fmacro-prefix-map" | "-fdebug-prefix-map" => {
                self.map_prefix(name, value)?
            }
            "-stdlib" if value == "libstdc++" => {
                let missing = || {
                    usage("'-stdlib=libstdc++' needs g++'s headers, which are not installed".into())
                };
                options.preprocessor.folders.libstdcxx =
                    Some(gcc::header_folders().ok_or_else(missing)?);
            }
            "-pthread" => options.preprocessor.prelude += "#define _REENTRANT 1\n",
            // All code is position-independent.
            "-fpic" | "-fPIC" => options.preprocessor.prelude += "#undef __pie__\n#undef __PIE__\n",
            "-fvisibility" if matches!(value, "hidden" | "default") => {
                options.hides_symbols = value == "hidden"
            }
            "-fexceptions" | "-fno-exceptions" => {
                options.restrictions.has_exceptions = name == "-fexceptions"
            }
            "-frtti" | "-fno-rtti" => options.restrictions.has_rtti = name == "-frtti",
            "-ftemplate-depth" => {
                options.restrictions.template_depth =
                    number(name, value)?.min(DEEPEST_TEMPLATE) as u32
            }
            "-fconstexpr-depth" => {
                options.restrictions.constexpr_depth =
                    number(name, value)?.min(DEEPEST_CONSTEXPR) as u32
            }
            "-fconstexpr-ops-limit" | "-fconstexpr-steps" => {
                options.restrictions.constexpr_steps = number(name, value)?
            }
            // minicpp counts only steps.
            "-fconstexpr-loop-limit" => _ = number(name, value)?,
            "-pedantic" | "--pedantic" => options.warnings.enabled.push(("pedantic".into(), true)),
            "-pedantic-errors" | "--pedantic-errors" => {
                options.warnings.refuse_what_is_ill_formed()
            }
            "-shared" => options.linker.kind = OutputKind::SharedLibrary,
            "-pie" | "-no-pie" if options.linker.kind == OutputKind::SharedLibrary => {}
            "-pie" => options.linker.kind = OutputKind::Executable,
            "-no-pie" => options.linker.kind = OutputKind::ExecutableAtFixedAddress,
            "-rdynamic" => options.linker.exports_everything = true,
            "-s" => options.linker.strips_symbols = true,
            "-static-libgcc" => options.linker.has_static_libgcc = true,
            "-static-libstdc++" => options.linker.has_static_libstdcxx = true,
            _ if let Some(words) = flag.strip_prefix("-Wl,") => {
                self.linker_words(&words.split(',').collect::<Vec<_>>());
            }
            _ if let Some(macro_flag) = flag.strip_prefix("-Wp,")
                && let Some((short @ ("-D" | "-U"), text)) = macro_flag.split_at_checked(2) =>
            {
                self.flag_with_value(short, text.into())?;
            }
            "-fdiagnostics-color" => {
                options.has_colour = (value != "auto").then_some(value != "never")
            }
            "-fcolor-diagnostics" => options.has_colour = Some(true),
            "-fno-diagnostics-color" | "-fno-color-diagnostics" => options.has_colour = Some(false),
            "-fdiagnostics-format" => {
                options.diagnostic_format = match value {
                    "text" => DiagnosticFormat::Text,
                    "json" => DiagnosticFormat::GxxJson,
                    _ => return Err(unsupported(flag)),
                }
            }
            "-fmax-errors" | "-ferror-limit" => {
                options.most_errors = Some(number(name, value)? as usize);
            }
            "-Wfatal-errors" => options.most_errors = Some(1),
            "-w" => options.warnings.are_silenced = true,
            "-Werror" | "-Wno-error" if value.is_empty() => {
                options.warnings.are_errors = name == "-Werror"
            }
            "-Werror" if !Warnings::exists(value) => {
                return Err(unsupported(flag).with_hint("minicpp does not have that warning"));
            }
            "-Werror" | "-Wno-error" => options
                .warnings
                .promoted
                .push((value.into(), name == "-Werror")),
            _ if name.starts_with("-Wno-") => options
                .warnings
                .enabled
                .push((name["-Wno-".len()..].into(), false)),
            "-W" => options.warnings.enabled.push(("extra".into(), true)),
            _ if name.starts_with("-W") && !name.contains(',') => options
                .warnings
                .enabled
                .push((name[2..].into(), value != "0")),
            _ if is_harmless(flag) => {}
            _ if is_unsupported(flag) => return Err(unsupported(flag)),
            _ if !flag.starts_with('-') || flag.starts_with("--") => return Ok(false),
            "-" | "-h" | "-V" => return Ok(false),
            _ => {
                return Err(usage(format!("unknown flag '{flag}'"))
                    .with_hint("'minicpp build --help' lists the flags"));
            }
        }
        Ok(true)
    }

    fn add_link_flag(&mut self, flag: LinkFlag) {
        self.options.link_flags.push((self.file_count, flag));
    }

    fn linker_words(&mut self, words: &[&str]) {
        for word in words {
            match word.split_at_checked(2) {
                Some(("-l", name)) if !name.is_empty() => {
                    self.add_link_flag(LinkFlag::Library(name.into()))
                }
                Some(("-L", folder)) if !folder.is_empty() => {
                    self.options.linker.folders.push(folder.into())
                }
                _ if matches!(*word, "-E" | "-export-dynamic" | "--export-dynamic") => {
                    self.options.linker.exports_everything = true;
                }
                _ => self.add_link_flag(LinkFlag::Word(word.to_string())),
            }
        }
    }

    fn sanitize(&mut self, flag: &str, names: &str) -> Result<(), Diagnostic> {
        let is_on = flag == "-fsanitize";
        for name in names.split(',') {
            let checks: &[&str] = match name {
                "all" if !is_on => &self.sanitizers.clone(),
                "address" => &["address", "leak"],
                "leak" => &["leak"],
                "undefined" => &UNDEFINED_SANITIZERS,
                _ if let Some(part) = UNDEFINED_SANITIZERS.iter().find(|&&part| part == name) => {
                    std::slice::from_ref(part)
                }
                _ if is_on => return Err(unsupported(&format!("{flag}={name}"))),
                _ => &[],
            };
            self.sanitizers.retain(|check| !checks.contains(check));
            self.sanitizers.extend(checks.iter().filter(|_| is_on));
        }
        Ok(())
    }

    fn map_prefix(&mut self, flag: &str, pair: &str) -> Result<(), Diagnostic> {
        let (old, new) = pair
            .split_once('=')
            .ok_or_else(|| usage(format!("'{flag}' takes OLD=NEW")))?;
        if flag != "-fdebug-prefix-map" {
            self.options
                .preprocessor
                .file_prefixes
                .0
                .push((old.into(), new.into()));
        }
        if flag != "-fmacro-prefix-map" {
            self.options.debug_prefixes.0.push((old.into(), new.into()));
        }
        Ok(())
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
                Some("26" | "2c") => Standard::Cpp26,
                _ => {
                    return Err(usage(format!("unknown standard '{name}'"))
                        .with_hint("use c++98, c++11, c++14, c++17, c++20, c++23 or c++26"));
                }
            };
        Ok(())
    }

    fn finish(mut self) -> Options {
        let preprocessor = &mut self.options.preprocessor;
        if !self.options.restrictions.has_exceptions {
            preprocessor.prelude += "#undef __EXCEPTIONS\n#undef __cpp_exceptions\n";
        }
        if !self.options.restrictions.has_rtti {
            preprocessor.prelude += "#undef __GXX_RTTI\n#undef __cpp_rtti\n";
        }
        preprocessor.keeps_line_markers =
            self.options.product == Product::PreprocessedText && !self.omits_line_markers;
        preprocessor.folders.user.extend(folders_in("CPATH"));
        preprocessor
            .folders
            .system
            .extend(folders_in("CPLUS_INCLUDE_PATH"));
        self.options.linker.is_verbose = self.options.is_verbose;
        // `--checked` has every check, and `-fsanitize` those that it names.
        let lacks = |check| !self.options.is_checked && !self.sanitizers.contains(&check);
        self.options.unchecked = Unchecked {
            overflow: self.wraps || lacks("signed-integer-overflow"),
            division: lacks("integer-divide-by-zero"),
            shift: lacks("shift"),
            indices: lacks("bounds"),
            casts: lacks("vptr"),
            alignment: lacks("alignment"),
            ranges: ["bool", "enum", "vla-bound", "builtin"]
                .into_iter()
                .all(lacks),
            accesses: ["address", "null", "alignment"].into_iter().all(lacks),
            objects: lacks("address") && lacks("leak"),
            values: !self.options.is_checked,
        };
        self.options.fails_on_leak = self.sanitizers.contains(&"leak");
        if self.options.is_checked {
            // The checks of libstdc++ that change no layout.
            self.options
                .preprocessor
                .prelude
                .insert_str(0, "#define _GLIBCXX_ASSERTIONS 1\n");
        }
        self.options.is_checked |= !self.sanitizers.is_empty();
        if self.level > Some(Level::Quick) {
            self.options.preprocessor.prelude += "#define __OPTIMIZE__ 1\n";
            self.options.warnings.gxx_would_optimize = true;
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

/// The folders that an environment variable lists. An empty entry is the current folder.
fn folders_in(variable: &str) -> Vec<PathBuf> {
    let list = std::env::var_os(variable).filter(|list| !list.is_empty());
    let folders = list.iter().flat_map(std::env::split_paths);
    folders
        .map(|folder| {
            if folder.as_os_str().is_empty() {
                ".".into()
            } else {
                folder
            }
        })
        .collect()
}

fn number(flag: &str, value: &str) -> Result<u64, Diagnostic> {
    value
        .parse()
        .map_err(|_| usage(format!("'{flag}' takes a number")))
}

fn usage(message: String) -> Diagnostic {
    Diagnostic::error(Span::NOWHERE, message)
}

fn unsupported(flag: &str) -> Diagnostic {
    Diagnostic::unsupported(Span::NOWHERE, format!("the flag '{flag}'"))
}

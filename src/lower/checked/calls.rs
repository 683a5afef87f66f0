//! Checks calls. Those of C functions get the most care, since their own code has no checks.

use smallvec::SmallVec;

use crate::builtins;
use crate::ir::{self, Access, SymbolKind, Value};
use crate::lower::convention::{Convention, Passed};
use crate::lower::emitter::Emitter;
use crate::model::{Call, Callee, FunctionId};
use Need::*;

/// What the IR of a call does not say. The numbers are positions among its arguments.
#[derive(Default)]
pub(super) struct CallFacts {
    /// The function that the call names.
    pub callee: Option<FunctionId>,
    /// `this`, and references.
    pub addresses: SmallVec<[usize; 4]>,
    /// Scalars that are passed by value.
    pub scalars: SmallVec<[usize; 4]>,
    /// Its result may come with an origin.
    pub returns_scalar: bool,
    pub returns_pointer: bool,
    /// If the callee may have no checks: how a report says that an unset value went to it.
    pub unchecked_use: Option<String>,
}

/// A callee that this translation unit does not define.
pub struct ForeignCallee {
    unchecked_use: String,
    /// Another file of the program may define it, and then tells whether its result is set.
    is_users: bool,
}

/// What a C function does with its arguments, which are given by position.
#[derive(Clone, Copy)]
enum Need {
    ReadsString(usize),
    /// The same, but null is allowed.
    ReadsNullableString(usize),
    /// A string, and the most bytes to read of it.
    ReadsAtMost(usize, usize),
    /// An address, and the factors of a size.
    Reads(usize, &'static [usize]),
    Writes(usize, &'static [usize]),
    /// Characters, which are followed by their number or else -1; and their width.
    ReadsText(usize, usize),
    /// The target, the source and the size are the first three.
    Copies,
    /// The same three, which must not overlap.
    Disjoint,
    /// Bytes, the one to find, and their number.
    Searches,
    CopiesString,
    ReadsWideString(usize),
    /// Whether it appends.
    CopiesWideString(bool),
    Appends(Option<usize>),
    /// A string of any length, which can be checked only afterwards.
    WritesString(usize),
    /// A format, and the arguments after it.
    Prints(usize),
    Scans(usize),
}

/// By symbol. `this` counts as an argument.
fn needs_of(symbol: &str) -> &'static [Need] {
    match symbol
        .trim_start_matches("__isoc99_")
        .trim_start_matches("__isoc23_")
    {
        "strlen" | "strchr" | "strrchr" | "strdup" | "puts" | "fputs" | "atoi" | "atol"
        | "atoll" | "atof" | "strtol" | "strtoll" | "strtoul" | "strtoull" | "strtod"
        | "strtof" | "getenv" | "system" | "remove" => &[ReadsString(0)],
        "strcmp" | "strcasecmp" | "strcoll" | "strstr" | "strspn" | "strcspn" | "strpbrk"
        | "fopen" | "rename" => &[ReadsString(0), ReadsString(1)],
        "strncmp" | "strncasecmp" => &[ReadsAtMost(0, 2), ReadsAtMost(1, 2)],
        "realpath" => &[ReadsString(0)],
        "strnlen" | "strndup" => &[ReadsAtMost(0, 1)],
        "strcpy" | "stpcpy" => &[CopiesString],
        "strncpy" => &[ReadsAtMost(1, 2), Writes(0, &[2])],
        "strcat" => &[Appends(None)],
        "strncat" => &[Appends(Some(2))],
        "wcslen" | "wcschr" | "wcsrchr" => &[ReadsWideString(0)],
        "wcscmp" | "wcsstr" => &[ReadsWideString(0), ReadsWideString(1)],
        "wcscpy" => &[CopiesWideString(false)],
        "wcscat" => &[CopiesWideString(true)],
        "memcpy" => &[Copies, Disjoint],
        "memmove" => &[Copies],
        "memchr" => &[Searches],
        "strtok" => &[ReadsNullableString(0), ReadsString(1)],
        "perror" => &[ReadsNullableString(0)],
        "strftime" => &[ReadsString(2), Writes(0, &[1])],
        "bsearch" => &[Reads(1, &[2, 3])],
        "memset" => &[Writes(0, &[2])],
        "memcmp" => &[Reads(0, &[2]), Reads(1, &[2])],
        "qsort" => &[Reads(0, &[1, 2])],
        "fwrite" => &[Reads(0, &[1, 2])],
        "fread" => &[Writes(0, &[1, 2])],
        "fgets" => &[Writes(0, &[1])],
        "write" | "__minicpp_write" => &[Reads(1, &[2])],
        "read" | "__minicpp_read" | "__minicpp_readsome" => &[Writes(1, &[2])],
        "printf" => &[Prints(0)],
        "fprintf" | "dprintf" | "asprintf" => &[Prints(1)],
        "sprintf" => &[Prints(1), WritesString(0)],
        "snprintf" => &[Prints(2), Writes(0, &[1])],
        "scanf" => &[Scans(0)],
        "fscanf" => &[Scans(1)],
        "sscanf" => &[ReadsString(0), Scans(1)],
        "__minicpp_put_text" => &[ReadsNullableString(1)],
        "__minicpp_read_word" => &[WritesString(1)],
        "__minicpp_get_until" => &[Writes(1, &[2, 5])],
        "__minicpp_string_assign"
        | "__minicpp_string_append"
        | "__minicpp_string_construct"
        | "__minicpp_put_characters" => &[ReadsText(1, 3)],
        "__minicpp_string_replace" => &[ReadsText(3, 5)],
        "__minicpp_string_construct_joined" => &[ReadsText(1, 5), ReadsText(3, 5)],
        "__minicpp_hash_bytes" => &[Reads(0, &[1])],
        _ => &[],
    }
}

/// The runtime has a `__minicpp_checked_NAME` to call in place of each.
const REPLACED: [&str; 18] = [
    "malloc",
    "calloc",
    "realloc",
    "aligned_alloc",
    "strdup",
    "strndup",
    "memalign",
    "posix_memalign",
    "asprintf",
    "vasprintf",
    "realpath",
    "getcwd",
    "getline",
    "getdelim",
    "fclose",
    "free",
    "pthread_create",
    "__minicpp_thread_start",
];

/// A call of a function that this translation unit does not define.
pub struct ForeignCall {
    function: FunctionId,
    needs: &'static [Need],
    /// With `this`.
    arguments: SmallVec<[Value; 4]>,
}

impl<'a> Emitter<'_, 'a> {
    pub(in crate::lower) fn note_result_type(&mut self, convention: &Convention) {
        self.checks.returns_scalar = self.returns_scalar(convention);
    }

    fn returns_scalar(&self, convention: &Convention) -> bool {
        self.checks_values()
            && matches!(convention.result, Passed::Direct)
            && !self.model.is_reference(convention.result_type)
    }

    /// What is known of the coming call. Its landing pad makes calls of its own, so this must be taken first.
    pub(in crate::lower) fn take_foreign_callee(&mut self) -> Option<ForeignCallee> {
        self.checks.foreign_callee.take()
    }

    /// Notes the call that was just emitted. `hidden` counts the addresses that precede the declared arguments.
    pub(in crate::lower) fn note_call(
        &mut self,
        callee: Option<FunctionId>,
        convention: &Convention,
        hidden: usize,
        foreign: Option<ForeignCallee>,
    ) {
        if !self.options.checked {
            return;
        }
        // The `...` of a function with checks would not take its origins up.
        let has_silent_tail = convention.signature.is_variadic && foreign.is_none();
        let named = callee.map_or(0, |callee| self.model[callee].signature.parameters.len());
        let followed = if has_silent_tail { named } else { usize::MAX };
        let mut facts = CallFacts {
            callee,
            returns_scalar: self.returns_scalar(convention)
                && foreign.as_ref().is_none_or(|callee| callee.is_users),
            returns_pointer: self.model.pointee_of(convention.result_type).is_some(),
            unchecked_use: foreign.map(|callee| callee.unchecked_use),
            ..CallFacts::default()
        };
        facts.addresses.extend(0..hidden);
        let mut position = hidden;
        let arguments = convention.arguments.iter().zip(&convention.references);
        for (passed, &is_reference) in arguments.take(followed) {
            match passed {
                Passed::InPieces(pieces) => position += pieces.len(),
                Passed::Direct if !is_reference => {
                    facts.scalars.push(position);
                    position += 1;
                }
                Passed::Direct | Passed::ByAddress => {
                    facts.addresses.push(position);
                    position += 1;
                }
            }
        }
        let values = &self.builder.function.values;
        let call = values
            .iter()
            .rposition(|value| matches!(value.operation, ir::Operation::Call(_)));
        self.checks
            .calls
            .insert(Value::new(call.expect("a call was emitted")), facts);
    }

    /// Checks what a function without checks is about to do with its arguments. It may choose another callee.
    pub(in crate::lower) fn before_foreign_call(
        &mut self,
        call: &Call<'a>,
        callee: &mut ir::Callee,
        object: Option<Value>,
        arguments: &[Value],
    ) -> Option<ForeignCall> {
        let (Callee::Direct(function, _), ir::Callee::Direct(symbol)) = (call.callee, *callee)
        else {
            return None;
        };
        if !self.options.checked || self.model[function].flags.is_defined {
            return None;
        }
        let name = self.unit.lowering.module[symbol].name.to_string();
        if let ("abs" | "labs" | "llabs", &[operand]) = (name.as_str(), arguments)
            && matches!(self.builder.type_of(operand), ir::Type::I32 | ir::Type::I64)
        {
            self.check_absolute_value(operand);
        }
        // The checks' own functions, which the library's headers call, and functions that only compute.
        if name.starts_with("__minicpp_check")
            || builtins::by_symbol(&name).is_some_and(|known| known.operand.is_some())
        {
            return None;
        }
        if REPLACED.contains(&name.as_str()) && self.unit.tracks_objects() {
            let module = &mut self.unit.lowering.module;
            let name = name.trim_start_matches("__minicpp_");
            *callee = ir::Callee::Direct(
                module.declare(&format!("__minicpp_checked_{name}"), SymbolKind::Function),
            );
        }
        self.record_place();
        if self.options.unchecked.accesses {
            return None;
        }
        let arguments: SmallVec<_> = object
            .into_iter()
            .chain(arguments.iter().copied())
            .collect();
        let foreign = ForeignCall {
            function,
            needs: needs_of(&name),
            arguments,
        };
        let declared = &foreign.arguments[usize::from(object.is_some())..];
        self.check_files(function, declared);
        if foreign.needs.is_empty() && !REPLACED.contains(&name.as_str()) {
            self.check_pointer_arguments(function, declared);
        }
        for &need in foreign.needs {
            self.check_need(need, &foreign.arguments);
        }
        self.record_unchecked_code();
        self.checks.foreign_callee = Some(ForeignCallee {
            unchecked_use: self.describe_unchecked_use(&foreign, &name),
            is_users: !self.model[function].span.is_library()
                && !self.model[function].flags.is_extern_c,
        });
        Some(foreign)
    }

    fn describe_unchecked_use(&self, foreign: &ForeignCall, symbol: &str) -> String {
        let prints = foreign.needs.iter().any(|need| matches!(need, Prints(_)));
        if prints || symbol.starts_with("__minicpp_put") || symbol.starts_with("put") {
            "is printed".into()
        } else if self.builder.span.is_library() {
            "is passed to the library".into()
        } else {
            format!(
                "is passed to '{}'",
                self.model.function_name(foreign.function)
            )
        }
    }

    pub(in crate::lower) fn after_foreign_call(&mut self, foreign: &ForeignCall, result: Value) {
        self.record_unchecked_code();
        for &need in foreign.needs {
            match need {
                WritesString(text) if text < foreign.arguments.len() => {
                    self.runtime(
                        "__minicpp_check_written_string",
                        &[foreign.arguments[text]],
                        ir::Type::Void,
                    );
                }
                Scans(format)
                    if format < foreign.arguments.len()
                        && self.builder.type_of(result) == ir::Type::I32 =>
                {
                    let [format, words, count] =
                        self.format_and_arguments(&foreign.arguments[format..]);
                    self.runtime(
                        "__minicpp_check_scan_format",
                        &[format, words, count, result],
                        ir::Type::Void,
                    );
                }
                _ => {}
            }
        }
    }

    fn check_files(&mut self, function: FunctionId, arguments: &[Value]) {
        let model = self.model;
        for (&ty, &file) in model[function].signature.parameters.iter().zip(arguments) {
            let class = model.pointee_of(ty).and_then(|ty| model.class_of(ty));
            let name = class.and_then(|class| model[class].name);
            if name.is_some_and(|name| name.as_str() == "_IO_FILE") {
                self.runtime("__minicpp_check_file", &[file], ir::Type::Void);
            }
        }
    }

    /// What the types of a function's parameters say, when nothing else is known of it.
    fn check_pointer_arguments(&mut self, function: FunctionId, arguments: &[Value]) {
        let model = self.model;
        for (&ty, &pointer) in model[function].signature.parameters.iter().zip(arguments) {
            let referent = model.is_reference(ty).then(|| model.without_reference(ty));
            let Some(target) = referent.or(model.pointee_of(ty)) else {
                continue;
            };
            let is_narrow = target.is_void() || model.is_scalar(target) && self.size_of(target) < 4;
            if referent.is_some_and(|referent| model.is_scalar(referent)) {
                self.check_object(pointer);
            } else if model.is_scalar(target) {
                self.runtime("__minicpp_check_not_dangling", &[pointer], ir::Type::Void);
            }
            if is_narrow && !target.is_const() {
                self.runtime("__minicpp_trust_writer", &[pointer], ir::Type::Void);
            }
        }
    }

    /// Checks nothing if the program has declared the function with fewer parameters, or with other types.
    fn check_need(&mut self, need: Need, arguments: &[Value]) -> Option<()> {
        let word = |this: &mut Self, position: usize| {
            let argument = *arguments
                .get(position)
                .filter(|&&value| !this.builder.type_of(value).is_float())?;
            Some(this.builder.resize(argument, true, ir::Type::I64))
        };
        let size = |this: &mut Self, factors: &[usize]| {
            let first = word(this, factors[0])?;
            factors[1..].iter().try_fold(first, |product, &factor| {
                let factor = word(this, factor)?;
                Some(
                    this.builder
                        .binary(ir::BinaryOperator::Multiply, product, factor),
                )
            })
        };
        let (null, unlimited) = (self.long(0), self.long(-1));
        let (check, arguments): (_, &[Value]) = match need {
            ReadsString(text) => ("string", &[word(self, text)?, unlimited]),
            ReadsNullableString(text) => {
                let text = word(self, text)?;
                (
                    "string",
                    &[text, self.builder.select(text, unlimited, null)],
                )
            }
            ReadsAtMost(text, limit) => ("string", &[word(self, text)?, word(self, limit)?]),
            Reads(start, factors) => ("range", &[word(self, start)?, size(self, factors)?, null]),
            Writes(start, factors) => {
                ("written_range", &[word(self, start)?, size(self, factors)?])
            }
            ReadsText(text, width) => (
                "text",
                &[word(self, text)?, word(self, text + 1)?, word(self, width)?],
            ),
            Copies => (
                "copy",
                &[word(self, 0)?, word(self, 1)?, word(self, 2)?, null],
            ),
            Disjoint if self.frame.is_none() => return None,
            Disjoint => (
                "disjoint",
                &[word(self, 0)?, word(self, 1)?, word(self, 2)?],
            ),
            Searches => ("search", &[word(self, 0)?, word(self, 1)?, word(self, 2)?]),
            CopiesString => ("string_copy", &[word(self, 0)?, word(self, 1)?]),
            ReadsWideString(text) => ("wide_string", &[word(self, text)?]),
            CopiesWideString(appends) => (
                "wide_copy",
                &[word(self, 0)?, word(self, 1)?, self.flag(appends)],
            ),
            Appends(limit) => {
                let limit = limit.map_or(Some(unlimited), |limit| word(self, limit))?;
                ("concatenation", &[word(self, 0)?, word(self, 1)?, limit])
            }
            Prints(format) => {
                word(self, format)?;
                (
                    "print_format",
                    &self.format_and_arguments(&arguments[format..]),
                )
            }
            WritesString(_) | Scans(_) => return None,
        };
        self.runtime(
            &format!("__minicpp_check_{check}"),
            arguments,
            ir::Type::Void,
        );
        Some(())
    }

    /// The format, an array with a word for each argument after it, and their number.
    fn format_and_arguments(&mut self, arguments: &[Value]) -> [Value; 3] {
        let rest = &arguments[1..];
        let words = self.builder.scoped_slot(8 * (rest.len() as u64 + 1), 8);
        for (&argument, offset) in rest.iter().zip((0..).step_by(8)) {
            let word = match self.builder.type_of(argument) {
                ir::Type::I32 | ir::Type::I64 => self.builder.resize(argument, true, ir::Type::I64),
                _ => self.long(0),
            };
            self.builder.store(words, offset, word, Access::ANY);
        }
        [arguments[0], words, self.long(rest.len() as i64)]
    }
}

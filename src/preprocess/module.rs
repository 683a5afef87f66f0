//! Reads a file together with the module units that it imports.
//!
//! Each unit is preprocessed by itself, with fresh macros, and its tokens come before those of its importers. A unit's
//! imports are known only once it has been read. So if it has new ones, they are read, and then it is read again.

use std::ops::Range;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::directive::has_inner_guard;
use super::include::{FileTokens, LexedFile};
use super::module_line::{self, ModuleDeclaration, ModuleLine, UnitName};
use super::search::{self, Identity, Place};
use super::{INCLUDE_DEPTH_LIMIT, Preprocessor, Standard, macros, print};
use crate::diagnostic::Diagnostic;
use crate::lex::{Token, TokenKind};
use crate::library::{HeaderId, Library};
use crate::source::{Span, Symbol, known};

/// The tokens of one file of a translation unit that involves modules.
#[derive(Clone, Debug)]
pub struct ModuleUnit {
    /// The module, without the partition. A plain file has none.
    pub name: Option<Symbol>,
    pub partition: Option<Symbol>,
    /// It is an interface or a partition.
    pub is_importable: bool,
    pub path: PathBuf,
    pub tokens: Range<u32>,
    /// The first token after the module declaration. In a plain file, that is the end of `tokens`.
    pub purview: u32,
    /// The earlier units that it imports, each with whether it exports that one.
    pub imports: Vec<(usize, bool)>,
    /// What it includes or imports of the library.
    pub library: Library,
    /// The text of each guarded header that it includes, whichever unit holds the tokens.
    pub headers: Vec<Span>,
    /// Its importers may see its library and headers, since it exports `std` or imports a header.
    pub passes_on_headers: bool,
}

#[derive(Default)]
pub struct Modules {
    pub units: Vec<ModuleUnit>,
    by_name: FxHashMap<UnitName, usize>,
    /// The units that wait for an import, each with the name that it was imported by.
    importers: Vec<Option<UnitName>>,
    /// The headers whose declarations are in an earlier unit, each with whether it has a guard.
    earlier_headers: FxHashMap<Identity, bool>,
    /// Where each piece of text after a directive starts, if an earlier unit has kept it.
    earlier_passages: FxHashSet<u32>,
    /// The library as each earlier unit included it.
    earlier_libraries: Vec<Library>,
    /// Whether `std` has been read, and `std.compat`.
    has_library: [bool; 2],
    /// All that `std` and `std.compat` have brought.
    standard_library: Option<Library>,
    pub current: CurrentUnit,
}

#[derive(Default)]
pub struct CurrentUnit {
    /// How many tokens the earlier units have.
    start: usize,
    has_global_fragment: bool,
    /// With the number of tokens before it.
    declaration: Option<(ModuleDeclaration, usize)>,
    imports: Vec<Import>,
    pub shared_headers: Vec<(Identity, bool)>,
    passages: Vec<u32>,
    pub headers: Vec<Span>,
    imports_header: bool,
}

#[derive(Clone, Copy)]
struct Import {
    name: UnitName,
    is_exported: bool,
    span: Span,
}

/// For `std` and `std.compat`, whether it is the latter.
fn library_module(name: UnitName) -> Option<bool> {
    match (name.module.as_str(), name.partition) {
        ("std", None) => Some(false),
        ("std.compat", None) => Some(true),
        _ => None,
    }
}

fn add_headers(library: &mut Library, other: &Library) {
    for header in Library::headers().filter(|&header| other.is_included(header)) {
        library.mark_included(header);
    }
}

/// `std.compat` also has each `<NAME.h>` for which there is a `<cNAME>`.
fn is_in_module(header: HeaderId, is_compat: bool) -> bool {
    let name = Library::header(header).name.as_str();
    let has_twin = |stem| Library::header_named(Symbol::intern(&format!("c{stem}"))).is_some();
    !name.contains(['.', '/']) || is_compat && name.strip_suffix(".h").is_some_and(has_twin)
}

impl Preprocessor<'_> {
    /// Reads a unit after those that it imports, and gives its `Eof`.
    pub(super) fn read_unit(&mut self, path: &Path, tokens: &FileTokens) -> Token {
        let is_imported = !self.modules.importers.is_empty();
        loop {
            let (output, diagnostics) = (self.output.checkpoint(), self.diagnostics.len());
            // `-E` leaves the `import` in its place, but ccache must see what the import brings.
            if is_imported {
                self.output.keep_directive("#if 0".into());
            }
            self.start_unit();
            self.open_unit(path, tokens.clone());
            let end = self.read_to_end();
            let imports = self.modules.current.imports.clone();
            if self.is_aborted || imports.iter().all(|import| self.is_read(import.name)) {
                self.finish_unit(path);
                if is_imported {
                    self.output.keep_directive("#endif".into());
                }
                return end;
            }
            self.output.go_back(output);
            self.diagnostics.truncate(diagnostics);
            let own_name = self
                .modules
                .current
                .declaration
                .map(|(declaration, _)| declaration);
            let own_name = own_name
                .filter(|own| own.is_importable())
                .map(|own| own.name);
            self.modules.importers.push(own_name);
            for import in imports {
                if !self.is_aborted && !self.is_read(import.name) {
                    self.read_import(import, path)
                        .unwrap_or_else(|error| self.abort(error));
                }
            }
            self.modules.importers.pop();
        }
    }

    fn start_unit(&mut self) {
        self.modules.current = CurrentUnit {
            start: self.output.tokens.len(),
            ..CurrentUnit::default()
        };
        self.macros = macros::Table::default();
        self.library = self.options.library();
        self.files.forget_pragma_once();
        self.output.reset_packing();
        self.counter = 0;
    }

    fn finish_unit(&mut self, path: &Path) {
        let index_of = |count: usize| (Library::tokens().len() + count) as u32;
        let modules = &mut self.modules;
        let (declaration, end) = (modules.current.declaration, self.output.tokens.len());
        let imports = modules.current.imports.iter();
        let imports = imports
            .filter_map(|import| Some((*modules.by_name.get(&import.name)?, import.is_exported)));
        let of_library = || {
            modules
                .current
                .imports
                .iter()
                .filter(|import| library_module(import.name).is_some())
        };
        let mut library = self.library.clone();
        if let Some(standard) = modules
            .standard_library
            .as_ref()
            .filter(|_| of_library().next().is_some())
        {
            add_headers(&mut library, standard);
        }
        let unit = ModuleUnit {
            name: declaration.map(|(declaration, _)| declaration.name.module),
            partition: declaration.and_then(|(declaration, _)| declaration.name.partition),
            is_importable: declaration.is_some_and(|(declaration, _)| declaration.is_importable()),
            path: path.into(),
            tokens: modules
                .units
                .last()
                .map_or(index_of(0), |last| last.tokens.end)..index_of(end),
            purview: index_of(declaration.map_or(end, |(_, purview)| purview)),
            imports: imports.collect(),
            library,
            headers: modules.current.headers.clone(),
            passes_on_headers: modules.current.imports_header
                || of_library().any(|import| import.is_exported),
        };
        if let Some((declaration, _)) = declaration.filter(|_| unit.is_importable) {
            modules
                .by_name
                .insert(declaration.name, modules.units.len());
        }
        if declaration.is_some() || !modules.units.is_empty() {
            modules.units.push(unit);
        }
        if !modules.importers.is_empty() {
            self.share_includes();
        }
    }

    /// Lets what the current unit has included count for the later ones.
    fn share_includes(&mut self) {
        let modules = &mut self.modules;
        modules
            .earlier_headers
            .extend(modules.current.shared_headers.drain(..));
        modules
            .earlier_passages
            .extend(modules.current.passages.drain(..));
        modules.earlier_libraries.push(self.library.clone());
    }

    /// Notes that a header is included, and tells whether an earlier unit has its declarations.
    /// One with no guard may be a piece of anything, so it counts only where it stands outside all brackets.
    pub(super) fn share_header(&mut self, header: Identity, file: &LexedFile) -> bool {
        let is_imported = !self.modules.importers.is_empty();
        let is_guarded = file.guard.is_some() || is_imported && has_inner_guard(&file.tokens);
        let current = &mut self.modules.current;
        let is_in_fragment = current.has_global_fragment
            && current.declaration.is_none()
            && self.files.open.len() == 1;
        if is_guarded || is_in_fragment {
            current.shared_headers.push((header, is_guarded));
        }
        let tokens = self.output.tokens[current.start..].iter();
        let opened = || {
            tokens
                .clone()
                .filter(|token| token.kind == TokenKind::LeftBrace)
                .count()
        };
        let closed = || {
            tokens
                .clone()
                .filter(|token| token.kind == TokenKind::RightBrace)
                .count()
        };
        self.modules
            .earlier_headers
            .get(&header)
            .is_some_and(|&is_guarded| is_guarded || opened() == closed())
    }

    /// Follows each directive. A macro may switch on a part of a header that the earlier units have skipped.
    #[inline]
    pub(super) fn start_passage(&mut self) {
        let Some(file) = self.files.open.last_mut() else {
            return;
        };
        let place = file.tokens[file.position].span.start;
        file.gives_only_macros = file.is_shared
            && (file.position == 0
                || file.skipped_braces > 0
                || self.modules.earlier_passages.contains(&place));
        if !self.modules.importers.is_empty() {
            self.modules.current.passages.push(place);
        }
    }

    /// The library with the headers that any unit has included.
    pub(super) fn library_of_all_units(&self) -> Library {
        let mut library = self.library.clone();
        for earlier in &self.modules.earlier_libraries {
            add_headers(&mut library, earlier);
        }
        library
    }

    fn is_read(&self, name: UnitName) -> bool {
        match library_module(name) {
            Some(is_compat) => self.modules.has_library[usize::from(is_compat)],
            None => self.modules.by_name.contains_key(&name),
        }
    }

    fn read_import(
        &mut self,
        Import { name, span, .. }: Import,
        importer: &Path,
    ) -> Result<(), Diagnostic> {
        if let Some(is_compat) = library_module(name) {
            return self.read_library(is_compat, span);
        }
        let importers = &self.modules.importers;
        if let Some(start) = importers.iter().position(|&waiting| waiting == Some(name)) {
            let circle = importers[start..].iter().flatten().chain([&name]);
            let circle: Vec<_> = circle.map(UnitName::to_string).collect();
            return Err(Diagnostic::error(
                span,
                format!(
                    "a module cannot import itself: {}",
                    circle.join(" imports ")
                ),
            ));
        } else if importers.len() > INCLUDE_DEPTH_LIMIT {
            return Err(Diagnostic::error(
                span,
                format!("imports nest deeper than the limit of {INCLUDE_DEPTH_LIMIT}"),
            ));
        }
        let missing = || {
            let export = if name.partition.is_some() {
                ""
            } else {
                "export "
            };
            Diagnostic::error(span, format!("cannot find the module '{name}'")).with_hint(format!(
                "put the file with '{export}module {name};' among the inputs or beside this one, or name its folder with -I"
            ))
        };
        let listed = self
            .search_path
            .places
            .iter()
            .filter_map(|place| match place {
                Place::Folder {
                    path,
                    is_standard: false,
                    ..
                } => Some(&**path),
                _ => None,
            });
        let folders = importer.parent().into_iter().chain(listed);
        let path = self
            .options
            .module_files
            .find(name, folders)
            .ok_or_else(missing)?;
        let file = search::find_in(Path::new(""), path.as_os_str().as_encoded_bytes(), false, 0);
        let tokens = self.read_file(&file.ok_or_else(missing)?, span)?.tokens;
        self.read_unit(&path, &tokens);
        // Its declaration may stand under an `#if` that fails.
        if self.is_read(name) {
            Ok(())
        } else {
            Err(missing())
        }
    }

    /// Reads `std` as a unit that includes every header, so that the macros stay behind.
    fn read_library(&mut self, is_compat: bool, span: Span) -> Result<(), Diagnostic> {
        self.modules.has_library[usize::from(is_compat)] = true;
        self.output.keep_directive("#if 0".into());
        self.start_unit();
        if self.options.uses_libstdcxx() {
            self.open_text("<std>", "#include <bits/stdc++.h>\n".into());
        } else {
            for header in Library::headers().filter(|&header| is_in_module(header, is_compat)) {
                self.include_library(header, span)?;
            }
        }
        self.open_prelude();
        self.read_to_end();
        self.output.keep_directive("#endif".into());
        self.share_includes();
        add_headers(
            self.modules
                .standard_library
                .get_or_insert_with(|| self.options.library()),
            &self.library,
        );
        Ok(())
    }

    /// Obeys the `module` or `import` line that the innermost file is at, and tells whether there is one.
    pub(super) fn module_directive(&mut self) -> bool {
        let file = self.files.open.last().expect("a file is being read");
        let (tokens, start) = (file.tokens.clone(), file.position);
        let Some((line, length)) = module_line::parse(&tokens[start..]) else {
            return false;
        };
        let written = &tokens[start..start + length];
        if !self.is_directive_here(&line, written) {
            return false;
        }
        self.files
            .open
            .last_mut()
            .expect("a file is being read")
            .position += length;
        if self.modules.importers.is_empty() && !matches!(line, ModuleLine::HeaderImport(_)) {
            self.output
                .keep_directive(String::from_utf8_lossy(&print::spell(written)).into());
        }
        let span = written[0].span.to(written[length - 1].span);
        // Macros are replaced in what is imported, but not in the name that a module gives itself.
        let replaced =
            matches!(line, ModuleLine::Import { .. }).then(|| self.expand_all(written, span));
        let line = replaced
            .as_deref()
            .and_then(module_line::parse)
            .map_or(line, |(line, _)| line);
        self.obey(line, span)
            .unwrap_or_else(|error| self.abort(error));
        true
    }

    /// Programs without modules may use `module` and `import` as names, as in `module first;`.
    fn is_directive_here(&self, line: &ModuleLine, written: &[Token]) -> bool {
        let current = &self.modules.current;
        let is_at_top = current.has_global_fragment || self.output.tokens.len() == current.start;
        match line {
            _ if written[0].symbol != known::MODULE && written[0].symbol != known::IMPORT => true,
            ModuleLine::GlobalFragment | ModuleLine::Declaration(_) => is_at_top,
            ModuleLine::Import { name, .. } if library_module(*name).is_some() => true,
            ModuleLine::MissingSemicolon if written[0].symbol == known::MODULE => is_at_top,
            _ => self.options.has_modules(),
        }
    }

    fn obey(&mut self, line: ModuleLine, span: Span) -> Result<(), Diagnostic> {
        let error = |message: &str| Err(Diagnostic::error(span, message));
        let current = &mut self.modules.current;
        let own_name = current.declaration.map(|(declaration, _)| declaration.name);
        match line {
            _ if !self.options.has_modules() => return error("modules need -std=c++20 or later"),
            ModuleLine::MissingSemicolon => {
                return Err(Diagnostic::error(span.end_point(), "expected ';'"));
            }
            ModuleLine::GlobalFragment => current.has_global_fragment = true,
            ModuleLine::Declaration(declaration) => return self.declare_module(declaration, span),
            ModuleLine::HeaderImport(header) => {
                current.imports_header = true;
                return self.include(header, span, false);
            }
            ModuleLine::PrivateFragment if own_name.is_none() => {
                return error("only a module has a private fragment");
            }
            ModuleLine::PrivateFragment if !self.modules.importers.is_empty() => {
                self.skip_rest_of_file()
            }
            ModuleLine::PrivateFragment => {}
            ModuleLine::Import {
                mut name,
                is_exported,
            } => {
                match (own_name, name.partition) {
                    (None, _) if is_exported => {
                        return error("only a module's interface can export an import");
                    }
                    (Some(own), Some(_)) if name.module == known::EMPTY => name.module = own.module,
                    (_, Some(_)) => {
                        return error("a partition is imported only by its own module, as ':NAME'");
                    }
                    (Some(own), None) if own.module == name.module && own.partition.is_none() => {
                        return error("a module cannot import itself");
                    }
                    _ => {}
                }
                current.imports.push(Import {
                    name,
                    is_exported,
                    span,
                });
            }
        }
        Ok(())
    }

    fn declare_module(
        &mut self,
        declaration: ModuleDeclaration,
        span: Span,
    ) -> Result<(), Diagnostic> {
        let (current, position) = (&mut self.modules.current, self.output.tokens.len());
        if current.declaration.is_some() {
            return Err(Diagnostic::error(
                span,
                "a file can declare only one module",
            ));
        } else if !current.has_global_fragment
            && (position > current.start || !current.imports.is_empty())
        {
            return Err(Diagnostic::error(
                span,
                "the module declaration must come first in its file",
            )
            .with_hint("to include headers before it, start the file with 'module;'"));
        }
        current.declaration = Some((declaration, position));
        if !declaration.is_importable() {
            current.imports.push(Import {
                name: declaration.name,
                is_exported: false,
                span,
            });
        }
        Ok(())
    }

    fn skip_rest_of_file(&mut self) {
        let file = self.files.open.last_mut().expect("a file is being read");
        file.position = file.tokens.len() - 1;
        self.conditionals.truncate(file.outer_conditionals);
    }
}

impl super::Options {
    fn has_modules(&self) -> bool {
        !self.is_standard_chosen || self.standard >= Standard::Cpp20
    }
}

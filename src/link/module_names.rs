//! Demangles the names that are attached to a module, which `cpp_demangle` does not know.
//!
//! The symbol is copied with each module's name turned into an ABI tag: `W3geo4area` becomes `4areaB10module.geo`.
//! A module's name is a candidate for substitution and a tag is not, so the copy follows the grammar to number them
//! anew. It gives up at an expression.

const TAG: &str = "module.";
/// A symbol may come from any object file, so its nesting is limited.
const DEEPEST: u32 = 200;

/// Writes a name as g++ does, as in `area@geo(int)`. `read` demangles a symbol that has no modules.
pub fn demangle(symbol: &str, read: impl Fn(&str) -> Option<String>) -> Option<String> {
    let mut copier = Copier::new(symbol);
    copier.expect("_Z")?;
    copier.encoding()?;
    let mut name = read(&(copier.copy + copier.rest))?;
    let opening = format!("[abi:{TAG}");
    while let Some(start) = name.find(&opening) {
        name.remove(start + name[start..].find(']')?);
        name.replace_range(start..start + opening.len(), "@");
    }
    Some(name)
}

/// `W1aW1bWP1c` is `a.b:c`.
pub fn spelling(mangled: &str) -> Option<String> {
    Copier::new(mangled).module()
}

/// What a substitution may stand for.
enum Candidate {
    /// Anything else, with its number in the copy.
    Kept(usize),
    Module(String),
}

struct Copier<'s> {
    rest: &'s str,
    copy: String,
    candidates: Vec<Candidate>,
    kept_count: usize,
    depth: u32,
}

impl<'s> Copier<'s> {
    fn new(rest: &'s str) -> Self {
        Self {
            rest,
            copy: String::new(),
            candidates: Vec::new(),
            kept_count: 0,
            depth: 0,
        }
    }

    fn encoding(&mut self) -> Option<()> {
        if self.take_any(&["TV", "TT", "TI", "TS"]) {
            return self.ty();
        } else if self.take("Th") {
            self.through('_')?;
        } else if self.take("Tv") {
            self.through('_')?;
            self.through('_')?;
        } else {
            self.take_any(&["TH", "TW", "GV"]);
        }
        self.name()?;
        while !self.rest.is_empty() && !self.rest.starts_with(['E', '.']) {
            self.ty()?;
        }
        Some(())
    }

    fn name(&mut self) -> Option<()> {
        if self.take("N") {
            while self.take_any(&["r", "V", "K", "R", "O", "H"]) {}
            return self.nested_name();
        } else if self.take("Z") {
            self.deeper(Self::encoding)?;
            self.expect("E")?;
            self.deeper(Self::name)?;
            return self.discriminator();
        }
        let is_new = self.component()?;
        if self.rest.starts_with('I') {
            self.add_candidate_if(is_new);
            self.template_arguments()?;
        }
        Some(())
    }

    /// Each prefix is a candidate, but the whole name is not.
    fn nested_name(&mut self) -> Option<()> {
        let mut is_new = false;
        while !self.take("E") {
            self.add_candidate_if(is_new);
            is_new = match self.rest.starts_with('I') {
                true => self.template_arguments().map(|()| true)?,
                false => self.component()?,
            };
        }
        Some(())
    }

    /// One part of a name. Gives whether it is written out, and not a substitution.
    fn component(&mut self) -> Option<bool> {
        self.take("St");
        if self.is_at_substitution() {
            self.substitution()?;
            return Some(false);
        } else if self.take("T") {
            self.through('_')?;
            return Some(true);
        }
        let module = self.module()?;
        self.unqualified_name()?;
        if !module.is_empty() {
            self.copy += &format!("B{}{TAG}{module}", TAG.len() + module.len());
        }
        Some(true)
    }

    fn unqualified_name(&mut self) -> Option<()> {
        self.take("L");
        if self.take_any(&["cv", "CI1", "CI2"]) {
            self.ty()?;
        } else if self.take("Ul") {
            self.list(Self::ty)?;
            self.through('_')?;
        } else if self.take("Ut") {
            self.through('_')?;
        } else if self.take("li") || self.rest.starts_with(|first: char| first.is_ascii_digit()) {
            self.source_name()?;
        } else {
            // An operator, a constructor or a destructor.
            self.advance(2)?;
        }
        while self.take("B") {
            self.source_name()?;
        }
        Some(())
    }

    /// Reads the module before a name, and copies nothing. It is empty if there is none.
    fn module(&mut self) -> Option<String> {
        let mut name = String::new();
        if let Some((Candidate::Module(outer), length)) = self.substituted() {
            name.clone_from(outer);
            self.rest = &self.rest[length..];
        }
        while let Some(rest) = self.rest.strip_prefix('W') {
            let (separator, rest) = rest
                .strip_prefix('P')
                .map_or(('.', rest), |rest| (':', rest));
            let word;
            (word, self.rest) = split_source_name(rest)?;
            name.extend((!name.is_empty()).then_some(separator));
            name += word;
            self.candidates.push(Candidate::Module(name.clone()));
        }
        Some(name)
    }

    fn ty(&mut self) -> Option<()> {
        let is_new = self.deeper(Self::type_parts)?;
        self.add_candidate_if(is_new);
        Some(())
    }

    /// Gives whether the type is a new candidate, which a fundamental one never is.
    fn type_parts(&mut self) -> Option<bool> {
        if self.is_at_function_type() {
            self.function_type()?;
        } else if self.rest.starts_with(['r', 'V', 'K']) {
            while self.take_any(&["r", "V", "K"]) {}
            self.ty()?;
        } else if self.take_any(&["P", "R", "O", "C", "Dp"]) {
            self.ty()?;
        } else if self.take_any(&["A", "Dv"]) {
            self.through('_')?;
            self.ty()?;
        } else if self.take("M") {
            self.ty()?;
            self.ty()?;
        } else if self.take("T") {
            self.through('_')?;
        } else if self.take_any(&["Da", "Dc", "Di", "Dn", "Ds", "Du"]) {
            return Some(false);
        } else if self
            .rest
            .starts_with(|first: char| first.is_ascii_lowercase())
        {
            return self.advance(1).map(|()| false);
        } else if self.is_at_substitution() {
            self.substitution()?;
            return match self.rest.starts_with('I') {
                true => self.template_arguments().map(|()| true),
                false => Some(false),
            };
        } else if self.rest.starts_with('D') {
            return None;
        } else {
            self.name()?;
        }
        Some(true)
    }

    fn is_at_function_type(&self) -> bool {
        let unqualified = self.rest.trim_start_matches(['V', 'K']);
        unqualified.starts_with('F') || unqualified.starts_with("DoF")
    }

    fn function_type(&mut self) -> Option<()> {
        self.through('F')?;
        while !self.take_any(&["E", "RE", "OE"]) {
            self.ty()?;
        }
        Some(())
    }

    fn template_arguments(&mut self) -> Option<()> {
        self.expect("I")?;
        self.list(Self::template_argument)
    }

    fn template_argument(&mut self) -> Option<()> {
        if self.take("J") {
            self.deeper(|copier| copier.list(Self::template_argument))
        } else if self.take("L") {
            self.ty()?;
            self.through('E')
        } else if self.rest.starts_with('X') {
            None
        } else {
            self.ty()
        }
    }

    fn discriminator(&mut self) -> Option<()> {
        if self.take("__") {
            self.through('_')?;
        } else if self.take("_") {
            self.advance(1)?;
        }
        Some(())
    }

    fn source_name(&mut self) -> Option<()> {
        let (_, rest) = split_source_name(self.rest)?;
        self.advance(self.rest.len() - rest.len())
    }

    // ---------- Substitutions ----------

    fn add_candidate_if(&mut self, is_new: bool) {
        if is_new {
            self.candidates.push(Candidate::Kept(self.kept_count));
            self.kept_count += 1;
        }
    }

    /// `St` and a module's substitution only start a name.
    fn is_at_substitution(&self) -> bool {
        self.rest.starts_with('S')
            && !self.rest.starts_with("St")
            && !matches!(self.substituted(), Some((Candidate::Module(_), _)))
    }

    /// What the `S_` or `S1_` that comes next stands for, and its length.
    fn substituted(&self) -> Option<(&Candidate, usize)> {
        let (digits, _) = self.rest.strip_prefix('S')?.split_once('_')?;
        let index = match digits {
            "" => 0,
            _ if digits.contains(|digit: char| digit.is_ascii_lowercase()) => return None,
            _ => usize::from_str_radix(digits, 36).ok()?.checked_add(1)?,
        };
        Some((self.candidates.get(index)?, "S_".len() + digits.len()))
    }

    fn substitution(&mut self) -> Option<()> {
        if self.take_any(&["Sa", "Sb", "Sd", "Si", "So", "Ss"]) {
            return Some(());
        }
        let (&Candidate::Kept(index), length) = self.substituted()? else {
            return None;
        };
        self.rest = &self.rest[length..];
        self.copy += &format!(
            "S{}_",
            index.checked_sub(1).map(base_36).unwrap_or_default()
        );
        Some(())
    }

    // ---------- Copying ----------

    fn advance(&mut self, length: usize) -> Option<()> {
        let (taken, rest) = self.rest.split_at_checked(length)?;
        self.copy += taken;
        self.rest = rest;
        Some(())
    }

    fn expect(&mut self, text: &str) -> Option<()> {
        self.take(text).then_some(())
    }

    fn take(&mut self, text: &str) -> bool {
        self.rest.starts_with(text) && self.advance(text.len()).is_some()
    }

    fn take_any(&mut self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.take(text))
    }

    fn through(&mut self, last: char) -> Option<()> {
        self.advance(self.rest.find(last)? + 1)
    }

    /// Copies items up to an `E`.
    fn list(&mut self, item: fn(&mut Self) -> Option<()>) -> Option<()> {
        while !self.take("E") {
            item(self)?;
        }
        Some(())
    }

    fn deeper<T>(&mut self, part: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth < DEEPEST)?;
        let result = part(self);
        self.depth -= 1;
        result
    }
}

/// The `geo` of `3geo`, and what follows it.
fn split_source_name(text: &str) -> Option<(&str, &str)> {
    let (length, rest) = text.split_at(text.find(|letter: char| !letter.is_ascii_digit())?);
    rest.split_at_checked(length.parse().ok()?)
}

fn base_36(number: usize) -> String {
    let mut digits = if number < 36 {
        String::new()
    } else {
        base_36(number / 36)
    };
    digits
        .extend(char::from_digit((number % 36) as u32, 36).map(|digit| digit.to_ascii_uppercase()));
    digits
}

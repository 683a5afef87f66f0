//! A short seeded fuzz run: however a program's tokens are shuffled, the compiler builds it or refuses it.
//!
//! For a long run, set `MINICPP_MUTATIONS` to the number of programs to try, and `MINICPP_SEED` to any number.

use std::path::{Path, PathBuf};

use minicpp::lex::{FIXED_SPELLINGS, Token, tokenize};
use minicpp::source::{Symbol, is_source_file};

use crate::support::{Folder, ROOT, Random};

fn sources_under(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else {
        return is_source_file(path)
            .then(|| path.into())
            .into_iter()
            .collect();
    };
    let mut sources: Vec<PathBuf> = entries
        .flat_map(|entry| sources_under(&entry.unwrap().path()))
        .collect();
    sources.sort();
    sources
}

/// Brackets mostly stay as they are, since an unmatched one stops the compiler before the parser.
fn mutate(tokens: &mut Vec<Token>, random: &mut Random) {
    let is_bracket =
        |token: &Token| token.kind.is_opening_bracket() || token.kind.is_closing_bracket();
    let plain: Vec<usize> = (0..tokens.len())
        .filter(|&index| !is_bracket(&tokens[index]))
        .collect();
    let at = plain[random.below(plain.len())];
    let alike: Vec<usize> = plain
        .iter()
        .copied()
        .filter(|&index| tokens[index].kind == tokens[at].kind)
        .collect();
    let other = Token {
        flags: Token::SPACE_BEFORE,
        ..tokens[plain[random.below(plain.len())]]
    };
    match random.below(8) {
        0 => tokens[at].symbol = Symbol::default(),
        1 => tokens.insert(at, other),
        2 => tokens[at].symbol = other.symbol,
        3 => {
            tokens[at].symbol =
                Symbol::intern(FIXED_SPELLINGS[random.below(FIXED_SPELLINGS.len())].0)
        }
        // A token of the same kind usually parses, and so reaches sema.
        _ => tokens[at].symbol = tokens[alike[random.below(alike.len())]].symbol,
    }
}

fn spell(tokens: &[Token]) -> Vec<u8> {
    let space = |token: &Token| {
        if token.has(Token::LINE_START) {
            "\n"
        } else {
            &" "[..usize::from(token.is_spaced())]
        }
    };
    tokens
        .iter()
        .flat_map(|token| [space(token).as_bytes(), token.symbol.as_bytes()])
        .flatten()
        .copied()
        .collect()
}

#[test]
fn mutated_programs_never_crash_or_hang_the_compiler() {
    let setting =
        |name, default| std::env::var(name).map_or(default, |text| text.parse::<u64>().unwrap());
    let sources = ["examples", "tests/programs"]
        .map(|folder| sources_under(&Path::new(ROOT).join(folder)))
        .concat();
    let mut random = Random(setting("MINICPP_SEED", 1));
    let folder = Folder::with(&[]);
    let mut failures = String::new();
    for _ in 0..setting("MINICPP_MUTATIONS", 200) {
        let mut tokens = tokenize(
            &std::fs::read(&sources[random.below(sources.len())]).unwrap(),
            1,
        );
        (0..=random.below(3)).for_each(|_| mutate(&mut tokens, &mut random));
        folder.write("a.cpp", spell(&tokens));
        let ran = folder.run("ulimit -t 60; minicpp -c -w a.cpp");
        if !matches!(ran.status, Some(0 | 1)) {
            let kept =
                Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("mutation-{:x}.cpp", random.0));
            std::fs::write(&kept, spell(&tokens)).unwrap();
            let cause: Vec<&str> = ran.stderr.trim().lines().take(2).collect();
            failures += &format!("{}: {}\n", kept.display(), cause.join(" "));
        }
    }
    assert!(failures.is_empty(), "\n{failures}");
}

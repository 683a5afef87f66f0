//! The results of a run, for people, as JSON and as JUnit XML.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde_json::json;

use super::score::Score;
use super::{Outcome, Verdict};

/// Each test that did not simply pass, then the score of each submission, then the totals.
pub fn text(outcomes: &[Outcome]) -> String {
    let mut text = String::new();
    for program in by_program(outcomes) {
        let is_build_failure = program.iter().all(|outcome| {
            outcome.verdict >= Verdict::DoesNotCompile && outcome.detail == program[0].detail
        });
        let shown = if is_build_failure {
            &program[..1]
        } else {
            program
        };
        for outcome in shown
            .iter()
            .filter(|outcome| outcome.verdict != Verdict::Passed)
        {
            let case = outcome
                .case
                .as_ref()
                .filter(|_| !is_build_failure)
                .map_or(String::new(), |case| format!(" on {case}"));
            _ = writeln!(
                text,
                "{}{case}: {}",
                outcome.program,
                outcome.verdict.name()
            );
            text.extend(
                shortened(&outcome.detail)
                    .lines()
                    .map(|line| format!("    {line}\n")),
            );
        }
    }
    for program in by_program(outcomes).filter(|program| program[0].case.is_some()) {
        let (Score { points, most }, name) = (Score::of(program), &program[0].program);
        _ = match points {
            Some(points) => writeln!(text, "{points:>4}/{most}  {name}"),
            None => writeln!(text, "   ?/{most}  {name}  (not graded)"),
        };
    }
    let mut counts = BTreeMap::from([(Verdict::Passed, 0)]);
    outcomes
        .iter()
        .for_each(|outcome| *counts.entry(outcome.verdict).or_default() += 1);
    let totals: Vec<String> = counts
        .iter()
        .map(|(verdict, count)| format!("{count} {}", verdict.name()))
        .collect();
    text.replace(is_unprintable, "\u{FFFD}") + &totals.join(", ") + "\n"
}

pub fn json(outcomes: &[Outcome]) -> String {
    let test = |outcome: &Outcome| {
        json!({
            "program": outcome.program,
            "case": outcome.case,
            "verdict": outcome.verdict.name(),
            "detail": shortened(&outcome.detail),
            "seconds": outcome.time.as_secs_f64(),
            "weight": outcome.grading.weight,
        })
    };
    let submission = |program: &[Outcome]| {
        let Score { points, most } = Score::of(program);
        json!({ "program": program[0].program, "score": points, "max_score": most })
    };
    let report = json!({
        "passed": passed(outcomes),
        "failed": outcomes.len() - passed(outcomes),
        "submissions": by_program(outcomes).map(submission).collect::<Vec<_>>(),
        "tests": outcomes.iter().map(test).collect::<Vec<_>>(),
    });
    format!("{report:#}\n")
}

/// A test that the program failed is a `failure`. One that could not be judged is an `error`.
pub fn junit(outcomes: &[Outcome]) -> String {
    let element = |verdict: Verdict| match verdict {
        Verdict::Passed | Verdict::Blessed => None,
        _ if !verdict.is_judged() => Some("error"),
        _ => Some("failure"),
    };
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    for program in by_program(outcomes) {
        let (name, tests) = (escape(&program[0].program), program.len());
        let count = |wanted| {
            program
                .iter()
                .filter(|outcome| element(outcome.verdict) == Some(wanted))
                .count()
        };
        let (failures, errors) = (count("failure"), count("error"));
        _ = writeln!(
            xml,
            r#"  <testsuite name="{name}" tests="{tests}" failures="{failures}" errors="{errors}">"#
        );
        for outcome in program {
            let (case, time) = (
                outcome.case.as_deref().map_or(name.clone(), escape),
                outcome.time.as_secs_f64(),
            );
            _ = write!(
                xml,
                r#"    <testcase classname="{name}" name="{case}" time="{time:.3}">"#
            );
            if let Some(element) = element(outcome.verdict) {
                let (verdict, detail) =
                    (outcome.verdict.name(), escape(&shortened(&outcome.detail)));
                _ = write!(
                    xml,
                    r#"<{element} type="{verdict}" message="{verdict}">{detail}</{element}>"#
                );
            }
            xml += "</testcase>\n";
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

fn by_program(outcomes: &[Outcome]) -> impl Iterator<Item = &[Outcome]> {
    outcomes.chunk_by(|a, b| a.program == b.program)
}

fn passed(outcomes: &[Outcome]) -> usize {
    outcomes
        .iter()
        .filter(|outcome| outcome.verdict.is_success())
        .count()
}

pub fn shortened(detail: &str) -> String {
    const MOST_LINES: usize = 40;
    const LONGEST_LINE: usize = 300;
    let lines = detail
        .lines()
        .take(MOST_LINES)
        .map(|line| &line[..line.floor_char_boundary(LONGEST_LINE)]);
    let mut text: String = lines.flat_map(|line| [line, "\n"]).collect();
    if let Some(more @ 1..) = detail.lines().count().checked_sub(MOST_LINES) {
        _ = writeln!(text, "... and {more} more lines");
    }
    text
}

/// Characters that would steer a terminal, or that XML cannot hold.
fn is_unprintable(character: char) -> bool {
    (character.is_control() && !matches!(character, '\n' | '\t'))
        || matches!(character, '\u{FFFE}' | '\u{FFFF}')
}

fn escape(text: &str) -> String {
    let escaped = text
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;");
    escaped.replace(is_unprintable, "\u{FFFD}")
}

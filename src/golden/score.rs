//! The points of a submission, and Gradescope's form of them.

use serde_json::{Value, json};

use super::report::shortened;
use super::{Outcome, Verdict};

/// How a case counts.
#[derive(Clone)]
pub struct Grading {
    pub weight: f64,
    /// When Gradescope shows the case to its student.
    pub visibility: Option<String>,
}

impl Default for Grading {
    fn default() -> Self {
        Self {
            weight: 1.0,
            visibility: None,
        }
    }
}

pub const VISIBILITIES: [&str; 4] = ["visible", "hidden", "after_due_date", "after_published"];

pub struct Score {
    /// None if some case could not be judged, which is not the student's fault.
    pub points: Option<f64>,
    pub most: f64,
}

impl Score {
    pub fn of(outcomes: &[Outcome]) -> Self {
        let is_judged = outcomes.iter().all(|outcome| outcome.verdict.is_judged());
        Self {
            points: is_judged.then(|| sum(outcomes.iter().map(points))),
            most: sum(outcomes.iter().map(|outcome| outcome.grading.weight)),
        }
    }
}

fn points(outcome: &Outcome) -> f64 {
    if outcome.verdict.is_success() {
        outcome.grading.weight
    } else {
        0.0
    }
}

/// Rounded, so that 0.1 and 0.2 make 0.3.
fn sum(points: impl Iterator<Item = f64>) -> f64 {
    (points.sum::<f64>() * 1e6).round() / 1e6
}

/// The `results.json` of one submission. It must have a score, so what could not be judged says so in words.
pub fn gradescope(outcomes: &[Outcome]) -> String {
    let mut results = json!({
        "score": sum(outcomes.iter().map(points)),
        "execution_time": outcomes.iter().map(|outcome| outcome.time.as_secs_f64()).sum::<f64>().ceil() as u64,
        "tests": outcomes.iter().map(gradescope_test).collect::<Vec<_>>(),
    });
    if let Some(unjudged) = outcomes.iter().find(|outcome| !outcome.verdict.is_judged()) {
        let reason = unjudged.verdict.name();
        results["output"] = format!(
            "NOT GRADED ({reason}). The program may be correct: ask the course's staff to grade it."
        )
        .into();
    }
    format!("{results:#}\n")
}

fn gradescope_test(outcome: &Outcome) -> Value {
    let name = outcome.case.as_deref().unwrap_or(&outcome.program);
    let mut test =
        json!({ "name": name, "score": points(outcome), "max_score": outcome.grading.weight });
    if outcome.verdict.is_judged() {
        test["status"] = if outcome.verdict.is_success() {
            "passed"
        } else {
            "failed"
        }
        .into();
    } else {
        test["name"] = format!("{name} (not graded)").into();
        test["tags"] = json!(["not graded"]);
    }
    if outcome.verdict != Verdict::Passed {
        test["output"] =
            format!("{}\n{}", outcome.verdict.name(), shortened(&outcome.detail)).into();
    }
    if let Some(visibility) = &outcome.grading.visibility {
        test["visibility"] = visibility.as_str().into();
    }
    test
}

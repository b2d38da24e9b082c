//! `steelyard explain`.

mod arithmetic;
mod trial;

use crate::support::{Rows, steelyard};

const KIDNAP: &str =
    "capture_character build.saboteur=6 build.backed_by.intelligence_master=3 target.guarded_by.security_master=3";

/// The rows of one part of an explanation.
#[track_caller]
fn part(question: &str, part: &str) -> Rows {
    steelyard(&format!("explain {question} --format csv")).rows().with("part", part)
}

#[track_caller]
fn value(rows: &Rows, name: &str) -> f64 {
    rows.with("name", name).0[0].number("value")
}

//! The Intrigue game, against answers worked on paper.
//!
//! Of the 12 starting Houses, 2 score 7 in Intrigue + Combat, 3 score 6, 4 score 5 and 3 score 4.
//! Intrigue + Diplomacy is spread in the same way. Intrigue itself is 4 in 3 Houses, 3 in 4, 2 in 3
//! and 1 in 2.

mod assassination;
mod best;
mod brokering;
mod intel;
mod movement;
mod plot;
mod properties;
mod round;
mod shipped;

use crate::support::{Ran, steelyard};

fn ask(question: &str) -> Ran {
    steelyard(&format!("odds {question} --engine exact --format csv"))
}

#[track_caller]
fn assert_not_legal(question: &str, reason: &str) {
    ask(question).refused(&["not legal", reason]);
}

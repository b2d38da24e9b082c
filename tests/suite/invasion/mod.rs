//! The invasion game. Unless a test says otherwise, a trooper hits 3 times in 10.

mod absorption;
mod cards;
mod cards_in_battle;
mod ground;
mod properties;
mod purchases;
mod scenarios;
mod space;
mod units;

use crate::support::{Ran, Rows, solve, steelyard};

/// One trooper against one. A round ends the fight with chance 1 - 0.7² = 0.51, and 0.3 × 0.7 of
/// that is the attacker's win.
const DUEL: f64 = 0.21 / 0.51;

/// Spells out `b.`, `t.`, `w.` and `r.` at the start of each setting.
fn spelt_out(question: &str) -> String {
    let sides = [(" b.", " build."), (" t.", " target."), (" w.", " with."), (" r.", " rules.")];
    sides.into_iter().fold(question.into(), |text: String, (short, long)| text.replace(short, long))
}

#[track_caller]
fn ask(question: &str) -> Rows {
    solve(&spelt_out(question))
}

fn attempt(question: &str) -> Ran {
    steelyard(&format!("odds {} --engine exact --format csv", spelt_out(question)))
}

#[track_caller]
fn invade(settings: &str) -> Rows {
    ask(&format!("ground_combat {settings}"))
}

fn has(rows: &Rows, metric: &str) -> bool {
    !rows.with("metric", metric).0.is_empty()
}

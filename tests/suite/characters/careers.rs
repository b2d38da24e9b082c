//! One agent over many turns.

use crate::support::{Folder, Rows, assert_close, solve};

/// The mean attempts in so many turns, if each loses the agent with this chance.
fn attempts(loss: f64, turns: i32) -> f64 {
    (1.0 - (1.0 - loss).powi(turns)) / loss
}

#[test]
fn a_career_is_a_run_of_attempts_until_the_agent_is_lost() {
    // Saboteur 6 fails 40% of the time and is then caught in 20%: 12.5 attempts and 7.5 successes in the end.
    let question = "career build.saboteur=6 with.turns=200";
    solve(question).assert_exact(&[("attempts", attempts(0.08, 200)), ("successes", 0.6 * attempts(0.08, 200))]);
    // Against a Security Master 3 it fails 64% of the time: 0.36 / 0.128 = 2.8125.
    let guarded = solve(&format!("{question} target.guarded_by.security_master=3"));
    guarded.assert_exact(&[("successes", 0.36 * attempts(0.128, 200))]);
}

#[test]
fn a_career_splits_its_losses_between_prison_and_death() {
    // A building bomb by a Saboteur 4 kills in 5% and is caught in 16.5%.
    let made = attempts(0.215, 3);
    let rows = solve("career build.saboteur=4 with.action=bomb_building with.turns=3");
    rows.assert_exact(&[("killed", 0.05 * made), ("captured", 0.165 * made), ("safe", 0.785_f64.powi(3))]);
}

#[test]
fn research_needs_a_run_of_undisturbed_turns() {
    // Saboteur 5 runs no risk and disrupts half the turns. Two clear turns in a row take 2 + 4 on average.
    let rows = solve("research_delay build.saboteur=5 with.research_turns=2 with.within=1000");
    rows.assert_exact(&[("turns", 6.0), ("finished", 1.0), ("safe", 1.0)]);
}

#[test]
fn research_goes_on_without_the_agent() {
    // Saboteur 1: disrupts 10%, is caught 18%, plainly fails 72%. Two turns finish it unless either is disrupted.
    let rows = solve("research_delay build.saboteur=1 with.research_turns=2 with.within=2");
    rows.assert_exact(&[("finished", 0.18 + 0.72 * 0.9), ("captured", 0.18 + 0.82 * 0.18), ("turns", 2.0)]);
}

#[test]
fn a_stagnant_turn_follows_a_ruler_with_no_heir() {
    // Saboteur 10 succeeds 95% of the time and runs no risk. Turn 2 is stagnant, or else has a second roll.
    let question = "succession build.saboteur=10 with.turns=2";
    solve(question).assert_exact(&[("stagnant_turns", 0.95), ("rulers_lost", 0.95 + 0.05 * 0.95)]);
    solve(&format!("{question} target.heirs=1")).assert_exact(&[("stagnant_turns", 0.0), ("rulers_lost", 1.9)]);
    // With one Heir, turn 3 is stagnant only after two successes.
    solve("succession build.saboteur=10 with.turns=3 target.heirs=1").assert_exact(&[("stagnant_turns", 0.95 * 0.95)]);
}

#[test]
fn a_career_has_a_curve_and_a_histogram() {
    let scenario = "game = 'characters'\n[[experiment]]\nmechanic = 'career'\nbuild = { spy = 3 }\n\
                    with = { action = 'learn_sector_claim', turns = 2 }";
    let folder = Folder::with("s.toml", scenario);
    folder.run("report s.toml --out out --trials 1000").ok();
    let series = Rows::parse(&folder.read("out/series.csv"));
    let at = |axis, at| series.with("axis", axis).with("at", at).exact("successes");
    assert_close(at("turn", 1), 0.3);
    assert_close(at("value", 1), 2.0 * 0.3 * 0.7);
}

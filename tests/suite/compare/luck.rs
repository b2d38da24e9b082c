//! Paired intervals, and what counts as noise.

use super::{KIDNAP, SOFTER, career, career_successes, compare, covers, width};
use crate::support::{self, Folder, assert_close};

#[test]
fn pairing_at_least_halves_the_interval() {
    let scenario = career() + SOFTER;
    let paired = compare(&scenario, "--trials 50000 --format csv").rows().metric("successes");
    assert_close(paired.number("exact"), career_successes(0.39) - career_successes(0.36));
    let alone = support::run(&scenario, "--trials 50000").rows();
    let [before, after] =
        ["baseline", "softer"].map(|variant| width(&alone.with("variant", variant).metric("successes")));
    // The margins of independent runs add in squares.
    assert!(width(&paired) <= before.hypot(after) / 2.0, "{paired:?} against {before} and {after}");
}

#[test]
fn the_paired_interval_holds_the_solved_difference_19_times_in_20() {
    const SEEDS: usize = 300;
    let scenario = format!("{}[metrics]\nper_loss = \"successes / captured\"{SOFTER}", career());
    let folder = Folder::with("s.toml", scenario);
    let runs: Vec<_> =
        (0..SEEDS).map(|seed| folder.run(&format!("compare s.toml --seed {seed} --format csv")).rows()).collect();
    for metric in ["successes", "captured", "per_loss"] {
        let held = runs.iter().map(|rows| rows.metric(metric)).filter(|row| covers(row, row.number("exact"))).count();
        // 285 are expected, give or take 3.8.
        assert!((270..=297).contains(&held), "{metric}: {held} of {SEEDS}");
    }
}

/// The two ways to roll a fumble give the same chance of death, from different dice.
const SAME_ODDS: &str = r#"
game = "characters"
trials = 1000
variants.apart.operations.fumble_roll = "separate_roll"
[[experiment]]
mechanic = "bomb_building"
build.saboteur = 3
sweep.rules.operations.fumble = "1%..60%"
"#;

#[test]
fn noise_is_not_called_a_change_among_many_rows() {
    let solved = compare(SAME_ODDS, "--engine exact --format csv").rows().with("metric", "killed");
    assert!(solved.0.iter().all(|row| row.number("exact") == 0.0));
    let mut misleading = 0;
    for seed in 1..=25 {
        let rows = compare(SAME_ODDS, &format!("--engine sample --seed {seed} --format csv")).rows();
        for row in rows.with("metric", "killed").0.iter().filter(|row| row.number("estimate") != 0.0) {
            assert_eq!(row.text("note"), "within noise", "{row:?}");
            misleading += usize::from(!covers(row, 0.0));
        }
    }
    assert!(misleading > 10, "only {misleading} intervals leave out 0, so this tests little");
}

#[test]
fn a_few_trials_that_all_differ_are_not_yet_a_change() {
    let scenario = format!("{KIDNAP}[variants.sure]\ncapture_character.success = \"200%\"");
    let note = |trials: u32| {
        let rows = compare(&scenario, &format!("--engine sample --trials {trials} --format csv")).rows();
        rows.metric("success").text("note").to_owned()
    };
    assert_eq!([note(8), note(500)], ["within noise", ""]);
}

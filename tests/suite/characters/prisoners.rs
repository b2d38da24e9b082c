//! Conversion.

use super::assert_not_legal;
use crate::support::solve;

#[test]
fn each_turn_adds_twenty_points() {
    // Manager 2: 15%, 35%, 55%, 75%, 95%, then certain. A roll is made if all before it failed.
    let turns = 1.0 + 0.85 * (1.0 + 0.65 * (1.0 + 0.45 * (1.0 + 0.25 * (1.0 + 0.05))));
    solve("conversion build.manager=2").assert_exact(&[("converted", 1.0), ("turns", turns)]);
    solve("conversion build.manager=2 with.within=2")
        .assert_exact(&[("converted", 1.0 - 0.85 * 0.65), ("turns", 1.85)]);
}

#[test]
fn a_negative_chance_must_be_climbed_out_of() {
    // Engineer 5 / Master Builder 3: 25% - 25% - 30%, so -30%, -10%, 10%.
    solve("conversion build.master_builder=3 with.within=3").assert_exact(&[("converted", 0.1), ("turns", 3.0)]);
    solve("conversion build.master_builder=3 with.within=1 with.already_held=2").assert_exact(&[("converted", 0.1)]);
}

#[test]
fn an_heirs_levels_are_advanced() {
    solve("conversion build.heir=2 with.within=1").assert_exact(&[("converted", 0.05)]);
}

#[test]
fn luxury_counts_in_fives_and_is_all_spent() {
    // Spy 5 starts at 0%: 10% and then 30%.
    let question = "conversion build.spy=5 with.within=2 with.luxury=8";
    solve(question).assert_exact(&[("converted", 1.0 - 0.9 * 0.7), ("luxury_spent", 8.0 * 1.9)]);
    // If it lasts, the second roll sees 16, which is three fives.
    let lasting = solve(&format!("{question} --set conversion.luxury_lasts=until_converted"));
    lasting.assert_exact(&[("converted", 1.0 - 0.9 * 0.5)]);
    assert_not_legal("conversion build.spy=5 with.luxury=11", "at most 10 Luxury");
}

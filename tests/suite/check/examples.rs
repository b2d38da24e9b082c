//! `[[example]]`.

use super::{assert_says, check};
use crate::support::steelyard;

/// A Spy 3 learns a tech level with a chance of 3 x 20%, at no risk.
fn example(lines: &str) -> String {
    format!(
        "game = \"characters\"\n[[example]]\nname = \"peek\"\nmechanic = \"learn_tech_level\"\nbuild.spy = 3\n{lines}"
    )
}

#[test]
fn an_example_holds_only_if_every_figure_does() {
    assert_says(check(&example("expect = { success = \"60%\", captured = 0 }"), ""), 0, &["1 of 1 example"]);
    assert_says(check(&example("expect = { success = \"50%\", captured = 0 }"), ""), 1, &["success 50% 60.0% fails"]);
}

#[test]
fn a_known_conflict_does_not_fail_the_run_and_one_that_holds_is_pointed_out() {
    let known = example("expect.success = \"30%\"\nconflict = \"the text halves it\"");
    assert_says(check(&known, ""), 0, &["known conflict", "the text halves it"]);
    let mended = check(&known, "--set 'learn_tech_level.success=10% * spy'");
    assert_says(mended, 0, &["holds, though marked as a conflict", "no longer applies"]);
}

#[test]
fn an_example_that_is_not_legal_fails() {
    let illegal = example("expect.success = 0").replace("learn_tech_level", "bomb_fleet");
    assert_says(check(&illegal, ""), 1, &["not legal"]);
}

#[test]
fn a_sample_can_agree_with_an_example_or_refute_it() {
    for (expected, status) in [("60%", 0), ("57%", 1)] {
        let ran = check(&example(&format!("expect.success = \"{expected}\"")), "--engine sample --trials 20000");
        assert_eq!(ran.status, Some(status), "{}", ran.out);
    }
}

#[test]
fn a_game_stands_for_its_rulebooks_examples() {
    assert_says(steelyard("check intrigue"), 0, &["known conflict"]);
    assert_says(steelyard("check intrigue --set gather_location_intel.ap=3"), 1, &["Failed"]);
    steelyard("check intrigue --set no.such_key=1").refused(&["unknown rule key"]);
}

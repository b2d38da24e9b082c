//! The arithmetic behind a figure.

use super::{KIDNAP, part, value};
use crate::support::{assert_close, steelyard};

#[test]
fn a_chance_is_a_sum_of_named_terms() {
    // 10% * 6, 5% * 3 and 8% * 3.
    assert_eq!(part(KIDNAP, "sum").0[0].text("text"), "60% + 15% - 24% = 51%");
    let terms = part(KIDNAP, "term");
    assert_close(terms.with("text", "Intelligence Master").0[0].number("value"), 0.15);
    assert_close(terms.with("text", "Security Master").0[0].number("value"), -0.24);
    assert_close(value(&part(KIDNAP, "figure"), "success"), 0.51);
}

#[test]
fn a_rule_is_shown_with_its_values_filled_in() {
    let rules = part(&format!("{KIDNAP} --set 'security_master.saboteur_penalty=7% * level'"), "rule");
    assert_eq!(rules.with("name", "security_master.saboteur_penalty").0[0].text("text"), "7% * level = 7% * 3 = 21%");
}

#[test]
fn a_sum_says_what_held_it() {
    let sums = part("capture_character build.saboteur=9 build.backed_by.intelligence_master=4", "sum");
    assert!(sums.0[0].text("text").starts_with("90% + 20% = 110%, held to 95% by "), "{sums:?}");
}

#[test]
fn every_format_has_the_sum() {
    for format in ["table", "csv", "json", "markdown", "bbcode"] {
        let printed = steelyard(&format!("explain {KIDNAP} --format {format}")).ok().replace('\\', "");
        assert!(printed.contains("60% + 15% - 24% = 51%"), "{printed}");
    }
}

#[test]
fn bad_input_is_refused() {
    steelyard("explain capture_character build.saboteur=1..3").refused(&["one cell", "3"]);
    steelyard("explain capture_character,bomb_fleet build.saboteur=3").refused(&["one cell"]);
    steelyard("explain capture_character build.spy=3").refused(&["not legal"]);
    steelyard("explain capture_charactr").refused(&["capture_character"]);
    steelyard("explain capture_character build.saboteur=3 --trial 0").refused(&["--trial"]);
}

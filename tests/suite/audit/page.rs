//! Findings are merged, ranked and cut to a page.

use super::audit;
use crate::support::steelyard;

const OPERATIONS: &str = "characters --mechanic assassinate_character,capture_character,rescue_character";

#[test]
fn one_fault_in_several_mechanics_is_one_finding_led_by_the_worst() {
    // Against Saboteur 5, 8% a level takes 25% away at level 4, 50% at 7, and 75% at 10.
    let rows = audit(OPERATIONS).with("kind", "shut_out").0;
    assert_eq!(rows.len(), 1);
    assert_eq!(rows[0].text("finding"), "Security Master 4 shuts out Assassinate Character");
    assert_eq!(
        rows[0].text("likewise"),
        "Capture Character at Security Master 7 and Rescue Character at Security Master 10"
    );
}

#[test]
fn a_beaten_option_outranks_a_chance_that_saturates() {
    let rows = audit(OPERATIONS);
    assert!(rows.with("kind", "dominated").0[0].number("rank") < rows.with("kind", "saturates").0[0].number("rank"));
}

#[test]
fn a_page_says_how_many_findings_it_leaves_out() {
    let count = audit("intrigue").0.len();
    let commands = |flags: &str| {
        let page = steelyard(&format!("audit intrigue {flags}")).ok();
        (page.lines().filter(|line| line.trim_start().starts_with("steelyard ")).count(), page)
    };
    let (shown, page) = commands("");
    assert!(shown == 8 && page.contains(&format!("for the other {}.", count - 8)), "{page}");
    assert_eq!(commands("--all").0, count);
}

#[test]
fn every_format_has_the_findings_and_no_thread_count_changes_them() {
    for format in ["table", "csv", "json", "markdown", "bbcode"] {
        let printed = |threads| steelyard(&format!("audit {OPERATIONS} --format {format} --threads {threads}")).ok();
        assert!(printed(1).contains("Capture Character beats Assassinate Character in every respect"), "{format}");
        assert_eq!(printed(1), printed(3));
    }
}

#[test]
fn a_rule_that_fails_within_the_usual_range_is_named_and_the_rest_goes_on() {
    let page =
        steelyard("audit characters --mechanic steal_blueprint --set 'steal_blueprint.success=20% / (9 - spy)'").ok();
    assert!(page.contains("steal_blueprint along build.spy") && page.contains("divides by zero"), "{page}");
    assert!(page.contains("shuts out Steal Blueprint"), "{page}");
}

#[test]
fn bad_input_is_refused() {
    steelyard("audit charcters").refused(&["unknown game", "characters"]);
    steelyard("audit missing.toml").refused(&["missing.toml"]);
    steelyard("audit characters --set operations.sucess_cap=90%").refused(&["operations.success_cap"]);
    steelyard("audit characters --set operations.success_cap=90").refused(&["90%"]);
    steelyard("audit characters --mechanic bomb_flet").refused(&["bomb_fleet"]);
    steelyard("audit characters --engine sample").refused(&["--engine"]);
}

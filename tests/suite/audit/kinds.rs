//! Each kind of fault is planted by a rule change and found, and is gone without the change.

use super::audit;
use crate::support::{Row, assert_close};

/// The one finding of a kind that `plant` brings to a mechanic of the Characters rules, and that `mend` lacks.
#[track_caller]
fn planted(kind: &str, mechanic: &str, plant: &str, mend: &str) -> Row {
    let found = |flags: &str| audit(&format!("characters --mechanic {mechanic} {flags}")).with("kind", kind).0;
    assert_eq!(found(mend), [], "without the fault");
    let mut rows = found(plant);
    assert!(!rows.is_empty(), "no finding of the kind {kind} under {plant}");
    rows.remove(0)
}

#[track_caller]
fn assert_ends(row: &Row, metric: &str, ends: [(&str, f64); 2]) {
    assert_eq!((row.text("metric"), row.text("first_at"), row.text("second_at")), (metric, ends[0].0, ends[1].0));
    assert_close(row.number("first"), ends[0].1);
    assert_close(row.number("second"), ends[1].1);
}

fn rules(row: &Row) -> Vec<&str> {
    row.text("rules").split(' ').collect()
}

#[test]
fn an_option_that_another_beats() {
    // Saboteur 5 captures at 10% * 5, and would kill at 12% * 5, with one chance of capture after a failure.
    let row = planted("dominated", "capture_character", "--set 'assassinate_character.success=12% * saboteur'", "");
    assert_ends(&row, "success", [("capture_character", 0.5), ("assassinate_character", 0.6)]);
    assert_eq!(rules(&row), ["capture_character.success", "assassinate_character.success"]);
}

#[test]
fn an_option_that_is_better_in_one_respect_is_not_beaten() {
    let safer = "--set assassinate_character.capture=1%";
    planted("dominated", "assassinate_character", "", safer);
}

#[test]
fn an_option_that_is_better_at_one_level_is_not_beaten() {
    // Only Saboteur 1 kills more often (15%) than it captures (10%), and at no greater risk.
    let novice = "--set 'assassinate_character.success=max(15%, 5% * saboteur)'";
    planted("dominated", "assassinate_character", "", novice);
}

#[test]
fn levels_that_add_nothing() {
    // 18% * floor(spy / 2) is 18% at Spy 2 and 3, and stands still at every odd level.
    let row = planted("wasted", "learn_sector_claim", "--set 'learn_sector_claim.success=18% * floor(spy / 2)'", "");
    assert_ends(&row, "success", [("2", 0.18), ("3", 0.18)]);
    assert_eq!(row.text("finding"), "Spy 3, 5, 7 and 9 add nothing in Learn Sector Claim");
}

#[test]
fn spending_that_adds_nothing() {
    let smooth = "--set 'conversion.chance=25% - 5% * basic + 2% * luxury'";
    let row = planted("wasted", "conversion", "", smooth);
    assert_eq!((row.text("setting"), row.text("basis")), ("with.luxury", "reading"));
    assert_eq!(row.text("finding"), "Only Luxury 5 and 10 add anything in Conversion");
}

#[test]
fn a_setting_that_does_nothing() {
    let row = planted("wasted", "learn_sector_claim", "--set intelligence_master.success_bonus=0%", "");
    assert_eq!(row.text("finding"), "Intelligence Master makes no difference to Learn Sector Claim");
}

#[test]
fn a_chance_that_saturates_early() {
    // 25% * 4 is past the cap of 95%.
    let row = planted("saturates", "learn_sector_claim", "--set 'learn_sector_claim.success=25% * spy'", "");
    assert_ends(&row, "success", [("4", 0.95), ("10", 0.95)]);
    assert!(rules(&row).contains(&"operations.success_cap"), "{row:?}");
}

#[test]
fn a_reward_with_no_risk() {
    // With no fumble, only capture is left: (75% - 5% * 14) of the 10% that fail at Saboteur 9, and 0 at 10.
    let row = planted("riskless", "bomb_building", "--set operations.fumble=0%", "");
    assert_ends(&row, "captured", [("9", 0.005), ("10", 0.0)]);
    assert!(rules(&row).contains(&"bomb_building.capture"), "{row:?}");
}

#[test]
fn a_gain_with_no_limit() {
    // Where every roll succeeds and none fumbles, each Energy brings 10 kill shots at no risk.
    let free = "--set operations.fumble=0% --set bomb_fleet.success=100% --set operations.success_cap=100%";
    let limit = |most| format!("{free} --set bomb_fleet.energy_limit={most}");
    let row = planted("unlimited", "bomb_fleet", &limit(100), &limit(5));
    assert_eq!((row.text("setting"), row.text("metric")), ("with.energy", "kill_shots"));
    assert_close(row.number("second"), 10.0 * row.number("second_at"));
    assert_close(row.number("second_at"), 10.0 * row.number("first_at"));
}

#[test]
fn a_defence_that_shuts_an_action_out() {
    // Spy 4 has 80%, which 20% a level takes away at level 4. The stated 5% a level leaves 30% at level 10.
    let row = planted("shut_out", "learn_tech_level", "--set 'security_master.spy_penalty=20% * level'", "");
    assert_ends(&row, "success", [("0", 0.8), ("4", 0.0)]);
    assert_eq!(rules(&row), ["security_master.spy_penalty", "learn_tech_level.success"]);
    assert_eq!(row.text("basis"), "stated");
}

#[test]
fn a_defence_that_cancels_an_investment() {
    let found = |flags: &str| audit(&format!("invasion --mechanic ground_combat {flags}")).with("kind", "shut_out").0;
    assert_eq!(found("--set bombardment.blocked_by_pds=false"), []);
    let row = &found("")[0];
    assert_eq!((row.text("setting"), row.text("basis")), ("build.dreadnoughts", "assumed"));
    assert!(rules(row).contains(&"bombardment.blocked_by_pds") && !rules(row).contains(&"garrison.bonus"), "{row:?}");
}

#[test]
fn a_cliff() {
    let leap = "--set 'learn_sector_claim.success=2% * spy + if(spy >= 6, 60%, 0)'";
    let row = planted("cliff", "learn_sector_claim", leap, "");
    assert_ends(&row, "success", [("5", 0.1), ("6", 0.72)]);
    assert_eq!(rules(&row), ["learn_sector_claim.success"]);
}

#[test]
fn more_levels_that_make_things_worse() {
    let dip = "--set 'learn_sector_claim.success=10% * spy - if(spy > 7, 25%, 0)'";
    assert_ends(&planted("backfires", "learn_sector_claim", dip, ""), "success", [("7", 0.7), ("8", 0.55)]);
}

#[test]
fn more_defence_that_makes_things_worse() {
    // Spy 4 has 40%. The penalty rises to 15% at level 3, and falls back to 5% at level 4.
    let dip = "--set 'security_master.spy_penalty=if(level > 3, 5%, 5% * level)'";
    let row = planted("backfires", "learn_sector_claim", dip, "");
    assert_ends(&row, "success", [("3", 0.25), ("4", 0.35)]);
}

#[test]
fn a_worked_example_that_the_rules_do_not_reproduce() {
    let found = |flags: &str| audit(&format!("intrigue --mechanic monitor_troops {flags}")).with("kind", "example").0;
    // The text's own prices are a known conflict, which its other reading settles.
    assert_eq!(found("--set monitor_troops.pricing=examples"), []);
    assert_eq!(found("")[0].text("basis"), "reading");
    let dearer = found("--set monitor_troops.pricing=examples --set monitor_troops.ap=3");
    assert!(rules(&dearer[0]).contains(&"monitor_troops.ap") || dearer[0].text("second").is_empty(), "{dearer:?}");
    assert!(!dearer[0].text("evidence").contains("known conflict"), "{dearer:?}");
}

#[test]
fn a_policy_that_saves_counters_at_the_same_odds_does_not_backfire() {
    let findings = audit("invasion --mechanic ground_combat");
    assert!(!findings.0.is_empty());
    assert_eq!(findings.with("setting", "target.absorb").with("kind", "backfires").0, []);
}

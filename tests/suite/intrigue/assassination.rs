use super::{ask, assert_not_legal};
use crate::support::{assert_close, solve};

#[test]
fn each_margin_has_its_row() {
    // The attacker scores 3 + 3 = 6, and the defender 3 + Combat.
    let rows = solve("assassinate_hero build=c3d2i3 target.intrigue=3 target.combat=1..6");
    let expected = ["success", "success", "target_wounded", "assassin_wounded", "captured", "captured"];
    for (combat, outcome) in (1..).zip(expected) {
        let exposed = f64::from(outcome == "captured");
        rows.with("target.combat", combat).assert_exact(&[(outcome, 1.0), ("exposed", exposed), ("ap", 2.0)]);
    }
}

#[test]
fn a_heros_bonuses_add_up_and_each_counts_once() {
    // The owner scores 3 + 2 = 5 before bonuses.
    for (settings, bonus) in [
        ("target.legions=4", 1.0),
        ("target.militia=4", 0.0),
        ("target.homeworld=true", 1.0),
        ("target.hero=warmaster,reverend_mother", 2.0),
        ("target.hero=master_of_assassins,mentat,warmaster", 2.0),
        ("target.hero=master_of_assassins,reverend_mother target.homeworld=true target.legions=1", 5.0),
    ] {
        solve(&format!("assassinate_hero target=c2d3i3 {settings}")).assert_exact(&[("defence_score", 5.0 + bonus)]);
    }
}

#[test]
fn a_sent_master_adds_two_and_dies_unnamed() {
    // 4, 5 and 6 against 7 + 1 for the legion: all are -2 or less.
    let rows =
        solve("assassinate_hero build=c1d4i3 target=c4d1i3 target.legions=1 build.master_of_assassins=none,owned,sent");
    for (master, score, caught) in [("none", 4.0, 1.0), ("owned", 5.0, 1.0), ("sent", 6.0, 0.0)] {
        let expected = [("attack_score", score), ("captured", caught), ("exposed", caught), ("killed", 1.0 - caught)];
        rows.with("build.master_of_assassins", master).assert_exact(&expected);
    }
}

#[test]
fn a_hero_who_has_left_costs_only_the_ap() {
    // 4 against 7 is a capture, on the three times in four that the hero is there.
    solve(
        "assassinate_hero build=c1d4i3 target=c4d1i3 'target.hero_left={ one_of = [true, false], weights = [1, 3] }'",
    )
    .assert_exact(&[("hero_gone", 0.25), ("captured", 0.75), ("ap", 2.0)]);
}

#[test]
fn every_guard_of_an_elector_counts() {
    // 7 against 3 + 1 legion + 1 own bonus + 1d3 militia: margins of +1, 0 and -1.
    solve(
        "assassinate_elector build=c4d1i3 target.combat=2 target.legions=1 target.elector_bonus=1 target.militia=1d3",
    )
    .assert_exact(&[("success", 1. / 3.), ("target_wounded", 1. / 3.), ("assassin_wounded", 1. / 3.), ("ap", 4.0)]);
}

#[test]
fn luck_is_added_to_the_margin() {
    // Equal scores, and 1d3 - 1d3 gives -2 to 2 in 1, 2, 3, 2 and 1 ways of 9.
    solve("assassinate_hero build=c3d2i3 target=c3d2i3 'rules.contest.luck=1d3 - 1d3'").assert_exact(&[
        ("captured", 1. / 9.),
        ("assassin_wounded", 2. / 9.),
        ("target_wounded", 3. / 9.),
        ("success", 3. / 9.),
    ]);
}

#[test]
fn the_priors_hold_the_rules_odds() {
    // Of 36 throws, 7 + 4 + 3 give one trait, and 2 give two. An owner averages (14 + 18 + 20 + 12) / 12.
    let owner = 64.0 / 12.0;
    assert_close(solve("assassinate_hero target=random_hero").exact("defence_score"), owner + 18.0 / 36.0);
    for (elector, militia) in [("weak", 0.0), ("average", 1.0), ("strong", 2.0)] {
        let rows = solve(&format!("assassinate_elector build=c4d1i3 target={elector}_elector"));
        assert_close(rows.exact("defence_score"), owner + militia);
    }
    // Combat averages 8 - 64 / 12, and each point brings 2 legions of 2 Stealth each.
    let rows = solve("gather_player_intel target=starting_homeworld");
    assert_close(rows.exact("defence_score"), owner + 4.0 * (8.0 - owner));
}

#[test]
fn what_the_rules_forbid_is_not_legal() {
    assert_not_legal("assassinate_hero build=c3d2i3 with.boost=1", "cannot be boosted");
    assert_not_legal("assassinate_elector build=c4d3i1", "4 AP");
}

#[test]
fn a_whole_house_raises_no_warning_but_idle_militia_do() {
    let house = "target.combat=3 target.diplomacy=2 target.intrigue=3";
    assert_eq!(ask(&format!("assassinate_hero build.diplomacy=2 {house}")).err, "");
    assert!(ask(&format!("assassinate_hero {house} target.militia=2")).err.contains("`target.militia` has no effect"));
}

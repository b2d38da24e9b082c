use super::{ask, assert_not_legal};
use crate::support::solve;

const SPY_AND_KILL: &str =
    "'with.actions=[{ action = \"gather_location_intel\", boost = 1 }, { action = \"assassinate_hero\" }]'";

#[test]
fn actions_against_one_unknown_house_meet_the_same_house() {
    // The spy's 6 beats Combat 3 or 4 (7 Houses), and the assassin's 6 beats Diplomacy 3 or 4 (7 Houses).
    // Both hold for c3d3i2, c3d4i1 and c4d3i1. Neither agent is ever 2 behind; the spy is 1 behind 2 Houses.
    solve(&format!("round build=c3d2i3 target=starting_house {SPY_AND_KILL} with.other_ap=11")).assert_exact(&[
        ("success", 3. / 12.),
        ("successes", 14. / 12.),
        ("agents_lost", 2. / 12.),
        ("exposed", 0.0),
        ("ap", 5.0),
        ("ap_left", 4.0),
    ]);
}

#[test]
fn actions_with_their_own_targets_are_independent() {
    // Each spy's 4 is captured by the 5 Houses at 6 or 7, and being named twice counts once.
    let spy = "{ action = \"gather_location_intel\", target = \"starting_house\" }";
    solve(&format!("round build=c4d1i3 'with.actions=[{spy}, {spy}]'"))
        .assert_exact(&[("exposed", 1.0 - 49. / 144.), ("agents_lost", 2.0 * 9. / 12.)]);
}

#[test]
fn watching_several_players_is_one_action() {
    solve("round build=c1d3i4 'with.actions=[{ action = \"monitor_troops\", players = 3 }, { action = \"conceal_troops\" }]'")
        .assert_exact(&[("successes", 2.0), ("ap", 4.0 + 2.0)]);
}

#[test]
fn the_master_is_sent_only_once() {
    // 6 + 2 against 6 kills. The second assassin ties, unless the Master's +1 reaches that far.
    let twice = "round build=c3d2i3 build.master_of_assassins=sent target=c3d2i3 \
                 'with.actions=[{ action = \"assassinate_hero\" }, { action = \"assassinate_hero\" }]'";
    solve(twice).assert_exact(&[("successes", 1.0)]);
    solve(&format!("{twice} rules.master_of_assassins.helps_while_away=true")).assert_exact(&[("successes", 2.0)]);
}

#[test]
fn a_round_over_either_limit_is_not_legal() {
    let rows = solve(&format!("round build.intrigue=1,2 {SPY_AND_KILL}"));
    let note = "not legal: the round's Intrigue costs 5 AP, over the limit of 3";
    assert_eq!(rows.with("build.intrigue", 1).metric("").text("note"), note);
    rows.with("build.intrigue", 2).assert_exact(&[("ap", 5.0)]);
    assert_not_legal(&format!("round build=c3d2i3 {SPY_AND_KILL} with.other_ap=16"), "21 AP");
}

#[test]
fn a_faulty_list_of_actions_is_refused() {
    ask("round").refused(&["with.actions"]);
    ask("round 'with.actions=[{ boost = 1 }]'").refused(&["`action`"]);
    ask("round 'with.actions=[{ action = \"find_employer\", players = 2 }]'").refused(&["find_employer", "players"]);
    let many = ["{ action = \"conceal_troops\", bonus = 0 }"; 101].join(", ");
    ask(&format!("round 'with.actions=[{many}]'")).refused(&["limit of 100"]);
}

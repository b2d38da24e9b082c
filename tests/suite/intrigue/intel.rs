use super::{ask, assert_not_legal};
use crate::support::solve;

#[test]
fn each_margin_at_a_location_has_its_row() {
    // 5 + boost against 7, so the margin runs from -2 to +3.
    let rows = solve("gather_location_intel build=c3d2i3 target=c1d3i4 with.boost=0..5");
    let metrics = ["captured", "exposed", "killed", "noticed", "failed", "success", "learns_legions", "learns_heroes"];
    let table = [
        [1, 1, 0, 1, 0, 0, 0, 0],
        [0, 0, 1, 1, 0, 0, 0, 0],
        [0, 0, 0, 0, 1, 0, 0, 0],
        [0, 0, 0, 0, 0, 1, 0, 0],
        [0, 0, 0, 0, 0, 1, 1, 0],
        [0, 0, 0, 0, 0, 1, 1, 1],
    ];
    for (boost, row) in (0..).zip(table) {
        let expected: Vec<_> =
            metrics.into_iter().zip(row.map(f64::from)).chain([("ap", f64::from(2 + boost))]).collect();
        rows.with("with.boost", boost).assert_exact(&expected);
    }
}

#[test]
fn troops_do_not_hide_a_location_and_a_homeworld_is_closed() {
    solve("gather_location_intel target=c2d3i3 target.legions=5").assert_exact(&[("defence_score", 6.0)]);
    assert_not_legal("gather_location_intel target.homeworld=true", "Homeworld");
}

#[test]
fn each_guard_of_an_elector_adds_two() {
    // 7 + 3 against 5 + 2 for the legion + 2, 4 or 6 for the militia: +1, -1 and -3.
    solve("gather_elector_intel build=c1d3i4 with.boost=3 target=c3d2i3 target.legions=1 target.militia=1d3")
        .assert_exact(&[("success", 1. / 3.), ("killed", 1. / 3.), ("captured", 1. / 3.), ("ap", 5.0)]);
}

#[test]
fn only_the_weakest_garrisons_give_a_homeworld_away() {
    // 7 + 7 against (8 - Combat) + 4 x Combat: 11 for the 2 Houses of Combat 1, 14 for the 3 of Combat 2.
    solve("gather_player_intel build=c1d3i4 with.boost=7 target=starting_homeworld").assert_exact(&[
        ("success", 2. / 12.),
        ("learns_homeworld", 2. / 12.),
        ("learns_heroes", 2. / 12.),
        ("failed", 3. / 12.),
        ("captured", 7. / 12.),
    ]);
}

#[test]
fn the_other_readings_can_be_selected() {
    solve("gather_player_intel build=c1d3i4 target=c4d3i1 rules.gather_player_intel.reveals=faction")
        .assert_exact(&[("success", 1.0), ("learns_homeworld", 0.0)]);
    for action in ["gather_location_intel", "gather_elector_intel", "gather_player_intel"] {
        let rows = solve(&format!("{action} build=c2d3i3 target=c2d3i3 rules.intel.tie=quiet,noticed"));
        rows.with("rules.intel.tie", "quiet").assert_exact(&[("noticed", 0.0)]);
        rows.with("rules.intel.tie", "noticed").assert_exact(&[("noticed", 1.0), ("killed", 0.0), ("exposed", 0.0)]);
    }
}

#[test]
fn an_employer_is_found_by_the_higher_score() {
    // 5 + 1 beats the 4 Houses at 5 and the 3 at 4.
    solve("find_employer build=c3d2i3 with.boost=1 target=starting_house")
        .assert_exact(&[("success", 7. / 12.), ("ap", 4.0)]);
}

#[test]
fn a_boost_past_the_limit_is_not_legal_and_has_no_figure() {
    // Intrigue 3 allows 7 AP.
    let rows = solve("gather_location_intel build=c2d3i3 with.boost=5,6");
    rows.with("with.boost", 5).assert_exact(&[("ap", 7.0)]);
    let over = rows.with("with.boost", 6).metric("");
    assert_eq!(over.text("note"), "not legal: the action costs 8 AP, over the limit of 7");
    // Intrigue 10 allows 21, which is more than a round has.
    assert_not_legal("gather_location_intel build.intrigue=10 with.boost=19", "21 AP");
}

const GALAXY: &str = "build=c2d3i3 'target.assets=[{ count = 5, homeworld = true, value = 100 }, \
    { homeworld = true, known = true }, { count = 2, value = 900 }, { kind = \"Ore Mine\", count = 4, known = true }]'";

#[test]
fn an_asset_is_drawn_from_all_of_its_kind() {
    // Of 8 planets, 7 are new, 5 of those are Homeworlds, and they are worth 5 x 100 + 2 x 900.
    let expected =
        |all: f64| [("success", 7. / all), ("learns_homeworld", 5. / all), ("value", 2300. / all), ("ap", 5.)];
    solve(&format!("find_asset {GALAXY}")).assert_exact(&expected(8.0));
    solve(&format!("find_asset {GALAXY} rules.find_asset.skips_known=true")).assert_exact(&expected(7.0));
    solve(&format!("find_asset {GALAXY} with.asset=ore_mine rules.find_asset.skips_known=true"))
        .assert_exact(&[("success", 0.0), ("ap", 5.0)]);
}

#[test]
fn find_asset_needs_the_assets_in_play() {
    ask("find_asset build=c2d3i3").refused(&["target.assets"]);
    ask(&format!("find_asset {GALAXY} with.asset=planat")).refused(&["planat", "planet"]);
}

//! What holds for any two Houses, with or without dice.

use crate::support::{Rows, assert_close, seeded, solve};
use proptest::prelude::*;

/// Two Houses and the luck between them. The build has at least 7 AP, and so has the target.
fn pairing() -> impl Strategy<Value = String> {
    let house = |side: &'static str| {
        (1..=5, 1..=5, 3..=5)
            .prop_map(move |(c, d, i)| format!("{side}.combat={c} {side}.diplomacy={d} {side}.intrigue={i}"))
    };
    let luck = prop::sample::select(&["0", "1d3-1d3", "2d6-7"]);
    (house("build"), house("target"), luck)
        .prop_map(|(build, target, luck)| format!("{build} {target} rules.contest.luck={luck}"))
}

fn along(rows: &Rows, metric: &str) -> Vec<f64> {
    let values: Vec<f64> = rows.with("metric", metric).0.iter().map(|row| row.number("exact")).collect();
    assert!(values.len() > 1, "{rows:?}");
    values
}

fn rises(rows: &Rows, metric: &str) -> bool {
    along(rows, metric).is_sorted_by(|a, b| *a <= b + 1e-12)
}

fn falls(rows: &Rows, metric: &str) -> bool {
    along(rows, metric).is_sorted_by(|a, b| a + 1e-12 >= *b)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_boost_never_hurts(
        pairing in pairing(),
        action in prop::sample::select(&["gather_location_intel", "gather_elector_intel", "gather_player_intel"]),
    ) {
        let rows = solve(&format!("{action} {pairing} with.boost=0..5"));
        prop_assert!(rises(&rows, "success") && rises(&rows, "learns_heroes"));
        prop_assert!(falls(&rows, "exposed") && falls(&rows, "noticed"));
    }

    #[test]
    fn a_legion_never_helps_the_attacker(
        pairing in pairing(),
        action in prop::sample::select(&["assassinate_hero", "assassinate_elector", "gather_elector_intel"]),
    ) {
        let rows = solve(&format!("{action} {pairing} target.legions=0..4"));
        prop_assert!(falls(&rows, "success") && rises(&rows, "exposed"));
    }

    #[test]
    fn watcher_and_mover_see_the_same_contest(
        (watcher, mover) in (3..=5, 3..=5), legions in 1..=3, bonus in 0..=2, boost in 0..=5,
    ) {
        let luck = "rules.contest.luck=1d4-2";
        let watching = solve(&format!(
            "monitor_troops build.intrigue={watcher} with.boost={boost} \
             target.intrigue={mover} target.legions_moving={legions} target.conceal={bonus} {luck}"
        ));
        solve(&format!(
            "conceal_troops target.intrigue={watcher} target.monitor_boost={boost} \
             build.intrigue={mover} with.legions={legions} with.bonus={bonus} {luck}"
        ))
        .assert_exact(&[
            ("success", 1.0 - watching.exact("success")),
            ("legions_seen", watching.exact("legions_seen")),
            ("ap", watching.exact("target_ap")),
            ("target_ap", watching.exact("ap")),
        ]);
    }

    #[test]
    fn one_strike_is_the_same_alone_in_a_round_and_in_a_plot(
        pairing in pairing(), militia in 0..3, master in prop::sample::select(&["none", "owned", "sent"]),
    ) {
        let settings = format!("{pairing} target.militia={militia} build.master_of_assassins={master}");
        let alone = solve(&format!("assassinate_elector {settings}"));
        let expected = ["success", "exposed", "ap"].map(|metric| (metric, alone.exact(metric)));
        solve(&format!("round {settings} 'with.actions=[{{ action = \"assassinate_elector\" }}]'")).assert_exact(&expected);
        solve(&format!("plot {settings} with.start=strike with.rounds=1")).assert_exact(&expected);
    }

    #[test]
    fn a_plot_ends_in_one_way_and_more_rounds_never_hurt(
        pairing in pairing(), victim in prop::sample::select(&["elector", "hero"]), homeworld: bool, boost in 0..=5,
    ) {
        let rows = solve(&format!(
            "plot {pairing} build.master_of_assassins=sent target.homeworld={homeworld} with.victim={victim} \
             with.find_boost={boost} with.scout_boost={boost} with.rounds=1..6"
        ));
        prop_assert!(rises(&rows, "success") && rises(&rows, "ap") && falls(&rows, "out_of_time"));
        let longest = rows.with("with.rounds", 6);
        assert_close(["success", "called_off", "out_of_time"].map(|ending| longest.exact(ending)).iter().sum(), 1.0);
    }
}

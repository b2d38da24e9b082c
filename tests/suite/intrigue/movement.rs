use super::assert_not_legal;
use crate::support::solve;

#[test]
fn a_watcher_sees_a_legion_a_point_and_all_at_five() {
    // 6 + boost against 6.
    let rows = solve("monitor_troops build=c2d3i3 target=c2d3i3 target.legions_moving=3,9 with.boost=0..5");
    for (moving, seen) in [(3, [0, 1, 2, 3, 3, 3]), (9, [0, 1, 2, 3, 4, 9])] {
        for (boost, seen) in (0..).zip(seen) {
            let expected =
                [("legions_seen", seen.into()), ("success", f64::from(seen > 0)), ("ap", f64::from(2 + boost))];
            rows.with("target.legions_moving", moving).with("with.boost", boost).assert_exact(&expected);
        }
    }
    solve("monitor_troops build=c1d3i4 target.legions_moving=0").assert_exact(&[("success", 0.0)]);
}

#[test]
fn conceal_adds_and_kaitain_takes_away() {
    // 8 against 6 + 2 - 1. The mover pays 1 + 2 x 2.
    solve("monitor_troops build=c1d3i4 target=c2d3i3 target.legions_moving=2 target.conceal=2 target.kaitain=true")
        .assert_exact(&[("legions_seen", 1.0), ("target_ap", 5.0)]);
    assert_not_legal("monitor_troops target=c2d4i2 target.legions_moving=3 target.conceal=2", "7 AP");
}

#[test]
fn each_player_has_a_boost_of_their_own() {
    // 8 + 1 against 8 sees 1 of 3. 8 + 0 against 8 sees none. 8 + 3 against 6 sees all 7. It costs 2 + 2 + 4.
    solve(
        "monitor_troops build=c1d3i4 target=c2d2i4 target.legions_moving=3 with.boost=1 \
         'with.others=[{ intrigue = 4 }, { like = \"c2d3i3\", legions_moving = 7, boost = 3 }]'",
    )
    .assert_exact(&[("legions_seen", 8.0), ("players_seen", 2.0), ("success", 1.0), ("ap", 8.0)]);
}

#[test]
fn unknown_players_are_drawn_apart() {
    // Intrigue 3 sees the 5 Houses of Intrigue 2 or 1, so it misses both with chance (7/12)^2.
    solve("monitor_troops build=c2d3i3 target=starting_house with.others=starting_house").assert_exact(&[
        ("success", 1.0 - 49. / 144.),
        ("players_seen", 10. / 12.),
        ("ap", 3.0),
    ]);
}

#[test]
fn the_legions_seen_are_drawn_at_random() {
    // 2 of 5 are seen and 3 are hidden. Both are hidden ones in 3 of the 10 pairs.
    solve("hide_destination build=c2d3i3 target=c1d3i4 with.legions=5 with.hidden=3").assert_exact(&[
        ("legions_seen", 2.0),
        ("success", 0.3),
        ("destinations_seen", 2.0 * 2.0 / 5.0),
    ]);
    solve("monitor_troops build=c1d3i4 target=c2d3i3 target.legions_moving=5 target.hidden=3")
        .assert_exact(&[("destinations_seen", 0.8), ("target_ap", 4.0)]);
}

#[test]
fn each_destination_is_a_use_of_its_own() {
    // Three legions to one place cost 2 + 1 + 1, to two places (2 + 1) + 2, and to three 2 + 2 + 2.
    let rows = solve("hide_destination build=c2d3i3 target=c1d3i4 with.legions=3 with.destinations=1..3");
    for (destinations, ap) in [(1, 4.0), (2, 5.0), (3, 6.0)] {
        let expected = [("ap", ap), ("success", 1.0), ("legions_seen", 2.0), ("open_to_gossip", 1.0)];
        rows.with("with.destinations", destinations).assert_exact(&expected);
    }
    // Concealing the two as well adds 1 + 2 to their 3 AP.
    solve("hide_destination build=c2d3i3 target=c1d3i4 with.legions=2 with.conceal=1").assert_exact(&[
        ("ap", 6.0),
        ("legions_seen", 1.0),
        ("open_to_gossip", 0.0),
    ]);
    assert_not_legal("hide_destination build=c2d3i3 with.legions=2 with.hidden=3", "hidden");
    assert_not_legal("hide_destination build=c2d3i3 with.legions=2 with.destinations=3", "destinations");
}

#[test]
fn concealing_is_paid_for_each_legion_and_stops_gossip() {
    // The watcher's 8 meets 6 + bonus.
    let rows = solve("conceal_troops build=c2d3i3 target=c1d3i4 with.legions=3 with.bonus=0..3");
    for (bonus, ap, seen, gossip) in [(0, 0.0, 2.0, 1.0), (1, 4.0, 1.0, 0.0), (2, 7.0, 0.0, 0.0)] {
        let expected =
            [("ap", ap), ("legions_seen", seen), ("success", f64::from(seen == 0.0)), ("open_to_gossip", gossip)];
        rows.with("with.bonus", bonus).assert_exact(&expected);
    }
    assert!(rows.with("with.bonus", 3).metric("").text("note").contains("10 AP, over the limit of 7"));
    assert_not_legal("conceal_troops build=c2d3i3 target=c4d3i1 target.monitor_boost=2", "4 AP");
}

#[test]
fn both_prices_have_another_reading() {
    let rows =
        solve("conceal_troops build=c2d3i3 with.legions=2 with.bonus=2 rules.conceal_troops.pricing=examples,rule");
    rows.with("rules.conceal_troops.pricing", "examples").assert_exact(&[("ap", 5.0)]);
    rows.with("rules.conceal_troops.pricing", "rule").assert_exact(&[("ap", 4.0)]);
    let rows =
        solve("monitor_troops build=c2d3i3 with.players=2,3 with.boost=1 rules.monitor_troops.pricing=rule,examples");
    for (pricing, players, ap) in [("rule", 2, 5.0), ("rule", 3, 7.0), ("examples", 2, 4.0), ("examples", 3, 6.0)] {
        rows.with("rules.monitor_troops.pricing", pricing).with("with.players", players).assert_exact(&[("ap", ap)]);
    }
}

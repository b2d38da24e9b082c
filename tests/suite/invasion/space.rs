//! Space battles. A Cruiser hits 3 times in 10, a Dreadnought 7, a Fighter and a Carrier 2.

use super::{DUEL, ask};
use crate::support::Rows;

#[track_caller]
fn battle(settings: &str) -> Rows {
    ask(&format!("space_battle {settings}"))
}

#[test]
fn a_dreadnought_against_a_cruiser() {
    // A round ends the battle with chance 1 - 0.3 × 0.7.
    battle("b.dreadnoughts=1 t.cruisers=1").assert_exact(&[
        ("success", 0.49 / 0.79),
        ("held", 0.09 / 0.79),
        ("rounds", 1.0 / 0.79),
        ("attacker_cost", 10.0 * 0.3 / 0.79),
        ("defender_cost", 6.0 * 0.7 / 0.79),
    ]);
}

#[test]
fn the_cheapest_ships_are_lost_first() {
    // Every die hits, so there is one round, in which the attacker loses a ship to each Cruiser.
    let fleet = "b.fighters=1 b.cruisers=1 b.carriers=1 b.dreadnoughts=1 b.fleet_modifier=9 t.fleet_modifier=9";
    let rows = battle(&format!("{fleet} t.cruisers=1..4 r.units.carriers.cost=9"));
    for (hits, cost) in [(1, 4.0), (2, 10.0), (3, 19.0), (4, 29.0)] {
        rows.with("target.cruisers", hits).assert_exact(&[("attacker_cost", cost)]);
    }
}

#[test]
fn nothing_on_the_ground_reaches_a_space_battle() {
    let rows = battle("b.cruisers=1 b.troops=5 b.modifier=5 t.cruisers=1 t.pds=3 t.garrison=true");
    rows.assert_exact(&[("success", DUEL)]);
}

#[test]
fn the_successors_ships_hit_less() {
    battle("b.cruisers=1 b.successor=true t.cruisers=1").assert_exact(&[("success", 0.14 / 0.44)]);
}

#[test]
fn a_fleet_retreats_after_a_round_if_the_rule_allows() {
    // After the one round, both Cruisers are whole with chance 0.49.
    let duel = "b.cruisers=1 t.cruisers=1 b.retreat_at=1";
    battle(duel).assert_exact(&[
        ("attacker_retreated", 0.49),
        ("held", 0.7),
        ("success", 0.21),
        ("attackers_left", 0.7),
    ]);
    let under_fire = battle(&format!("{duel} r.space_battle.retreat=under_fire"));
    under_fire.assert_exact(&[("attacker_retreated", 0.49 * 0.7), ("held", 0.7), ("defenders_left", 0.7)]);
    battle(&format!("{duel} r.space_battle.retreat=forbidden")).assert_exact(&[("success", DUEL)]);
}

#[test]
fn where_both_would_retreat_the_defender_does() {
    let rows = battle("b.cruisers=1 t.cruisers=1 b.retreat_at=1 t.retreat_at=1");
    rows.assert_exact(&[("defender_retreated", 0.49), ("attacker_retreated", 0.0), ("success", 0.7)]);
}

#[test]
fn harmless_fleets_never_finish_unless_one_leaves() {
    let harmless = "b.carriers=1 t.carriers=1 r.units.carriers.dice=0";
    battle(harmless).assert_exact(&[("unfinished", 1.0), ("rounds", 0.0)]);
    battle(&format!("{harmless} t.retreat_at=1")).assert_exact(&[("success", 1.0)]);
    battle("b.carriers=1").assert_exact(&[("success", 1.0), ("rounds", 0.0)]);
}

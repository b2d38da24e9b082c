//! The steps of an invasion, and the faults that battle calculators are prone to.

use super::{DUEL, attempt, has, invade};
use crate::support::assert_close;

#[test]
fn one_trooper_against_one() {
    // Both die in 0.09 of the 0.51, and a round that ends the fight takes 1 / 0.51 tries.
    invade("b.troops=1 t.troops=1").assert_exact(&[
        ("success", DUEL),
        ("held", DUEL),
        ("wiped_out", 0.09 / 0.51),
        ("attackers_left", DUEL),
        ("defenders_killed", 0.3 / 0.51),
        ("rounds", 1.0 / 0.51),
    ]);
}

#[test]
fn two_troopers_against_one() {
    // Two hit with chance 0.51 and win. They miss and are hit with 0.49 × 0.3, which leaves a duel.
    let success = (0.51 + 0.49 * 0.3 * DUEL) / (1.0 - 0.49 * 0.7);
    invade("b.troops=2 t.troops=1").assert_exact(&[("success", success)]);
}

#[test]
fn a_garrison_hits_half_the_time() {
    // 0.3 × 0.5 of the 1 - 0.7 × 0.5.
    invade("b.troops=1 t.troops=1 t.garrison=true").assert_exact(&[("success", 0.15 / 0.65)]);
}

#[test]
fn an_empty_planet_falls_to_one_trooper_but_not_to_ships_alone() {
    invade("b.troops=1 t.refinery=true").assert_exact(&[
        ("success", 1.0),
        ("rounds", 0.0),
        ("improvements_taken", 1.0),
    ]);
    invade("b.dreadnoughts=1 t.troops=1").assert_exact(&[("success", 0.0), ("wiped_out", 0.7), ("held", 0.3)]);
}

#[test]
fn only_a_bombardment_that_kills_the_last_defender_razes() {
    // The Dreadnought hits 7 times in 10. The Refinery survives only a miss and a won duel.
    let rows = invade("b.troops=1 b.dreadnoughts=1 t.troops=1 t.refinery=true");
    let success = 0.7 + 0.3 * DUEL;
    rows.assert_exact(&[
        ("success", success),
        ("improvements_taken", 0.3 * DUEL),
        ("improvements_cost", 10.0 * success),
    ]);
    invade("b.troops=1 b.dreadnoughts=3 t.refinery=true").assert_exact(&[("improvements_taken", 1.0)]);
}

#[test]
fn bombarded_troops_do_not_fire_back() {
    let rows = invade("b.troops=1 b.dreadnoughts=1 t.troops=1 t.modifier=7 r.units.dreadnoughts.hits_on=1");
    rows.assert_exact(&[("success", 1.0), ("attackers_killed", 0.0), ("rounds", 0.0)]);
}

#[test]
fn a_pds_blocks_bombardment_and_fires_once() {
    // The trooper gets past the PDS half the time.
    let battle = "b.troops=1 b.dreadnoughts=1 t.troops=1 t.pds=1";
    invade(battle).assert_exact(&[("success", 0.5 * DUEL)]);
    invade(&format!("{battle} r.landing.pds_fire=false")).assert_exact(&[("success", DUEL)]);
    let unblocked = invade(&format!("{battle} r.bombardment.blocked_by_pds=false"));
    unblocked.assert_exact(&[("success", 0.5 * (0.7 + 0.3 * DUEL))]);
}

#[test]
fn no_modifier_of_the_troops_reaches_a_pds_or_a_dreadnought() {
    invade("b.troops=1 t.pds=1 t.garrison=true t.modifier=4").assert_exact(&[("success", 0.5)]);
    invade("b.dreadnoughts=1 b.modifier=3 t.troops=1").assert_exact(&[("defenders_killed", 0.7)]);
}

#[test]
fn a_modifier_helps_its_own_side_alone() {
    // The attacker hits half the time: 0.5 × 0.7 of the 1 - 0.5 × 0.7.
    invade("b.troops=1 b.modifier=2 t.troops=1").assert_exact(&[("success", 0.35 / 0.65)]);
}

#[test]
fn no_effect_leaks_into_another_phase() {
    // Dreadnoughts that miss the bombardment roll no more, and neither does the PDS.
    let rules = "r.bombardment.blocked_by_pds=false r.units.dreadnoughts.bombard_hits_on=11";
    let rows =
        invade(&format!("b.troops=1 b.dreadnoughts=4 t.troops=1 t.pds=1 {rules} r.units.pds.landing_hits_on=11"));
    rows.assert_exact(&[("success", DUEL)]);
    // Counters take no hits from a bombardment.
    let rows = invade(
        "b.troops=1 b.dreadnoughts=2 t.troops=2 t.spacedock=true t.absorb=always r.units.dreadnoughts.hits_on=1",
    );
    rows.assert_exact(&[("counters_spent", 0.0), ("defenders_killed", 2.0)]);
}

#[test]
fn the_successor_suffers_on_every_roll() {
    // Troops hit 2 in 10, so the duel is 0.2 × 0.7 of 1 - 0.8 × 0.7. The Dreadnought hits 6 in 10.
    let rows = invade("b.troops=1 b.dreadnoughts=1 b.successor=true t.troops=1");
    rows.assert_exact(&[("success", 0.6 + 0.4 * 0.14 / 0.44)]);
    invade("b.troops=1 t.pds=1 t.successor=true").assert_exact(&[("success", 0.6)]);
    attempt("ground_combat b.successor=true t.successor=true").refused(&["only one side"]);
}

#[test]
fn a_fight_that_nobody_can_win_is_unfinished() {
    let rows = invade("b.troops=2 t.troops=3 r.units.troops.hits_on=11");
    rows.assert_exact(&[("unfinished", 1.0), ("held", 0.0), ("rounds", 0.0), ("defenders_left", 3.0)]);
    invade("b.troops=2 t.troops=3 t.garrison=true r.units.troops.hits_on=11").assert_exact(&[("held", 1.0)]);
}

#[test]
fn the_die_can_have_other_sides() {
    // On a d8 only an 8 hits: (1/8)(7/8) of 1 - (7/8)².
    invade("b.troops=1 t.troops=1 r.combat.die_sides=8").assert_exact(&[("success", 7.0 / 15.0)]);
}

#[test]
fn improvements_may_not_outnumber_resources() {
    attempt("ground_combat t.resources=1 t.consulate=true t.garrison=true").refused(&["Resources 1"]);
    attempt("ground_combat t.resources=1 t.refinery=true t.garrison=true").ok();
    attempt("ground_combat t.resources=1 t.resource_bonus=1 t.consulate=true t.garrison=true").ok();
}

#[test]
fn costs_appear_where_they_are_known() {
    let battle = "b.troops=1 t.troops=1 t.refinery=true";
    assert!(!has(&invade(battle), "attacker_cost") && !has(&invade(battle), "defender_cost"));
    // Each trooper dies with chance 0.3 / 0.51, and the Refinery goes with the planet.
    let priced = invade(&format!("{battle} r.units.troops.cost=0.5"));
    assert_close(priced.exact("attacker_cost"), 0.5 * 0.3 / 0.51);
    assert_close(priced.exact("defender_cost"), 0.5 * 0.3 / 0.51 + 10.0 * DUEL);
    assert!(!has(&invade(&format!("{battle} t.spacedock=true r.units.troops.cost=0.5")), "defender_cost"));
}

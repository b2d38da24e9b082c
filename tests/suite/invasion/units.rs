//! Units that a scenario changes or adds.

use super::{DUEL, attempt, invade};
use crate::support::run;

const MECHS: &str = "r.units.mechs.hits_on=6 r.units.mechs.hits_to_kill=2";

#[test]
fn a_new_unit_fights_on_after_a_hit() {
    // A round ends or moves the fight with chance 1 - 0.5 × 0.7. Damaged, the mech must hit and not be
    // hit. Whole, any hit of its own wins, and a miss that is answered leaves it damaged.
    let damaged = 0.5 * 0.7 / 0.65;
    invade(&format!("b.mechs=1 t.troops=1 {MECHS}")).assert_exact(&[("success", (0.5 + 0.15 * damaged) / 0.65)]);
}

#[test]
fn a_unit_can_roll_several_dice() {
    // Two dice hit with chance 0.51, and the defender must miss: 0.51 × 0.7 of 1 - 0.49 × 0.7.
    let rows = invade("b.guards=1 t.troops=1 r.units.guards.hits_on=8 r.units.guards.dice=2");
    rows.assert_exact(&[("success", 0.357 / 0.657)]);
}

#[test]
fn casualties_follow_their_order() {
    // A PDS that cannot miss takes one hit off a landing on an empty planet.
    let landing = format!(
        "b.troops=1 b.mechs=1 t.pds=1 r.units.pds.hits_on=1 r.units.troops.cost=1 r.units.mechs.cost=5 {MECHS}"
    );
    let lost = |rules: &str| invade(&format!("{landing} {rules}")).exact("attacker_cost");
    assert_eq!(lost(""), 0.0);
    assert_eq!(lost("r.units.mechs.damage_first=false"), 1.0);
    assert_eq!(lost("r.units.pds.landing_dice=2"), 1.0);
    assert_eq!(lost("r.units.pds.landing_dice=2 r.units.mechs.casualty_order=0"), 5.0);
}

#[test]
fn only_a_unit_that_ignores_the_block_bombards_through_it() {
    // The Dreadnoughts are blocked. The one die on 3 kills 8 times in 10.
    let sun = "r.units.suns.kind=ship r.units.suns.hits_on=3 r.units.suns.bombard_dice=1";
    let battle = format!("b.suns=1 b.dreadnoughts=5 t.troops=3 t.pds=1 {sun}");
    invade(&battle).assert_exact(&[("defenders_killed", 0.0)]);
    invade(&format!("{battle} r.units.suns.ignores_block=true")).assert_exact(&[("defenders_killed", 0.8)]);
}

#[test]
fn a_new_defence_fires_at_the_landing_and_need_not_block() {
    let turrets = "r.units.turrets.kind=defence r.units.turrets.hits_on=9 r.units.turrets.landing_dice=2";
    let rows = invade(&format!("b.troops=1 b.dreadnoughts=1 t.troops=1 t.turrets=1 {turrets}"));
    rows.assert_exact(&[("success", 0.8 * 0.8 * (0.7 + 0.3 * DUEL))]);
}

#[test]
fn a_built_in_unit_can_take_any_field() {
    invade("b.troops=1 t.troops=1 r.units.troops.landing_dice=1").assert_exact(&[("success", 0.7 * DUEL)]);
}

#[test]
fn a_counter_needs_a_dead_unit_and_not_just_a_damaged_one() {
    // Two hits a round on two mechs. In round one a counter would leave one hit, which kills nobody.
    // In round two it goes with the first mech, and nothing can save the second.
    let planet = "t.mechs=2 t.modifier=-9 t.refinery=true t.consulate=true t.absorb=always";
    let rows = invade(&format!("b.troops=2 b.modifier=7 {planet} {MECHS}"));
    rows.assert_exact(&[("counters_spent", 1.0), ("rounds", 3.0)]);
}

#[test]
fn a_slip_declares_no_unit() {
    attempt("ground_combat r.units.troop.hits_on=7").refused(&["units.troops.hits_on"]);
    attempt("ground_combat r.units.dreadnaughts.hits_on=7").refused(&["units.dreadnoughts.hits_on"]);
    attempt(&format!("ground_combat {MECHS} r.units.mechs.dise=2")).refused(&["units.mechs.dice"]);
    attempt(&format!("ground_combat {MECHS} r.units.mech.hits_on=2")).refused(&["units.mechs.hits_on"]);
    attempt(&format!("ground_combat {MECHS} b.mech=2")).refused(&["mechs"]);
    attempt("ground_combat r.units.garrison.kind=ground").refused(&["unknown rule key"]);
    invade("b.troop=1 t.troops=1 r.units.troop.kind=ground").assert_exact(&[("success", DUEL)]);
}

#[test]
fn units_and_prices_have_limits() {
    let units: String = (0..33).map(|index| format!("units.u{index}.kind = 'ship'\n")).collect();
    let scenario = format!("game = 'invasion'\n[rules]\n{units}[[experiment]]\nmechanic = 'space_battle'");
    run(&scenario, "").refused(&["limit of 32"]);
    attempt("ground_combat b.troops=1001").refused(&["1000"]);
    attempt("ground_combat b.troops=1 r.units.troops.cost=-1").refused(&["units.troops.cost", "limits"]);
}

//! What must hold whatever the levels.

use crate::support::{Rows, run, seeded};
use proptest::prelude::*;

const OPERATIONS: &str = "['learn_tech_level', 'learn_current_research', 'learn_sector_claim', 'steal_blueprint', \
    'disrupt_scouting', 'disrupt_research', 'bomb_fleet', 'assassinate_character', 'capture_character', \
    'rescue_character', 'bomb_building']";

/// Any mix of the readings that bear on operations.
fn readings() -> impl Strategy<Value = String> {
    any::<[bool; 4]>().prop_map(|chosen| {
        let others = [
            "operations.cap_applies = 'before_masters'\n",
            "operations.fumble_roll = 'separate_roll'\n",
            "bomb_fleet.death_checks = 'per_fumble'\n",
            "security_master.fumble_bonus_goes_to = 'death'\n",
        ];
        others.into_iter().zip(chosen).filter(|(_, chosen)| *chosen).map(|(reading, _)| reading).collect()
    })
}

/// Every operation, with `swept` from 0 to 10.
fn swept(settings: &str, swept: &str, readings: &str) -> Rows {
    let experiment = format!("mechanic = {OPERATIONS}\n{settings}\nsweep = {{ '{swept}' = '0..10' }}");
    run(&format!("game = 'characters'\n[rules]\n{readings}[[experiment]]\n{experiment}"), "--engine exact").rows()
}

/// Asserts that each step of the sweep moves the metric only in the direction of `sign`.
fn assert_monotone(rows: &Rows, metric: &str, sign: f64) {
    let rows = rows.with("metric", metric).0;
    assert!(rows.len() >= 11);
    for pair in rows.windows(2).filter(|pair| pair[0].text("mechanic") == pair[1].text("mechanic")) {
        assert!(sign * (pair[1].number("exact") - pair[0].number("exact")) >= -1e-12, "{pair:?}");
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_security_master_never_helps_the_attacker(
        spy in 5..12, saboteur in 1..12, backer in 0..8, past in 0..9, readings in readings(),
    ) {
        let settings = format!(
            "build = {{ spy = {spy}, saboteur = {saboteur}, backed_by.intelligence_master = {backer} }}\n\
             target = {{ guarded_by.saboteur = {past} }}"
        );
        let rows = swept(&settings, "target.guarded_by.security_master", &readings);
        for metric in ["success", "safe", "kill_shots", "levels_destroyed"] {
            assert_monotone(&rows, metric, -1.0);
        }
    }

    #[test]
    fn an_intelligence_master_never_hinders_the_agent(
        saboteur in 1..12, guard in 0..8, past in 0..9, readings in readings(),
    ) {
        let settings = format!(
            "build = {{ saboteur = {saboteur}, backed_by.saboteur = {past} }}\n\
             target = {{ guarded_by.security_master = {guard} }}"
        );
        let rows = swept(&settings, "build.backed_by.intelligence_master", &readings);
        assert_monotone(&rows, "success", 1.0);
        assert_monotone(&rows, "safe", 1.0);
        let [safe, captured, killed] = ["safe", "captured", "killed"].map(|fate| rows.with("metric", fate).0);
        for ((safe, captured), killed) in safe.iter().zip(&captured).zip(&killed) {
            prop_assert!((safe.number("exact") + captured.number("exact") + killed.number("exact") - 1.0).abs() < 1e-12);
        }
    }

    #[test]
    fn luxury_never_slows_a_conversion(spy in 5..12, saboteur in 0..9, within in 1..15) {
        let experiment = format!(
            "mechanic = 'conversion'\nbuild = {{ spy = {spy}, saboteur = {saboteur} }}\nwith.within = {within}\n\
             sweep.with.luxury = '0..10'"
        );
        let rows = run(&format!("game = 'characters'\n[[experiment]]\n{experiment}"), "--engine exact").rows();
        assert_monotone(&rows, "converted", 1.0);
        assert_monotone(&rows, "turns", -1.0);
    }

    #[test]
    fn an_heir_never_adds_a_stagnant_turn(saboteur in 1..12, turns in 1..30) {
        let experiment =
            format!("mechanic = 'succession'\nbuild.saboteur = {saboteur}\nwith.turns = {turns}\nsweep.target.heirs = '0..10'");
        let rows = run(&format!("game = 'characters'\n[[experiment]]\n{experiment}"), "--engine exact").rows();
        assert_monotone(&rows, "stagnant_turns", -1.0);
    }
}

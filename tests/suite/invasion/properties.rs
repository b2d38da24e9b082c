//! What must hold in every battle.

use super::{ask, invade};
use crate::support::{Rows, seeded};
use proptest::prelude::*;

const SLACK: f64 = 1e-10;

/// The attacker's chance at each point of a sweep.
fn successes(rows: &Rows) -> Vec<f64> {
    rows.with("metric", "success").0.iter().map(|row| row.number("exact")).collect()
}

fn never_rises(chances: &[f64]) -> bool {
    chances.len() > 1 && chances.is_sorted_by(|before, after| *after <= before + SLACK)
}

prop_compose! {
    fn invasion()(attackers in 0..7, ships in 0..3, defenders in 0..6, pds in 0..3, refinery: bool) -> (String, i32, i32) {
        let settings = format!("b.troops={attackers} b.dreadnoughts={ships} t.troops={defenders} t.pds={pds} t.refinery={refinery}");
        (settings, attackers, defenders)
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn outcomes_and_troops_add_up((settings, attackers, defenders) in invasion(), garrison: bool) {
        let rows = invade(&format!("{settings} t.garrison={garrison}"));
        let sum = |metrics: &[&str]| metrics.iter().map(|metric| rows.exact(metric)).sum::<f64>();
        prop_assert!((sum(&["success", "held", "wiped_out"]) - 1.0).abs() < SLACK);
        prop_assert!((sum(&["attackers_left", "attackers_killed"]) - f64::from(attackers)).abs() < SLACK);
        prop_assert!((sum(&["defenders_left", "defenders_killed"]) - f64::from(defenders)).abs() < SLACK);
        prop_assert!(rows.exact("counters_spent") <= rows.exact("defenders_killed") + SLACK);
    }

    #[test]
    fn no_defence_helps_the_attacker((settings, ..) in invasion()) {
        for sweep in ["t.garrison=false,true", "t.spacedock=false,true", "t.modifier=-1..1", "b.successor=false,true"] {
            let chances = successes(&invade(&format!("{settings} {sweep}")));
            prop_assert!(never_rises(&chances), "{sweep}: {chances:?}");
        }
    }

    #[test]
    fn best_is_at_least_as_good_as_either_habit((settings, ..) in invasion(), bonus in 0..7) {
        let chances = successes(&invade(&format!("{settings} t.garrison=true r.garrison.bonus={bonus} t.absorb=never,always,best")));
        prop_assert!(chances[2] <= chances[0].min(chances[1]) + SLACK, "{chances:?}");
    }

    #[test]
    fn a_space_battle_is_the_same_from_either_side(ships in [0..3, 0..3, 0..3, 0..3]) {
        let [a, b, c, d] = ships;
        let there = ask(&format!("space_battle b.fighters={a} b.dreadnoughts={b} t.cruisers={c} t.carriers={d}"));
        let back = ask(&format!("space_battle t.fighters={a} t.dreadnoughts={b} b.cruisers={c} b.carriers={d}"));
        prop_assert!((there.exact("success") - back.exact("held")).abs() < SLACK);
        prop_assert!((there.exact("attacker_cost") - back.exact("defender_cost")).abs() < SLACK);
    }
}

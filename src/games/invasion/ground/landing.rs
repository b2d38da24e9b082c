//! What comes before the first round: bombardment, then fire at the landing troops.

use super::super::{
    army::{Aim, Shot},
    units::Unit,
};
use crate::{declare::Setup, mechanic::Dice, source::Problem};

/// Dice that are rolled once.
#[derive(Default)]
pub struct Salvo(Vec<(Shot, u32)>);

impl Salvo {
    /// One unit that blocks stops every attacker that does not ignore the block.
    pub fn bombardment(
        setup: &Setup,
        attackers: &[(Unit, u32)],
        defenders: &[(Unit, u32)],
        aim: &Aim,
    ) -> Result<Salvo, Problem> {
        let is_blocked = || {
            defenders.iter().any(|(unit, _)| unit.flag("blocks_bombardment"))
                && setup.flag("bombardment.blocked_by_pds")
        };
        let fires = |unit: Unit| !is_blocked() || unit.flag("ignores_block");
        Salvo::new(setup, attackers, aim, ["bombard_dice", "bombard_hits_on", " bombarding"], fires)
    }

    pub fn at_landing(setup: &Setup, defenders: &[(Unit, u32)], aim: &Aim) -> Result<Salvo, Problem> {
        let fires = |_: Unit| setup.flag("landing.pds_fire");
        Salvo::new(setup, defenders, aim, ["landing_dice", "landing_hits_on", " firing at the landing"], fires)
    }

    fn new(
        setup: &Setup,
        units: &[(Unit, u32)],
        aim: &Aim,
        [dice, hits_on, doing]: [&str; 3],
        fires: impl Fn(Unit) -> bool,
    ) -> Result<Salvo, Problem> {
        let mut shots = Vec::new();
        for &(unit, count) in units {
            let dice = unit.whole(dice)?;
            if dice > 0 && fires(unit) {
                shots.push((aim.shot(setup, unit, dice, hits_on, doing)?, count));
            }
        }
        Ok(Salvo(shots))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn roll(&self, dice: &mut impl Dice) -> u32 {
        self.0.iter().map(|(shot, count)| shot.roll(*count, dice)).sum()
    }
}

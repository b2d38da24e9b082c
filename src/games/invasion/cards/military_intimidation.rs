//! A Dreadnought overhead makes a rival's planet vote for the player.

use super::{
    super::ledger::{self, Gains, RIVAL_VOTES, VOTES},
    Card, playable, printed,
};
use crate::{
    declare::{MechanicSpec, Refusal, Setup},
    engine::Prepared,
};

pub fn card() -> Card {
    let about = "If the build has a Dreadnought there, the target planet's Influence counts for the player this turn.";
    let spec = MechanicSpec::new("military_intimidation", about, prepare)
        .metrics(ledger::metrics([VOTES, RIVAL_VOTES]))
        .metrics([playable()])
        .typical(["build.dreadnoughts=1"])
        .levers(["target.influence"]);
    (spec, vec![printed("military_intimidation.dreadnoughts", 1, "The Dreadnoughts needed in the planet's system.")])
}

fn prepare(setup: &Setup) -> Result<Prepared, Refusal> {
    let is_playable = setup.build().whole("dreadnoughts") >= setup.whole("military_intimidation.dreadnoughts", &[])?;
    let consulate = if setup.target().flag("consulate") { setup.whole("consulate.influence", &[])? } else { 0 };
    let votes = (setup.target().whole("influence") + consulate) * i64::from(is_playable);
    let story = match is_playable {
        true => format!("The planet's Influence of {votes} changes sides."),
        false => "The player has too few Dreadnoughts there.".into(),
    };
    let gains = Gains::new(setup, &[(VOTES, votes.into()), (RIVAL_VOTES, votes.into())], story)?;
    Ok(Prepared::new(gains.counting(setup.metric("playable"), is_playable)))
}

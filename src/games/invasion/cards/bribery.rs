//! The player buys votes from the bank.

use super::{
    super::ledger::{self, CREDITS, Gains, VOTES},
    Card, assumed,
};
use crate::{
    declare::{Key, Kind, MechanicSpec, Origin, Refusal, Setup},
    engine::Prepared,
    mechanic::{Metric, Sense},
};

pub fn card() -> Card {
    let about = "The player buys just the votes needed to carry a ballot, or none if the credits do not stretch.";
    let spec = MechanicSpec::new("bribery", about, prepare)
        .with(
            [assumed("votes_short", 1_000, 5, "The votes that the player lacks to carry the ballot.").usual(1, 25, 2)],
        )
        .metrics(ledger::metrics([VOTES, CREDITS]))
        .metrics([Metric::rate("carried", Sense::Gain, "The player can pay for the votes needed.")])
        .levers(["with.votes_short", "build.credits"]);
    let price =
        Key::rule("bribery.price", Kind::Whole(0, 100), "1", Origin::Stated, "The credits that one vote costs.");
    (spec, vec![price.usual(1, 3, 1)])
}

fn prepare(setup: &Setup) -> Result<Prepared, Refusal> {
    let (needed, price) = (setup.with().whole("votes_short"), setup.whole("bribery.price", &[])?);
    let is_carried = needed * price <= setup.build().whole("credits");
    let votes = if is_carried { needed } else { 0 };
    let story = format!("The player is {needed} short, and pays {} for {votes} more.", votes * price);
    let gains = Gains::new(setup, &[(VOTES, votes.into()), (CREDITS, (-votes * price).into())], story)?;
    Ok(Prepared::new(gains.counting(setup.metric("carried"), is_carried)))
}

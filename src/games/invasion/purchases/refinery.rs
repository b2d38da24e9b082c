//! `refinery_payback`: when a Refinery has paid for itself.

use super::{
    super::{
        amounts,
        ledger::{self, CREDITS, Gains},
    },
    tenure::{self, Tenure},
};
use crate::{
    declare::{MechanicSpec, Refusal, Setup},
    engine::Prepared,
    mechanic::{Metric, Sense},
};

pub fn spec() -> MechanicSpec {
    MechanicSpec::new("refinery_payback", "Buys a Refinery for the target's planet, and collects its income.", prepare)
        .with(tenure::settings())
        .metrics([
            Metric::mean(
                "payback_turns",
                Sense::Cost,
                "Turns until its income covers its price, if the planet is kept.",
            ),
            Metric::rate("paid_back", Sense::Gain, "It covers its price within the turns left."),
            CREDITS.metric().with_curve(),
        ])
        .metrics(ledger::metrics([]).map(Metric::minor))
        .typical(["target.resources=2"])
        .levers(["with.turns", "with.loss_chance"])
        .assumes("A Refinery first yields in the turn after its purchase. Its higher build limit is given no worth.")
}

fn prepare(setup: &Setup) -> Result<Prepared, Refusal> {
    let (price, purchase) = super::buy(setup, "refinery")?;
    let income = super::income(setup, setup.whole("refinery.resources", &[])?)?;
    let each_turn = Gains::new(setup, &[(CREDITS, income)], format!("The Refinery's income is {income}."))?;
    let [payback_turns, paid_back] = setup.metrics(["payback_turns", "paid_back"]);
    let payback = (amounts::scaled(income) > 0).then(|| (price / income).ceil());
    let purchase = purchase.counting(payback_turns, payback.map_or(0, |turns| amounts::in_parts(turns, 1)));
    let prepared = Prepared::new(Tenure::new(setup, purchase, each_turn, (paid_back, payback)));
    Ok(if payback.is_some() { prepared } else { prepared.omitting([payback_turns]).noting("it yields nothing") })
}

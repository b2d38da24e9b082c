//! A rival pays for each Capital ship, or marks damage for each credit unpaid.

use super::{
    super::{
        ledger::{self, Gains, RIVAL_CREDITS, RIVAL_DAMAGE},
        units::{self, Arm, Unit},
    },
    Card, choice, printed,
};
use crate::{
    declare::{MechanicSpec, Refusal, Setup},
    engine::Prepared,
    formula::Number,
};

pub fn card() -> Card {
    let about = "The target owes a fee for each Capital ship, and takes a damage marker for each credit unpaid.";
    let pays = "When the rival pays what it can: if that is no dearer than the markers, always, or never.";
    let spec = MechanicSpec::new("maintenance_work", about, prepare)
        .with([choice("rival_pays", ["when_cheaper", "always", "never"], pays)])
        .metrics(ledger::metrics([RIVAL_CREDITS, RIVAL_DAMAGE]))
        .typical(["target.dreadnoughts=2", "target.carriers=2"])
        .levers(["target.credits", "with.rival_pays"])
        .assumes("The target's ships are the rival's whole armada.");
    (spec, vec![printed("maintenance_work.fee", 1, "The credits owed for each Capital ship.")])
}

fn prepare(setup: &Setup) -> Result<Prepared, Refusal> {
    let mut ships = Unit::present(setup, &setup.target(), Arm::Ship);
    ships.retain(|(unit, _)| unit.flag("capital"));
    let bill = units::headcount(&ships) * setup.whole("maintenance_work.fee", &[])?;
    let pays = match &*setup.with().text("rival_pays") {
        "when_cheaper" => RIVAL_DAMAGE.price(setup)? >= Number::ONE,
        chosen => chosen == "always",
    };
    let paid = bill.min(setup.target().whole("credits")) * i64::from(pays);
    let story = format!("The rival owes {bill}, pays {paid}, and marks the rest as damage.");
    Ok(Prepared::new(Gains::new(setup, &[(RIVAL_CREDITS, paid.into()), (RIVAL_DAMAGE, (bill - paid).into())], story)?))
}

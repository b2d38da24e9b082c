//! Gather Intel on Location.

use super::intel;
use crate::{
    declare::{MechanicSpec, Origin, Refusal},
    games::intrigue::action::{Action, ActionKind, Order},
};

const NAME: &str = "gather_location_intel";

pub const ACTION: ActionKind = ActionKind {
    name: NAME,
    about: "Spy on a known place that is not a Homeworld. Troops there do not hinder the spy.",
    rules: || intel::action_rules(NAME, "0", Origin::Stated),
    declare,
    prepare: |order| boosted(order, order.with.whole("boost")),
};

fn declare(spec: MechanicSpec) -> MechanicSpec {
    intel::declare(spec, "The spy learns what is at the place, and who owns it.")
        .typical(["build=c2d3i3", "target=starting_house"])
}

pub fn boosted(order: &Order, boost: i64) -> Result<Action, Refusal> {
    if order.target.flag("homeworld") {
        return Err(Refusal::NotLegal("Gather Intel on Location cannot target a Homeworld".into()));
    }
    Ok(intel::gather(order, NAME, boost, |outcome| outcome)?)
}

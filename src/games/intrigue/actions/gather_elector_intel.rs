//! Gather Intel on Elector.

use super::intel;
use crate::{
    declare::{MechanicSpec, Origin, Refusal},
    games::intrigue::action::{Action, ActionKind, Order},
};

const NAME: &str = "gather_elector_intel";

pub const ACTION: ActionKind = ActionKind {
    name: NAME,
    about: "Find where a named Elector lives. Every legion and unit of militia there hinders the spy.",
    rules: || intel::action_rules(NAME, "2 * legions + 2 * militia", Origin::Stated),
    declare,
    prepare: |order| boosted(order, order.with.whole("boost")),
};

fn declare(spec: MechanicSpec) -> MechanicSpec {
    intel::declare(spec, "The spy learns the Elector's place and owner.")
        .typical(["build=c2d3i3", "target=average_elector", "with.boost=2"])
        .levers(["target.legions", "target.militia"])
}

pub fn boosted(order: &Order, boost: i64) -> Result<Action, Refusal> {
    Ok(intel::gather(order, NAME, boost, |outcome| outcome)?)
}

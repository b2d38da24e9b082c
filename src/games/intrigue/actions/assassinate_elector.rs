//! Assassinate Elector.

use super::assassination::{self, Victim};
use crate::{
    declare::{Key, MechanicSpec, Origin},
    games::intrigue::{action::ActionKind, contest},
};

const NAME: &str = "assassinate_elector";
const ABOUT: &str =
    "Kill an Elector whose name and place are known. Every legion and unit of militia there guards them.";

pub const ACTION: ActionKind =
    ActionKind { name: NAME, about: ABOUT, rules, declare, prepare: |order| VICTIM.action(order) };

pub const VICTIM: Victim = Victim {
    action: NAME,
    shelter: |_, terms| Ok(terms),
    talents: |order, terms| Ok(terms.plus("the Elector's own bonus", order.target.whole("elector_bonus"))),
};

fn rules() -> Vec<Key> {
    vec![
        contest::ap_rule(NAME, 4),
        contest::score_rule(NAME, "intrigue + combat"),
        contest::guards_rule(NAME, "1 * legions + 1 * militia", Origin::Stated),
    ]
}

fn declare(spec: MechanicSpec) -> MechanicSpec {
    assassination::declare(spec, &[]).typical(["build=c4d1i3", "target=average_elector"]).levers([
        "target.legions",
        "target.militia",
        "target.elector_bonus",
    ])
}

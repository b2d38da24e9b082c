//! Conceal Troop Movements.

use super::movement::{self, Move};
use crate::{
    declare::{Key, Kind, MechanicSpec, Origin, Refusal, Role},
    games::intrigue::{
        action::{Action, ActionKind, Order},
        contest, settings,
    },
};

const ABOUT: &str = "Buy Stealth for every legion that moves, against a target who is watching. \
                     It also keeps the move out of Court Gossip.";

pub const ACTION: ActionKind = ActionKind { name: "conceal_troops", about: ABOUT, rules, declare, prepare };

fn rules() -> Vec<Key> {
    let cost = |key, formula, meaning| {
        Key::rule(key, contest::AP, formula, Origin::Stated, meaning).over(["legions", "bonus"])
    };
    vec![
        cost("conceal_troops.ap", "1 + legions * bonus", "The cost as the examples work it out."),
        cost("conceal_troops.ap_by_rule", "legions + bonus", "The cost as the rule's sentence gives it."),
        Key::rule(
            "conceal_troops.pricing",
            Kind::choice(["examples", "rule"]),
            "examples",
            Origin::Reading,
            "Whether `conceal_troops.ap` or `conceal_troops.ap_by_rule` is paid.",
        ),
    ]
}

fn declare(spec: MechanicSpec) -> MechanicSpec {
    let bonus = settings::count("bonus", 1, "The Stealth bought. At 0 the action is not used, and costs nothing.");
    movement::declare_cover(spec, "The watcher sees no legion.", vec![bonus.usual(0, 4, 1).role(Role::Investment)])
        .levers(["with.bonus", "with.kaitain", "build.intrigue", "target.intrigue", "target.monitor_boost"])
}

fn prepare(order: &Order) -> Result<Action, Refusal> {
    let with = &order.with;
    let (legions, conceal, kaitain) = (with.whole("legions"), with.whole("bonus"), with.flag("kaitain"));
    Move { legions, conceal, hidden: 0, destinations: 0, kaitain }.action(order, |seen| seen.legions_seen == 0)
}

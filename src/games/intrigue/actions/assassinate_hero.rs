//! Assassinate Hero.

use super::assassination::{self, Victim};
use crate::{
    declare::{Key, MechanicSpec, Origin, Refusal},
    games::intrigue::{
        action::{Action, ActionKind, Order},
        contest::{self, Terms, points_rule},
        outcome::{Attempt, Event, Outcome},
    },
    source::Problem,
};

const NAME: &str = "assassinate_hero";
const ABOUT: &str =
    "Kill a hero whose name and place are known. Intrigue and Combat decide it, and AP cannot boost it.";

pub const ACTION: ActionKind = ActionKind { name: NAME, about: ABOUT, rules, declare, prepare };
pub const VICTIM: Victim = Victim { action: NAME, shelter, talents };
pub const GONE: &str = "The hero has left, and the assassin withdraws.";

fn rules() -> Vec<Key> {
    vec![
        contest::ap_rule(NAME, 2),
        contest::score_rule(NAME, "intrigue + combat"),
        contest::guards_rule(NAME, "min(legions, 1)", Origin::Stated),
        points_rule("assassinate_hero.homeworld", 1, "The defender's bonus for a hero on the Homeworld."),
        points_rule("assassinate_hero.warmaster", 1, "The defender's bonus for a Warmaster."),
        points_rule("assassinate_hero.mentat", 1, "The defender's bonus for a Mentat."),
        points_rule("assassinate_hero.reverend_mother", 1, "The defender's bonus for a Reverend Mother."),
    ]
}

fn declare(spec: MechanicSpec) -> MechanicSpec {
    assassination::declare(spec, &[Event::HeroGone])
        .typical(["build=c3d2i3", "target=starting_house", "target.legions=1"])
        .levers(["target.legions", "target.homeworld"])
}

fn prepare(order: &Order) -> Result<Action, Refusal> {
    let mut action = VICTIM.action(order)?;
    if order.target.flag("hero_left") {
        let gone = vec![(1.0, Outcome::new(GONE, &[Event::HeroGone]))];
        action.attempts[0] = Attempt::new(contest::LUCK, gone, action.attempts[0].scores);
    }
    Ok(action)
}

fn shelter(order: &Order, terms: Terms) -> Result<Terms, Problem> {
    terms.plus_if(order.setup, order.target.flag("homeworld"), "Homeworld", "assassinate_hero.homeworld")
}

fn talents(order: &Order, terms: Terms) -> Result<Terms, Problem> {
    let traits = order.target.texts("hero");
    let is = |name: &str| traits.iter().any(|known| known == name);
    let master = is("master_of_assassins");
    terms
        .plus_if(order.setup, master || is("warmaster"), "Warmaster", "assassinate_hero.warmaster")?
        .plus_if(order.setup, master || is("mentat"), "Mentat", "assassinate_hero.mentat")?
        .plus_if(order.setup, is("reverend_mother"), "Reverend Mother", "assassinate_hero.reverend_mother")
}

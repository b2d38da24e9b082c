//! The ten actions, one to a file, and the three tables that they share.

pub mod assassinate_elector;
pub mod assassinate_hero;
pub mod assassination;
mod conceal_troops;
pub mod find_asset;
mod find_employer;
pub mod gather_elector_intel;
pub mod gather_location_intel;
pub mod gather_player_intel;
mod hide_destination;
mod intel;
mod monitor_troops;
mod movement;

use super::action::ActionKind;
use crate::declare::Key;

/// In the chapter's order.
pub const ALL: [ActionKind; 10] = [
    monitor_troops::ACTION,
    conceal_troops::ACTION,
    hide_destination::ACTION,
    gather_location_intel::ACTION,
    gather_elector_intel::ACTION,
    gather_player_intel::ACTION,
    assassinate_hero::ACTION,
    assassinate_elector::ACTION,
    find_employer::ACTION,
    find_asset::ACTION,
];

/// `name` comes from a choice among the actions.
pub fn named(name: &str) -> ActionKind {
    ALL.into_iter().find(|kind| kind.name == name).expect("one of the ten actions")
}

pub fn rules() -> Vec<Key> {
    ALL.iter().flat_map(|action| (action.rules)()).chain(intel::rules()).chain(assassination::rules()).collect()
}

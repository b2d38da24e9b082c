//! The 17 cards. Each is measured as the difference from not playing it. The build is the player
//! and the target a rival, except where a card protects a planet: that planet is the target.

mod asylum_of_varnum;
mod bribery;
mod bureaucracy;
mod cheap_improvements;
mod economic_subsidies;
mod inspired_workers;
mod kamikaze_pilots;
mod maintenance_work;
mod military_intimidation;
mod minor_rebellion;
mod misdirection;
mod successor_chosen;
mod technology_auction;
mod thievery;
mod trade_injunctions;

use super::amounts::MOST;
use crate::{
    declare::{Key, Kind, MechanicSpec, Origin},
    mechanic::{Metric, Sense},
};

/// A card's mechanic, and its own rule keys.
type Card = (MechanicSpec, Vec<Key>);

/// The most action cards that a player draws in one phase.
const MOST_DRAWN: usize = 4;

/// In the rulebook's order.
pub fn all() -> Vec<Card> {
    let cards = [
        asylum_of_varnum::card,
        successor_chosen::card,
        economic_subsidies::card,
        trade_injunctions::card,
        technology_auction::card,
        bribery::card,
        minor_rebellion::card,
        military_intimidation::card,
        inspired_workers::card,
        kamikaze_pilots::card,
        bureaucracy::card,
        misdirection::card,
        thievery::card,
        maintenance_work::card,
    ];
    cards.into_iter().map(|card| card()).chain(cheap_improvements::cards()).collect()
}

/// What a player has, on either side.
pub fn settings() -> Vec<Key> {
    vec![
        assumed("credits", MOST, 20, "The credits that this player has.").usual(0, 30, 5),
        assumed("votes", 1_000, 8, "This player's Influence in all, which is that many votes.").usual(0, 16, 2),
        assumed("action_cards", 100, 3, "The action cards in this player's hand.").usual(0, 7, 1),
        assumed("trade_agreements", 100, 2, "The trade agreements that this player has.").usual(0, 4, 1),
    ]
}

pub fn rules() -> Vec<Key> {
    let meaning = "The action cards that each player draws in a turn.";
    let kind = Kind::Whole(1, MOST_DRAWN as i64);
    vec![Key::rule("action_cards.drawn", kind, "1", Origin::Assumed, meaning).usual(1, 3, 1)]
}

/// A whole-number setting whose default is a guess at an ordinary game.
fn assumed(name: &str, most: i64, default: i64, meaning: &str) -> Key {
    Key::setting(name, Kind::Whole(0, most), meaning).default(default).assumed()
}

/// A player's choice. The first option is the default.
fn choice<const N: usize>(name: &str, options: [&str; N], meaning: &str) -> Key {
    Key::setting(name, Kind::choice(options), meaning).default(options[0]).assumed()
}

/// A number that is printed on a card.
fn printed(name: &str, default: i64, meaning: &str) -> Key {
    let key = Key::rule(name, Kind::Whole(0, 100), &default.to_string(), Origin::Stated, meaning);
    key.usual(0, 2 * default + 1, 1)
}

fn playable() -> Metric {
    Metric::rate("playable", Sense::Neutral, "The card's condition is met. Where it is not, nothing happens.").minor()
}

//! House rules for Twilight Imperium's first edition: improvements, hit absorption and 17 cards.

mod amounts;
mod army;
mod battle;
mod cards;
mod comparison;
mod ground;
mod ledger;
mod planet;
mod purchases;
mod space;
mod units;

use crate::declare::{Game, Side};

pub fn game() -> Game {
    let side =
        |side: Side| [units::settings(side), army::settings(side), space::settings(), cards::settings()].concat();
    let (cards, card_rules): (Vec<_>, Vec<_>) = cards::all().into_iter().unzip();
    let battle_rules = [units::rules(), army::rules(), planet::rules(), ground::rules(), space::rules()];
    Game {
        name: "invasion".into(),
        about: "House rules for the first edition of Twilight Imperium: three planetary improvements, hit absorption \
                and 17 cards. The text leaves out the base game, so every unit's values are assumed."
            .into(),
        build: side(Side::Build),
        target: [side(Side::Target), planet::settings(), ground::settings()].concat(),
        rules: [battle_rules.concat(), purchases::rules(), cards::rules(), card_rules.concat(), ledger::rules()]
            .concat(),
        mechanics: [vec![ground::spec(), space::spec()], purchases::specs(), cards].concat(),
        examples: include_str!("../../../scenarios/examples/invasion.toml").into(),
        starter: include_str!("starter.toml").into(),
        grow: Some(units::grow),
        ..Game::default()
    }
}

//! House rules for Twilight Imperium's first edition: improvements, hit absorption and 17 cards.

mod amounts;
mod army;
mod ground;
mod planet;
mod units;

use crate::declare::{Game, Side};

pub fn game() -> Game {
    let side = |side: Side| [units::settings(side), army::settings(side)].concat();
    Game {
        name: "invasion".into(),
        about: "House rules for the first edition of Twilight Imperium: three planetary improvements, hit absorption \
                and 17 cards. The text leaves out the base game, so every unit's values are assumed."
            .into(),
        build: side(Side::Build),
        target: [side(Side::Target), planet::settings(), ground::settings()].concat(),
        rules: [units::rules(), army::rules(), planet::rules(), ground::rules()].concat(),
        mechanics: vec![ground::spec()],
        grow: Some(units::grow),
        ..Game::default()
    }
}

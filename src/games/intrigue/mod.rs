//! The Intrigue chapter: contests of Stealth Scores that use no dice, paid for in action points.

mod action;
mod actions;
mod conflicts;
mod contest;
mod house;
mod outcome;
mod presets;
mod settings;

use crate::declare::Game;

pub fn game() -> Game {
    let mechanics: Vec<_> = actions::ALL.iter().map(action::ActionKind::spec).collect();
    Game {
        name: "intrigue".into(),
        about: "Houses spend action points (AP) to spy, hide and kill. A contest compares two Stealth Scores \
                and uses no dice, so chance lies in what a player does not know."
            .into(),
        build: settings::build(),
        target: settings::target(),
        rules: [house::rules(), contest::rules(), actions::rules()].concat(),
        mechanics,
        conflicts: conflicts::all(),
        presets: presets::text(),
        label: Some(house::label),
        ..Game::default()
    }
}

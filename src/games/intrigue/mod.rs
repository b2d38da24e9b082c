//! The Intrigue chapter: contests of Stealth Scores that use no dice, paid for in action points.

mod action;
mod actions;
mod brokering;
mod conflicts;
mod contest;
mod house;
mod outcome;
mod plot;
mod presets;
mod round;
mod settings;

use crate::declare::Game;

pub fn game() -> Game {
    let actions = actions::ALL.iter().map(action::ActionKind::spec);
    Game {
        name: "intrigue".into(),
        about: "Houses spend action points (AP) to spy, hide and kill. A contest compares two Stealth Scores \
                and uses no dice, so chance lies in what a player does not know."
            .into(),
        build: settings::build(),
        target: settings::target(),
        rules: [house::rules(), contest::rules(), actions::rules(), plot::rules()].concat(),
        mechanics: actions.chain([round::spec(), plot::spec(), brokering::spec()]).collect(),
        conflicts: conflicts::all(),
        presets: presets::text(),
        examples: include_str!("../../../scenarios/examples/intrigue.toml").into(),
        starter: include_str!("starter.toml").into(),
        label: Some(house::label),
        ..Game::default()
    }
}

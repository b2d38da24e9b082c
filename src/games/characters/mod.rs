//! The Characters chapter of a forum game of space empires: classes, operations, prisoners and Rulers.

mod career;
mod character;
mod class;
mod conversion;
mod label;
mod operations;

pub use operations::ExtraOperation;

use crate::declare::{Game, Key, Kind, Role};
use operations::Operation;

pub fn game() -> Game {
    extended(&[])
}

/// The game with further operations, to which both Masters apply.
pub fn extended(extra: &[ExtraOperation]) -> Game {
    let operations = Operation::all(extra);
    let mut mechanics: Vec<_> = operations.iter().map(|operation| operation.spec(&operations)).collect();
    mechanics.extend([conversion::spec(), career::spec(&operations)]);
    Game {
        name: "characters".into(),
        about: "Spies, Saboteurs, Masters, prisoners and Rulers in a forum game of space empires.".into(),
        build: build_settings(),
        target: target_settings(),
        rules: class::rules().chain(operations::rules(&operations)).chain(conversion::rules()).collect(),
        mechanics,
        label: Some(label::label),
        ..Game::default()
    }
}

fn build_settings() -> Vec<Key> {
    let master = Kind::Table(character::settings(Role::Investment));
    let mut settings = character::settings(Role::Investment);
    settings.extend([
        Key::setting("backed_by", master, "The empire's Intelligence Master: a character, or a build's name."),
        Key::setting("taken_alive", Kind::Flag, "`false` turns every capture into a death.").default(true),
    ]);
    settings
}

fn target_settings() -> Vec<Key> {
    let master = Kind::Table(character::settings(Role::Defence));
    vec![Key::setting("guarded_by", master, "The target's Security Master: a character, or a build's name.")]
}

//! The intrigue game.

use crate::declare::Game;

pub fn game() -> Game {
    Game { name: "intrigue".into(), ..Game::default() }
}

//! The invasion game.

use crate::declare::Game;

pub fn game() -> Game {
    Game { name: "invasion".into(), ..Game::default() }
}

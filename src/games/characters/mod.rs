//! The characters game.

use crate::declare::Game;

pub fn game() -> Game {
    Game { name: "characters".into(), ..Game::default() }
}

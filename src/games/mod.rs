//! The games. Each declares its settings, rules and mechanics, and never sees a generator.

mod characters;
pub mod custom;
mod intrigue;
mod invasion;

use crate::{
    declare::Game,
    source::{Node, Problem, Problems, names},
};
use std::path::Path;

type Declare = fn() -> Game;

pub const BUILT_IN: [(&str, Declare); 3] =
    [("characters", characters::game), ("intrigue", intrigue::game), ("invasion", invasion::game)];

/// A built-in game by name, or a game file by its path from `folder`.
pub fn load(name: &Node, folder: &Path) -> Result<Game, Problems> {
    let text = name.text()?;
    if let Some((_, game)) = BUILT_IN.iter().find(|(known, _)| names::same(known, text)) {
        return Ok(game());
    }
    let path = folder.join(text);
    if path.is_file() || text.contains(['.', '/', '\\']) {
        return custom::load(&path, &name.place);
    }
    Err(Problem::unknown("game", text, BUILT_IN.map(|(name, _)| name)).or_at(&name.place).into())
}

/// The built-in game that has this mechanic.
pub fn with_mechanic(mechanic: &str) -> Result<Game, Problem> {
    let mut known = Vec::new();
    for game in BUILT_IN.iter().map(|(_, game)| game()) {
        if game.mechanic(mechanic).is_ok() {
            return Ok(game);
        }
        known.extend(game.mechanics.into_iter().map(|mechanic| mechanic.name));
    }
    Err(Problem::unknown("mechanic", mechanic, known.iter().map(|name| &**name)))
}

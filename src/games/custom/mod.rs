//! Games that designers describe in a file.

mod question;

pub use question::of_dice;

use crate::{
    declare::Game,
    source::{Place, Problem, Problems},
};
use std::path::Path;

/// `named_at` is where the file was asked for.
pub fn load(path: &Path, named_at: &Place) -> Result<Game, Problems> {
    Err(Problem::at(named_at, format!("cannot read the game file {}", path.display())).into())
}

/// Whether a file in a folder of scenarios is a game file, and so not to be run.
pub fn is_game_file(_path: &Path) -> bool {
    false
}

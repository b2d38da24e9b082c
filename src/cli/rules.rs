//! `steelyard rules`.

use super::{Failure, files, output};
use crate::{
    report::{Format, rules::Listing},
    source::Problem,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// characters, intrigue, invasion, or a game file
    #[arg(required_unless_present = "file")]
    game: Option<String>,
    /// List only what has this in its name, such as bomb_fleet
    word: Option<String>,
    /// A game file of your own, in place of GAME
    #[arg(long = "game", value_name = "FILE", conflicts_with = "word")]
    file: Option<String>,
    /// How to print the list
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let mut given = [&arguments.file, &arguments.game, &arguments.word].into_iter().flatten().map(String::as_str);
    let (game, word) = (files::game(given.next().unwrap_or_default())?, given.next().unwrap_or_default());
    let listing = Listing::new(&game, word);
    if listing.is_empty() {
        let known =
            game.mechanics.iter().map(|mechanic| &*mechanic.name).chain(game.rules.iter().map(|rule| &*rule.name));
        return Err(Problem::unknown("mechanic or key", word, known).into());
    }
    output::print(arguments.format, || listing.document(), || listing.data())
}

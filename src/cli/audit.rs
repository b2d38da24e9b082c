//! `steelyard audit`.

use super::{
    Failure, files,
    flags::{self, Flags},
    output,
};
use crate::{
    analysis::audit::{self, Audit},
    declare::{Game, MechanicSpec},
    games, report,
    scenario::Scenario,
    source::Problem,
    study::Engine,
};
use std::path::Path;

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in game, a game file, or a scenario file
    #[arg(value_name = "GAME|FILE")]
    subject: String,
    /// Show every finding in full, and not only a page of them
    #[arg(long)]
    all: bool,
    /// Look only at these mechanics, with commas between them
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    mechanic: Vec<String>,
    #[command(flatten)]
    flags: Flags,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let options = arguments.flags.options()?;
    if options.engine != Engine::Both || options.precision.is_some() {
        let problem = Problem::new("audit takes neither --engine nor --precision");
        return Err(problem.help("it solves what it can, and --trials sets the trials of the rest").into());
    }
    let path = Path::new(&arguments.subject);
    let is_scenario = path.is_file() && !games::custom::is_game_file(path);
    let audit = if is_scenario { arguments.of_scenario(path)? } else { arguments.of_game()? };
    let document = || report::analysis::audit::titled(&audit, arguments.all);
    output::print(arguments.flags.format, document, || report::analysis::audit::data(&audit))
}

impl Arguments {
    fn of_game(&self) -> Result<Audit, Failure> {
        let (game, overrides) = (files::game(&self.subject)?, self.flags.overrides()?);
        if let Some(mechanic) = game.mechanics.first() {
            flags::check_set(&overrides, &[Scenario::question(game.clone(), &mechanic.name, &[], &overrides)?])?;
        }
        Ok(match self.chosen(&game)? {
            Some(mechanics) => audit::of_mechanics(&game, &mechanics, &overrides)?,
            None => audit::of_game(&game, &overrides)?,
        })
    }

    fn of_scenario(&self, path: &Path) -> Result<Audit, Failure> {
        let scenario = files::load(&[path.into()], &self.flags)?.remove(0);
        let mechanics = self.chosen(&scenario.game)?.unwrap_or_else(|| audit::mechanics_of(&scenario));
        Ok(audit::of_scenario(&scenario, &mechanics, &self.flags.overrides()?)?)
    }

    /// The mechanics that `--mechanic` names, in the game's order.
    fn chosen<'a>(&self, game: &'a Game) -> Result<Option<Vec<&'a MechanicSpec>>, Problem> {
        let named = self.mechanic.iter().map(|name| Ok(&game.mechanic(name)?.name));
        let named = named.collect::<Result<Vec<_>, Problem>>()?;
        let chosen = game.mechanics.iter().filter(|mechanic| named.contains(&&mechanic.name));
        Ok((!named.is_empty()).then(|| chosen.collect()))
    }
}

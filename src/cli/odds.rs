//! `steelyard odds`.

use super::{
    Failure, files,
    flags::{self, Flags},
    output, run,
};
use crate::{games, report::results, scenario::Scenario};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    question: Question,
    #[command(flatten)]
    flags: Flags,
}

/// One experiment, typed on the command line.
#[derive(clap::Args)]
pub struct Question {
    /// A mechanic, several with commas between them, or dice such as 4d6kh3
    pub mechanic: String,
    /// Settings such as build.saboteur=6; a range (1..10) or a list (2,4,8) is swept
    #[arg(value_name = "KEY=VALUE")]
    pub settings: Vec<String>,
    /// A game file of your own
    #[arg(long, value_name = "FILE")]
    pub game: Option<String>,
}

impl Question {
    pub fn scenario(&self, flags: &Flags) -> Result<Scenario, Failure> {
        let (game, mechanics) = match (&self.game, games::custom::of_dice(&self.mechanic)) {
            (Some(name), _) => (files::game(name)?, self.mechanic.clone()),
            (None, Some(game)) => game.map(|game| (game.clone(), game.mechanics[0].name.clone()))?,
            (None, None) => {
                (games::with_mechanic(self.mechanic.split(',').next().unwrap_or_default())?, self.mechanic.clone())
            }
        };
        let overrides = flags.overrides()?;
        let scenario = Scenario::question(game, &mechanics, &self.settings, &overrides)?;
        flags::check_set(&overrides, std::slice::from_ref(&scenario))?;
        Ok(scenario)
    }
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let flags = &arguments.flags;
    let studies = run::study(vec![arguments.question.scenario(flags)?], flags)?;
    output::print(flags.format, || results::question(&studies[0]), || results::data(&studies))
}

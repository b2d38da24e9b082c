//! `steelyard explain`.

use super::{Failure, files, flags::Flags, odds::Question, output};
use crate::{
    analysis::explain::{self, Explanation},
    report::{
        analysis::explain::{data, document},
        text,
    },
    scenario::{self, Plan},
};

/// The most trials behind the figures, unless a flag asks for more.
const FEW_TRIALS: u64 = 20_000;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    question: Question,
    /// Which trial to tell, counted from 1
    #[arg(long, value_name = "N", default_value = "1", value_parser = scenario::parse_trials)]
    trial: u64,
    /// Tell all of a long trial
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    flags: Flags,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let flags = &arguments.flags;
    let mut scenario = arguments.question.scenario(flags)?;
    scenario.trials = flags.trials.unwrap_or(FEW_TRIALS);
    explain::check_one_cell(&Plan::allowing_illegal(scenario.clone())?)?;
    let replay = arguments.replay(scenario.seed);
    let study = files::study(vec![scenario], &crate::analysis::check::thrifty(&flags.options()?))?.remove(0);
    let explanation = Explanation::of(study, arguments.trial)?;
    output::print(flags.format, || document(&explanation, &replay, arguments.all), || data(&explanation))
}

impl Arguments {
    /// The command that tells the same trial again.
    fn replay(&self, seed: u64) -> String {
        let Question { mechanic, settings, game } = &self.question;
        let mut words: Vec<String> = ["steelyard", "explain", mechanic].map(String::from).into();
        words.extend(settings.iter().cloned());
        let given = game
            .iter()
            .map(|game| ("--game", game.clone()))
            .chain(self.flags.set.iter().map(|set| ("--set", set.clone())));
        let luck = [("--seed", seed.to_string()), ("--trial", self.trial.to_string())];
        words.extend(given.chain(luck).flat_map(|(flag, value)| [flag.to_owned(), value]));
        text::command_line(words)
    }
}

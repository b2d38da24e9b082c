//! The library's public types. They wrap the inner ones, which stay free to change.

mod game;
mod results;

pub use game::{Declaration, Game, Refusal, Setup};
pub use results::{Cell, Results};

use crate::{
    limits,
    scenario::{self, Overrides, Plan},
    source::{Problem, Problems, Source, names},
    study::{Engine, Options, Study},
};
use std::path::Path;

/// A scenario, read and checked.
#[derive(Clone)]
pub struct Scenario {
    inner: scenario::Scenario,
    overrides: Overrides,
}

impl Scenario {
    /// Reads a scenario file.
    pub fn load(path: impl AsRef<Path>) -> Result<Scenario, Problems> {
        scenario::Scenario::from_path(path.as_ref(), &Overrides::default()).map(Scenario::new)
    }

    /// Reads a scenario's text. `name` stands for its path, in messages and for the files that it names.
    pub fn parse(name: &str, text: &str) -> Result<Scenario, Problems> {
        scenario::Scenario::from_source(&Source::new(name, text), None, &Overrides::default()).map(Scenario::new)
    }

    /// Reads the text of a scenario for a game that the program has built. It needs no `game` key.
    pub fn parse_for(game: &Game, name: &str, text: &str) -> Result<Scenario, Problems> {
        scenario::Scenario::from_source(&Source::new(name, text), Some(game.0.clone()), &Overrides::default())
            .map(Scenario::new)
    }

    fn new(inner: scenario::Scenario) -> Scenario {
        Scenario { inner, overrides: Overrides::default() }
    }

    /// Plays this many trials in every cell, whatever the file says.
    #[must_use]
    pub fn with_trials(mut self, trials: u64) -> Scenario {
        self.overrides.trials = Some(trials);
        self
    }

    /// Uses this seed, whatever the file says.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Scenario {
        self.overrides.seed = Some(seed);
        self
    }

    /// Samples and solves every cell, on rayon's current thread pool.
    pub fn run(&self) -> Result<Results, Problems> {
        if self.overrides.trials.is_some_and(|trials| !(1..=limits::TRIALS).contains(&trials)) {
            return Err(Problem::new(format!("the limit on trials is 1 to {}", names::grouped(limits::TRIALS))).into());
        }
        let mut scenario = self.inner.clone();
        scenario.apply(&self.overrides);
        let plan = Plan::new(scenario)?;
        let mut warnings = plan.warnings.clone();
        let study = Study::run(plan, &Options::new(Engine::Both), &|_| {})?;
        warnings.append(study.warnings.clone());
        Ok(Results { study, warnings })
    }
}

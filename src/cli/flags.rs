//! The flags of every command that plays trials.

use super::Failure;
use crate::{
    engine::VectorWidth,
    formula::{self, Number},
    limits,
    report::Format,
    scenario::{self, Overrides, Scenario},
    source::{Node, Place, Problem, Problems, names},
    study::{Engine, Options},
};
use clap::ValueEnum;

/// Names the vector instructions to use, for tests and benchmarks. No figure depends on it.
const VECTORS: &str = "STEELYARD_VECTORS";
/// `direct` plays every cell with the direct sampler, for tests and benchmarks.
const SAMPLER: &str = "STEELYARD_SAMPLER";

#[derive(clap::Args, Clone)]
pub struct Flags {
    /// Trials for each cell, such as 100000, 10M or 1e7 [default: the file's, or 1M]
    #[arg(long, value_name = "N", value_parser = scenario::parse_trials)]
    pub trials: Option<u64>,
    /// The same seed gives the same figures [default: the file's, or 1]
    #[arg(long, value_name = "N", value_parser = scenario::parse_seed)]
    pub seed: Option<u64>,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// Change a rule key or a parameter, as in operations.success_cap=90%
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Whether to sample, to solve, or both
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub engine: Engine,
    /// How to print the results
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
    /// Play each cell until its intervals are this narrow, as in 0.1%; --trials is then the most
    #[arg(long, value_name = "WIDTH", value_parser = parse_precision)]
    precision: Option<Number>,
}

fn parse_threads(text: &str) -> Result<usize, String> {
    let threads = text.parse().ok().filter(|threads| (1..=limits::THREADS).contains(threads));
    threads.ok_or_else(|| format!("the limit on threads is 1 to {}", limits::THREADS))
}

fn parse_precision(text: &str) -> Result<Number, String> {
    match formula::constant(&Node::text_at(text, &Place::of_text("--precision", text))) {
        Ok(width) if width >= Number::ONE => {
            Err(format!("a width is below 100%; did you mean {}%?", text.trim_end_matches('%')))
        }
        Ok(width) if width >= Number::fraction(1, 100_000) => Ok(width),
        Ok(_) => Err("the limit on precision is 0.001%".into()),
        Err(_) => Err("expected a width such as 0.1%".into()),
    }
}

impl Flags {
    /// Starts the threads, and gives what the flags lay over every scenario.
    pub fn overrides(&self) -> Result<Overrides, Failure> {
        if let Some(threads) = self.threads {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
            // A second call finds the pool running, which is the only error with no cause behind it.
            if let Some(error) = pool.err().filter(|error| std::error::Error::source(error).is_some()) {
                return Err(Failure::Machine(format!("cannot start {threads} threads: {error}")));
            }
        }
        let mut problems = Problems::default();
        let mut set: Vec<_> =
            self.set.iter().filter_map(|argument| problems.keep(scenario::assignment(argument))).collect();
        for entry in &mut set {
            entry.key = entry.key.strip_prefix("rules.").unwrap_or(&entry.key).to_owned();
        }
        problems.keep(Node::table_at(set.clone(), &Place::of_text("--set", "")).entries());
        Ok(problems.or(Overrides { trials: self.trials, seed: self.seed, set })?)
    }

    pub fn options(&self) -> Result<Options, Problem> {
        if self.precision.is_some() && self.engine == Engine::Exact {
            return Err(Problem::new("--precision needs trials, and --engine exact plays none"));
        }
        let mut options = Options {
            precision: self.precision.map(Number::to_f64),
            most_trials: self.trials,
            ..Options::new(self.engine)
        };
        if let Ok(name) = std::env::var(VECTORS) {
            let offered = VectorWidth::offered();
            let unknown = || {
                Problem::new(format!(
                    "{VECTORS} is `{name}`, and this CPU offers {}",
                    names::listed(offered.iter().map(|width| width.name), "and")
                ))
            };
            options.width = *offered.iter().find(|width| width.name == name).ok_or_else(unknown)?;
        }
        options.direct = match std::env::var(SAMPLER) {
            Ok(name) if name != "direct" => {
                return Err(Problem::new(format!("{SAMPLER} is `{name}`, and can only be `direct`")));
            }
            name => name.is_ok(),
        };
        Ok(options)
    }

    /// The flags that decide the figures, as they would be typed again.
    pub fn reproducing(&self) -> Vec<String> {
        let engine = self.engine.to_possible_value().filter(|_| self.engine != Engine::default());
        let single = [
            ("--trials", self.trials.map(|trials| trials.to_string())),
            ("--seed", self.seed.map(|seed| seed.to_string())),
            ("--engine", engine.map(|engine| engine.get_name().to_owned())),
            ("--precision", self.precision.map(Number::percent)),
        ];
        let all = single.into_iter().chain(self.set.iter().map(|set| ("--set", Some(set.clone()))));
        all.filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten().collect()
    }
}

/// Refuses a `--set` that none of the scenarios has a key for.
pub fn check_set(overrides: &Overrides, scenarios: &[Scenario]) -> Result<(), Problems> {
    let mut problems = Problems::default();
    for entry in overrides.set.iter().filter(|entry| !scenarios.iter().any(|scenario| scenario.has_key(&entry.key))) {
        let mut known = Vec::new();
        for scenario in scenarios {
            known.extend(scenario.game.rules.iter().map(|rule| rule.name.clone()));
            known.extend(scenario.parameters.iter().map(|parameter| format!("parameters.{}", parameter.key)));
        }
        problems.push(Problem::unknown("rule key", &entry.key, known.iter().map(|key| &**key)).or_at(&entry.place));
    }
    problems.or(())
}

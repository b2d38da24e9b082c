//! From the paths on the command line to scenarios, plans and studies.

use super::{
    Failure, diagnostics,
    flags::{self, Flags},
    progress::Progress,
};
use crate::{
    declare::Game,
    games,
    scenario::{Plan, Scenario},
    source::{Node, Place, Problem, Problems},
    study::{Options, Study},
};
use std::path::{Path, PathBuf};

/// The files named, with a folder standing for the `.toml` files directly in it. Game files there
/// are passed over.
pub fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Problems> {
    let (mut files, mut problems) = (Vec::new(), Problems::default());
    for path in paths {
        if path.is_dir() {
            files.extend(problems.keep(scenarios_in(path)).unwrap_or_default());
        } else {
            files.push(path.clone());
        }
    }
    let mut seen = std::collections::BTreeSet::new();
    files.retain(|file| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone())));
    problems.or(files)
}

fn scenarios_in(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let listing =
        folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>, _>>());
    let mut files =
        listing.map_err(|error| Problem::new(format!("cannot read the folder {}: {error}", folder.display())))?;
    let is_hidden = |file: &Path| file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let is_toml = |file: &Path| file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    files.retain(|file| is_toml(file) && !is_hidden(file) && !file.is_dir() && !games::custom::is_game_file(file));
    files.sort();
    if files.is_empty() {
        return Err(Problem::new(format!("the folder {} has no scenario file ending in .toml", folder.display())));
    }
    Ok(files)
}

/// Loads every file, with the mistakes of all of them together.
pub fn load(paths: &[PathBuf], flags: &Flags) -> Result<Vec<Scenario>, Failure> {
    let (overrides, mut problems) = (flags.overrides()?, Problems::default());
    let scenarios: Vec<_> =
        expand(paths)?.iter().filter_map(|file| problems.keep(Scenario::from_path(file, &overrides))).collect();
    let scenarios = problems.or(scenarios)?;
    flags::check_set(&overrides, &scenarios)?;
    Ok(scenarios)
}

/// A built-in game by name, or a game file by its path.
pub fn game(name: &str) -> Result<Game, Problems> {
    games::load(&Node::text_at(name, &Place::of_text("command line", name)), Path::new(""))
}

/// Prepares every cell of every scenario, and prints the warnings.
pub fn plan(scenarios: Vec<Scenario>) -> Result<Vec<Plan>, Problems> {
    let mut problems = Problems::default();
    for (index, scenario) in scenarios.iter().enumerate() {
        if let Some(other) = scenarios[..index].iter().find(|other| other.name == scenario.name) {
            let (first, second) = (&other.place.source.name, &scenario.place.source.name);
            let problem = Problem::new(format!("{first} and {second} would both be the scenario `{}`", scenario.name));
            problems.push(problem.help("rename one, or run them apart"));
        }
    }
    let plans: Vec<_> = scenarios.into_iter().filter_map(|scenario| problems.keep(Plan::new(scenario))).collect();
    let plans = problems.or(plans)?;
    plans.iter().for_each(|plan| diagnostics::warnings(&plan.warnings));
    Ok(plans)
}

/// Plans and runs the scenarios under one progress bar, and prints the warnings.
pub fn study(scenarios: Vec<Scenario>, options: &Options) -> Result<Vec<Study>, Problems> {
    let plans = plan(scenarios)?;
    let progress = Progress::new(plans.iter().map(Study::work).sum());
    let run = |plan| Study::run(plan, options, &|trials| progress.advance(trials));
    let studies: Vec<Study> = plans.into_iter().map(run).collect::<Result<_, _>>()?;
    drop(progress);
    studies.iter().for_each(|study| diagnostics::warnings(&study.warnings));
    Ok(studies)
}

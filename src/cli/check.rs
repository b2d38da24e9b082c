//! `steelyard check`.

use super::{
    Failure, diagnostics, files,
    flags::{self, Flags},
    output,
    progress::Progress,
    watch::{Round, Watch},
};
use crate::{
    analysis::check::{self, Check},
    games,
    report::analysis,
    scenario::{Plan, Scenario},
    source::{Problem, Problems, Source, names},
    study::Study,
};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// Scenario files or folders of them, or a game for its rulebook's worked examples
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    watch: Watch,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    arguments.watch.run(&arguments.files, &arguments.flags, |round| judge(arguments, round))
}

fn judge(arguments: &Arguments, round: &mut Round) -> Result<(), Failure> {
    let flags = &arguments.flags;
    let scenarios = match arguments.files.iter().find(|path| is_game(path)) {
        Some(game) if arguments.files.len() == 1 => vec![examples_of(game, flags)?],
        Some(game) => return Err(Problem::new(format!("{} is a game, so check it by itself", game.display())).into()),
        None => round.load(&arguments.files, flags)?,
    };
    if scenarios.iter().all(|scenario| scenario.goals.is_empty() && scenario.examples.is_empty()) {
        let typed = names::listed(arguments.files.iter().map(|path| path.to_string_lossy()), "or");
        return Err(Problem::new(format!("there is no [[goal]] or [[example]] to check in {typed}")).into());
    }
    let (plans, options) = (plans(scenarios)?, check::thrifty(&flags.options()?));
    let progress = Progress::new(plans.iter().map(Study::work).sum());
    let run = |plan| Study::run(plan, &options, &|trials| progress.advance(trials));
    let studies: Vec<Study> = plans.into_iter().map(run).collect::<Result<_, _>>()?;
    let checks: Vec<Check> = studies.iter().map(|study| check::of_study(study, &options)).collect::<Result<_, _>>()?;
    drop(progress);
    round.keep(studies);
    let printed = output::print(flags.format, || analysis::check::of_files(&checks), || analysis::check::data(&checks));
    verdict(printed, checks.iter().all(Check::passes))
}

/// A reader who stops early must not turn a failure into a pass.
pub fn verdict(printed: Result<(), Failure>, holds: bool) -> Result<(), Failure> {
    match printed {
        Ok(()) | Err(Failure::ClosedPipe) if !holds => Err(Failure::Unmet),
        printed => printed,
    }
}

/// The cells that the goals pick. An example that is not legal fails, and is no mistake in the file.
fn plans(scenarios: Vec<Scenario>) -> Result<Vec<Plan>, Problems> {
    let (mut plans, mut problems) = (Vec::new(), Problems::default());
    let (of_examples, others): (Vec<_>, _) =
        scenarios.into_iter().partition(|scenario| scenario.experiments.is_empty());
    for plan in files::plan(others)? {
        problems.keep(check::check_picks(&plan.scenario, plan.cells.iter()));
        plans.push(check::picked(plan));
    }
    for plan in of_examples.iter().filter_map(|scenario| problems.keep(Plan::allowing_illegal(scenario.of_examples())))
    {
        diagnostics::warnings(&plan.warnings);
        plans.push(check::picked(plan));
    }
    problems.or(plans)
}

fn is_game(path: &Path) -> bool {
    let is_built_in = games::BUILT_IN.iter().any(|(name, _)| names::same(name, &path.to_string_lossy()));
    is_built_in && !path.exists() || path.is_file() && games::custom::is_game_file(path)
}

fn examples_of(game: &Path, flags: &Flags) -> Result<Scenario, Failure> {
    let (game, overrides) = (files::game(&game.to_string_lossy())?, flags.overrides()?);
    if game.examples.trim().is_empty() {
        return Err(Problem::new(format!("the game {} has no worked examples", game.name)).into());
    }
    let scenario = Scenario::from_source(&Source::new(&game.name, &game.examples), Some(game), &overrides)?;
    flags::check_set(&overrides, std::slice::from_ref(&scenario))?;
    Ok(scenario)
}

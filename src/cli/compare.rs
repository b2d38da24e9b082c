//! `steelyard compare`.

use super::{
    Failure, files,
    flags::Flags,
    output,
    progress::Progress,
    report,
    watch::{Round, Watch, refuse_folder},
};
use crate::{
    analysis::compare::{self, Comparison, Effort},
    report::analysis::compare::{self as shown, Listing},
    scenario::{BASELINE, Scenario, Variant},
    source::{Problem, Problems},
    study::{Options, Study},
};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario file; before OTHER_FILE it may be a saved results.csv or results.parquet
    file: PathBuf,
    /// A scenario file to compare with the first
    other_file: Option<PathBuf>,
    /// List every change, and not only the largest
    #[arg(long)]
    all: bool,
    /// Also write the comparison in this folder, as a page with charts
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    watch: Watch,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let paths: Vec<PathBuf> = std::iter::once(&arguments.file).chain(&arguments.other_file).cloned().collect();
    if let Some(last) = paths.last().filter(|last| is_saved(last)) {
        let problem = Problem::new(format!("{} is a saved result table, which can only come first", last.display()));
        return Err(problem.help("give the saved table, then the scenario file to compare with it").into());
    }
    let (flags, listing) = (&arguments.flags, if arguments.all { Listing::All } else { Listing::Largest });
    arguments.watch.run(&paths, flags, |round| {
        let (comparison, study) = match &arguments.other_file {
            None => of_variants(round.load_one(&arguments.file, flags)?, &flags.options()?)?,
            Some(other) if is_saved(&arguments.file) => of_saved(&arguments.file, other, flags, round)?,
            Some(other) => of_files(&arguments.file, other, flags, round)?,
        };
        round.keep(vec![study]);
        let document = || shown::titled(&comparison, listing);
        let printed = output::print(flags.format, document, || shown::data(&comparison));
        if let Some(out) = &arguments.out {
            report::publish(out, &format!("compare-{}", comparison.scenario.name), &document())?;
        }
        printed
    })
}

fn is_saved(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ["csv", "parquet"].iter().any(|saved| ending.eq_ignore_ascii_case(saved)))
}

fn study(scenario: Scenario, options: &Options) -> Result<Study, Problems> {
    Ok(files::study(vec![scenario], options)?.remove(0))
}

/// In a file with no variants, the `--set` flags are the variant.
fn of_variants(mut scenario: Scenario, options: &Options) -> Result<(Comparison, Study), Problems> {
    if scenario.variants.is_empty() {
        let changes = std::mem::take(&mut scenario.set);
        let Some(place) = changes.first().map(|change| change.place.clone()) else {
            let problem = Problem::new(format!("{} has no variant to compare", scenario.place.source.name));
            return Err(problem
                .help("add a [variants.NAME] table, give --set KEY=VALUE, or name a second file")
                .into());
        };
        let typed: Vec<&str> = changes.iter().map(|change| &*change.place.source.text).collect();
        scenario.variants.push(Variant { name: typed.join(", "), place, changes });
        scenario.experiments.iter_mut().for_each(|experiment| experiment.variants = None);
    }
    let study = study(scenario, options)?;
    let progress =
        Progress::new(study.cells.iter().filter(|result| result.cell.key.variant != BASELINE).count() as u64);
    Ok((compare::variants(&study, options, Effort::Full(&|cells| progress.advance(cells)))?, study))
}

fn title(first: &Path, second: &Path) -> String {
    format!("{} against {}", second.display(), first.display())
}

fn of_files(first: &Path, second: &Path, flags: &Flags, round: &mut Round) -> Result<(Comparison, Study), Failure> {
    [first, second].into_iter().try_for_each(refuse_folder)?;
    let mut scenarios = round.load(&[first.into(), second.into()], flags)?;
    // A file that is named twice is loaded once.
    let (later, earlier) = (scenarios[scenarios.len() - 1].clone(), scenarios.remove(0));
    let (later, options) = (Scenario { seed: earlier.seed, ..later }, flags.options()?);
    let (before, after) = (study(earlier, &options)?, study(later, &options)?);
    let progress = Progress::new(after.cells.len() as u64);
    let effort = Effort::Full(&|cells| progress.advance(cells));
    Ok((compare::studies(title(first, second), [&before, &after], &options, effort)?, after))
}

fn of_saved(table: &Path, file: &Path, flags: &Flags, round: &mut Round) -> Result<(Comparison, Study), Failure> {
    let (scenario, options) = (round.load_one(file, flags)?, flags.options()?);
    let saved = shown::read_saved(table, &scenario.name)?;
    let after = study(scenario, &options)?;
    Ok((compare::saved(title(table, file), &saved, &after, &options)?, after))
}

//! `steelyard run`.

use super::{Failure, files, flags::Flags, output, watch::Watch};
use crate::{
    report,
    scenario::Scenario,
    study::{Options, Study},
};
use std::path::PathBuf;

/// The details of a scenario with more cells are left to its report.
const MOST_DETAILED: usize = 1_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    watch: Watch,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let flags = &arguments.flags;
    arguments.watch.run(&arguments.files, flags, |round| {
        let studies = study(round.load(&arguments.files, flags)?, flags)?;
        let printed = print(&studies, flags);
        round.keep(studies);
        printed
    })
}

/// Runs the scenarios, with curves, histograms and policy tables where someone will read them.
pub fn study(scenarios: Vec<Scenario>, flags: &Flags) -> Result<Vec<Study>, Failure> {
    let is_small = |scenario: &Scenario| {
        let counts = scenario.experiments.iter().map(|experiment| scenario.cell_count(experiment));
        counts.fold(0, usize::saturating_add) <= MOST_DETAILED
    };
    let details = flags.format.is_for_reading() && scenarios.iter().all(is_small);
    Ok(files::study(scenarios, &Options { details, ..flags.options()? })?)
}

pub fn print(studies: &[Study], flags: &Flags) -> Result<(), Failure> {
    output::print(flags.format, || report::results::document(studies), || report::results::data(studies))
}

//! `steelyard sensitivity`.

use super::{Failure, files, flags::Flags, output, progress::Progress, report};
use crate::{
    analysis::sensitivity::Work,
    report::analysis::sensitivity::{data, document},
    scenario::Scenario,
    source::{Problem, names},
};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario file
    file: PathBuf,
    /// Look only at this experiment; it may be given several times
    #[arg(long, value_name = "NAME")]
    experiment: Vec<String>,
    /// List every rule that moves a figure, and not only a page of them
    #[arg(long)]
    all: bool,
    /// Also write a page with the tornado charts to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let (flags, file) = (&arguments.flags, &arguments.file);
    if file.is_dir() {
        return Err(Problem::new(format!("{} is a folder, and sensitivity takes one file", file.display())).into());
    }
    let scenario = files::load(std::slice::from_ref(file), flags)?.remove(0);
    drop(files::plan(vec![scenario.clone()])?);
    let work = Work::new(narrowed(scenario, &arguments.experiment)?, &flags.options()?)?;
    let progress = Progress::new(work.size());
    let sensitivity = work.run(&|done| progress.advance(done));
    drop(progress);
    if let Some(out) = &arguments.out {
        report::publish(out, &format!("{}-sensitivity", sensitivity.scenario.name), &document(&sensitivity, true))?;
    }
    output::print(flags.format, || document(&sensitivity, arguments.all), || data(&sensitivity))
}

fn narrowed(mut scenario: Scenario, wanted: &[String]) -> Result<Scenario, Problem> {
    let known = || scenario.experiments.iter().map(|experiment| &*experiment.name);
    if let Some(name) = wanted.iter().find(|name| !known().any(|known| names::same(known, name))) {
        return Err(Problem::unknown("experiment", name, known()));
    }
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|wanted| names::same(wanted, name));
    scenario.experiments.retain(|experiment| is_wanted(&experiment.name));
    Ok(scenario)
}

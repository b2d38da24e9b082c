//! `steelyard tune`.

use super::{
    Failure, check, diagnostics, files,
    flags::Flags,
    output,
    progress::Progress,
    watch::{Round, Watch},
};
use crate::{analysis::tune::Brief, report::analysis};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scenario file with goals
    file: PathBuf,
    /// A rule key or parameter with the values to try: 0%..10%, 2,4,8 or "(1%..9%) * level". A key
    /// alone tries its usual range, or all of its choices
    #[arg(long, required = true, num_args = 1.., value_name = "KEY=RANGE")]
    vary: Vec<String>,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    watch: Watch,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    arguments.watch.run(std::slice::from_ref(&arguments.file), &arguments.flags, |round| tune(arguments, round))
}

fn tune(arguments: &Arguments, round: &mut Round) -> Result<(), Failure> {
    let flags = &arguments.flags;
    let options = flags.options()?;
    let plan = files::plan(vec![round.load_one(&arguments.file, flags)?])?.remove(0);
    let brief = Brief::new(&plan, &arguments.vary)?;
    diagnostics::warnings(&brief.warnings());
    let progress = Progress::new(brief.combinations as u64);
    let tuning = brief.tune(&options, &|tweaks| progress.advance(tweaks))?;
    drop(progress);
    diagnostics::warnings(&tuning.warnings);
    let printed = output::print(flags.format, || analysis::tune::document(&tuning), || analysis::tune::data(&tuning));
    check::verdict(printed, tuning.meets_goals())
}

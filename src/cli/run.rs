//! `steelyard run`.

use super::{Failure, files, flags::Flags, output};
use crate::{report, study::Study};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let flags = &arguments.flags;
    print(&files::study(files::load(&arguments.files, flags)?, &flags.options()?)?, flags)
}

pub fn print(studies: &[Study], flags: &Flags) -> Result<(), Failure> {
    output::print(flags.format, || report::results::document(studies), || report::results::data(studies))
}

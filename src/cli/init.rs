//! `steelyard init`.

use super::{Failure, diagnostics, files};
use crate::{report::text, scenario, source::Problem};
use std::{
    fs::File,
    io::{ErrorKind, Write},
    path::{Path, PathBuf},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// characters, intrigue, invasion, or a game file
    #[arg(default_value = "characters")]
    game: String,
    /// The file to write, which must not exist yet
    #[arg(long, value_name = "FILE", default_value = "scenario.toml")]
    out: PathBuf,
}

pub fn main(Arguments { game: name, out }: &Arguments) -> Result<(), Failure> {
    let game = files::game(name)?;
    // A scenario finds its game file from its own folder.
    let beside = out.parent() == Some(Path::new(""));
    let path =
        std::fs::canonicalize(name).ok().filter(|_| !beside).map_or(name.clone(), |path| path.display().to_string());
    let starter = scenario::starter(&game, &path);
    let cannot_write = |error| Failure::Machine(format!("cannot write {}: {error}", out.display()));
    let mut file = File::create_new(out).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Problem::new(format!("{} exists already", out.display())).help("name another file with --out").into()
        }
        _ => cannot_write(error),
    })?;
    file.write_all(starter.as_bytes()).map_err(|error| {
        let _ = std::fs::remove_file(out);
        cannot_write(error)
    })?;
    let run = text::command_line(["steelyard", "run", &out.display().to_string()]);
    diagnostics::say(&format!("Wrote {}. Try it with: {run}", out.display()));
    Ok(())
}

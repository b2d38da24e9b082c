//! `--watch`: runs a command again whenever one of its files is saved.

use super::{Failure, diagnostics, files, flags::Flags, output};
use crate::{
    analysis::{
        check,
        compare::{self, Effort},
    },
    report::{Data, Document, Format, analysis},
    scenario::Scenario,
    source::{self, Encoding, Node, Problem},
    study::Study,
};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

/// Files are looked at by name, so an editor that saves by renaming is seen like any other.
const PAUSE: Duration = Duration::from_millis(150);

#[derive(clap::Args, Clone)]
pub struct Watch {
    /// Run again whenever a file is saved, and show what moved
    #[arg(long)]
    watch: bool,
}

/// One run of a command.
#[derive(Default)]
pub struct Round {
    /// Each file or folder as it was when it was read.
    seen: BTreeMap<PathBuf, Stamp>,
    studies: Vec<Study>,
}

/// The time and size of a file, or of each scenario file in a folder. Empty if it is not there.
type Stamp = BTreeMap<PathBuf, (Option<SystemTime>, u64)>;

impl Watch {
    /// Runs `command` once, or with `--watch` until the user stops it. `paths` are those typed.
    pub fn run(
        &self,
        paths: &[PathBuf],
        flags: &Flags,
        mut command: impl FnMut(&mut Round) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut round = Round::default();
        if !self.watch {
            // The program is about to end, and freeing a large sweep piece by piece would keep the user waiting.
            return command(&mut std::mem::ManuallyDrop::new(round));
        }
        // No save can mend the flags.
        flags.overrides().and(flags.options().map_err(Failure::from))?;
        let mut earlier = Vec::new();
        loop {
            let known = std::mem::take(&mut round.seen).into_keys();
            known.chain(paths.iter().cloned()).for_each(|path| round.see(path));
            let ran = command(&mut round);
            let studies = std::mem::take(&mut round.studies);
            for result in [ran, show_moves(&earlier, &studies, flags)] {
                match result {
                    Err(Failure::ClosedPipe) => return Ok(()),
                    Err(failure) => drop(failure.announce()),
                    Ok(()) => {}
                }
            }
            if !studies.is_empty() {
                earlier = studies;
            }
            diagnostics::say("Watching for changes. Press Ctrl-C to stop.");
            let saved = round.wait();
            diagnostics::say(&format!("\n{} changed.", saved.display()));
        }
    }
}

impl Round {
    /// Loads scenarios, and watches every file that they name.
    pub fn load(&mut self, paths: &[PathBuf], flags: &Flags) -> Result<Vec<Scenario>, Failure> {
        let loaded = files::load(paths, flags);
        let used: Vec<PathBuf> = match &loaded {
            Ok(scenarios) => scenarios.iter().flat_map(|scenario| scenario.files.clone()).collect(),
            Err(_) => files::expand(paths).unwrap_or_default().iter().flat_map(|file| named_in(file)).collect(),
        };
        used.into_iter().for_each(|path| self.see(path));
        loaded
    }

    /// For a command that takes one file.
    pub fn load_one(&mut self, path: &Path, flags: &Flags) -> Result<Scenario, Failure> {
        refuse_folder(path)?;
        Ok(self.load(&[path.into()], flags)?.remove(0))
    }

    /// Hands over the results, so that the next round can say what moved.
    pub fn keep(&mut self, studies: Vec<Study>) {
        self.studies = studies;
    }

    fn see(&mut self, path: PathBuf) {
        self.seen.entry(path).or_insert_with_key(|path| stamp(path));
    }

    /// Waits for a change, and then for the writing to stop.
    fn wait(&self) -> PathBuf {
        let stamps = || self.seen.keys().map(|path| stamp(path)).collect::<Vec<_>>();
        let mut last = stamps();
        loop {
            std::thread::sleep(PAUSE);
            let now = stamps();
            let changed = self.seen.iter().zip(&now).find(|((_, seen), now)| seen != now);
            match changed {
                Some(((path, _), _)) if now == last => return path.clone(),
                _ => last = now,
            }
        }
    }
}

pub fn refuse_folder(path: &Path) -> Result<(), Problem> {
    let problem = || Problem::new(format!("{} is a folder, and this command takes a scenario file", path.display()));
    if path.is_dir() { Err(problem()) } else { Ok(()) }
}

fn stamp(path: &Path) -> Stamp {
    let listed = path.read_dir().map(|entries| entries.flatten().map(|entry| entry.path()));
    let files: Vec<PathBuf> = match listed {
        Ok(listed) => {
            listed.filter(|file| file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))).collect()
        }
        Err(_) => vec![path.to_owned()],
    };
    let stamped = |file: PathBuf| file.metadata().ok().map(|about| (file, (about.modified().ok(), about.len())));
    files.into_iter().filter_map(stamped).collect()
}

/// The files that a scenario names, for when the mistake may be in one of them.
fn named_in(file: &Path) -> Vec<PathBuf> {
    let root = source::read(file, Encoding::Unicode).ok().and_then(|source| Node::parse(&source).ok());
    let named = ["game", "builds", "targets"].map(|key| root.as_ref()?.get(key)?.text().ok());
    named.into_iter().flatten().map(|name| file.parent().unwrap_or(Path::new("")).join(name)).collect()
}

fn show_moves(earlier: &[Study], studies: &[Study], flags: &Flags) -> Result<(), Failure> {
    let (options, mut document) = (check::thrifty(&flags.options()?), Document::default());
    for study in studies {
        if let Some(before) = earlier.iter().find(|before| before.scenario.name == study.scenario.name) {
            let title = format!("What moved in {}", study.scenario.name);
            let moves = compare::studies(title, [before, study], &options, Effort::Quick)?;
            document.append(analysis::compare::document(&moves), 0);
        }
    }
    match flags.format {
        _ if document.blocks.is_empty() => {}
        format if format.is_for_reading() => {
            output::write(&format!("\n{}", format.render(|| document, Data::default)))?
        }
        // Standard output stays what a program expects.
        _ => diagnostics::say(&Format::Table.render(|| document, Data::default)),
    }
    Ok(())
}

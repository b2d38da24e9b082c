//! `steelyard report`.

use super::{Failure, diagnostics, files, flags::Flags, run, watch::Watch};
use crate::{
    analysis::{
        audit::{self, Audit},
        check, compare,
    },
    declare::Game,
    report::{
        Document, analysis as shown,
        site::{Analysed, Audited, Fault, Folder, Site},
        text,
    },
    scenario::Scenario,
    source::{Problem, Problems},
    study::{Options, Study},
};
use indexmap::IndexMap;
use rayon::prelude::*;
use std::{
    path::{Path, PathBuf},
    process,
    sync::atomic::{AtomicBool, Ordering::SeqCst},
};

/// The exit status of a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

#[derive(clap::Args)]
pub struct Arguments {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder to write in
    #[arg(long, value_name = "DIR", default_value = "reports")]
    out: PathBuf,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    watch: Watch,
}

pub fn main(arguments: &Arguments) -> Result<(), Failure> {
    let flags = &arguments.flags;
    arguments.watch.run(&arguments.files, flags, |round| {
        let options = Options { details: true, ..flags.options()? };
        let studies = files::study(round.load(&arguments.files, flags)?, &options)?;
        let (analysed, audits) = analyse(&studies, flags)?;
        // The report is still wanted if nobody reads the tables to their end.
        let printed = run::print(&studies, flags);
        write(&arguments.out, |folder| Site::report(folder, &studies, &analysed, &audits))?;
        round.keep(studies);
        printed
    })
}

/// What each study's page adds to its results, and the audit of each game.
fn analyse(studies: &[Study], flags: &Flags) -> Result<(Vec<Analysed>, Vec<Audited>), Failure> {
    let (options, overrides) = (flags.options()?, flags.overrides()?);
    let mut games: IndexMap<PathBuf, &Game> = IndexMap::new();
    for study in studies {
        // A scenario may add units to its game, and the audit is of the plainest.
        let game = games.entry(game_of(&study.scenario)).or_insert(&study.scenario.game);
        *game = std::cmp::min_by_key(*game, &study.scenario.game, |game| game.rules.len());
    }
    let games = Vec::from_iter(games);
    let audited: Vec<_> = games.par_iter().map(|(key, game)| Ok((key, audit::of_game(game, &overrides)?))).collect();
    let audits: IndexMap<&PathBuf, Audit> = audited.into_iter().collect::<Result<_, Problems>>()?;
    let one = |study: &Study| {
        let comparison = compare::of_variants(study, &options)?;
        let findings = audits[&game_of(&study.scenario)].touching(study);
        let words = ["steelyard", "report", &study.scenario.place.source.name].map(String::from);
        Ok(Analysed {
            comparison: shown::compare::document(&comparison),
            goals: shown::check::document(&check::of_study(study, &options)?),
            findings: if findings.findings.is_empty() {
                Document::default()
            } else {
                shown::audit::document(&findings)
            },
            command: text::command_line(words.into_iter().chain(flags.reproducing())),
        })
    };
    let analysed = studies.par_iter().map(one).collect::<Vec<_>>().into_iter().collect::<Result<_, Problems>>()?;
    let page = |audit: &Audit| Audited { game: audit.subject.clone(), page: shown::audit::titled(audit, false) };
    Ok((analysed, audits.values().map(page).collect()))
}

/// The same for scenarios of one game: its file, or else its name.
fn game_of(scenario: &Scenario) -> PathBuf {
    let file = Path::new(&scenario.game.name).canonicalize();
    file.ok().filter(|file| file.is_file()).unwrap_or_else(|| scenario.game.name.clone().into())
}

/// Writes one document as HTML and Markdown with its charts, beside any report in `out`, and says where.
pub(super) fn publish(out: &Path, name: &str, document: &Document) -> Result<(), Failure> {
    write(out, |folder| Site::single(folder, name, document))
}

fn write(out: &Path, build: impl FnOnce(&Folder) -> Result<Site, Fault>) -> Result<(), Failure> {
    let folder = Folder::open(out)?;
    let site = build(&folder)?;
    holding_interrupts(|stop| folder.write(&site, stop))?;
    diagnostics::say(&format!("Wrote {}", out.join(&site.front).display()));
    Ok(())
}

/// Ctrl-C only asks `work` to stop, and ends the program once it has tidied up.
fn holding_interrupts<T>(work: impl FnOnce(&AtomicBool) -> T) -> T {
    static WORKING: AtomicBool = AtomicBool::new(false);
    static STOP: AtomicBool = AtomicBool::new(false);
    // Only the first call sets the handler, which stays for the later ones.
    let _ = ctrlc::set_handler(|| {
        STOP.store(true, SeqCst);
        if !WORKING.load(SeqCst) {
            process::exit(INTERRUPTED);
        }
    });
    WORKING.store(true, SeqCst);
    let result = work(&STOP);
    WORKING.store(false, SeqCst);
    if STOP.load(SeqCst) {
        process::exit(INTERRUPTED);
    }
    result
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Failure {
        match fault {
            Fault::InTheWay(path) => {
                let cause = "is in the way: steelyard did not write it, or it has been changed since";
                let problem = Problem::new(format!("{} {cause}", path.display()));
                problem.help("move it or delete it, or choose another folder with --out").into()
            }
            Fault::Machine(path, error) => Failure::Machine(format!("cannot write {}: {error}", path.display())),
            Fault::Drawing(cause) => Failure::Machine(format!("cannot draw the report: {cause}")),
            Fault::Stopped => Failure::Machine("stopped before the report was written".into()),
        }
    }
}

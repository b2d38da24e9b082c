//! `--watch`.

use super::KIDNAP;
use crate::support::{Folder, command};
use std::{
    io::{BufRead, BufReader},
    process::Child,
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

/// Only so that a broken watch fails the test, and does not hang it.
const GIVE_UP: Duration = Duration::from_secs(120);

struct Watching {
    child: Child,
    /// Both streams, in the order of writing.
    lines: Receiver<String>,
}

impl Watching {
    fn start(folder: &Folder, line: &str) -> Watching {
        let (reader, writer) = std::io::pipe().expect("a pipe");
        let mut command = command(&folder.path(""), &format!("{line} --watch"));
        let child = command.stdout(writer.try_clone().expect("a pipe")).stderr(writer).spawn().expect("a process");
        let (sender, lines) = channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Watching { child, lines }
    }

    /// Asserts that the next round prints each of `words`.
    #[track_caller]
    fn prints(&self, words: &[&str]) {
        let lines = std::iter::repeat_with(|| self.lines.recv_timeout(GIVE_UP).expect("the watch goes on"));
        let round = lines.take_while(|line| !line.starts_with("Watching")).collect::<Vec<_>>().join("\n");
        assert!(words.iter().all(|word| round.contains(word)), "{words:?} are not all in:\n{round}");
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        drop(self.child.kill().and_then(|()| self.child.wait()));
    }
}

/// As many editors do, by renaming a new file over the old one.
fn save(folder: &Folder, name: &str, text: impl AsRef<[u8]>) {
    std::fs::rename(folder.write("new", text).path("new"), folder.path(name)).expect("a rename");
}

const GOAL: &str = "[[goal]]\nexperiment = \"kidnap\"\nmetric = \"success\"\nat_least = \"40%\"\n";

#[test]
fn a_save_shows_what_moved_and_a_broken_file_does_not_end_the_watch() {
    let scenario = format!("{KIDNAP}{GOAL}");
    let folder = Folder::with("s.toml", &scenario);
    let watching = Watching::start(&folder, "check s.toml");
    watching.prints(&["36.0%", "Failed"]);
    save(&folder, "s.toml", scenario.replace("build =", "biuld ="));
    watching.prints(&["s.toml changed", "error", "biuld"]);
    save(&folder, "s.toml", scenario.replace("8%", "5.0%"));
    watching.prints(&["Passed", "What moved", "+9.0 points"]);
}

#[test]
fn a_spreadsheet_is_watched_even_before_it_exists() {
    let scenario = format!("builds = \"agents.csv\"{}", KIDNAP.replace("{ saboteur = 6 }", "\"ada\""));
    let folder = Folder::with("s.toml", scenario);
    let watching = Watching::start(&folder, "run s.toml");
    watching.prints(&["cannot read", "agents.csv"]);
    save(&folder, "agents.csv", "Name,saboteur\nada,6\n");
    watching.prints(&["36.0%"]);
    save(&folder, "agents.csv", "Name,saboteur\nada,10\n");
    watching.prints(&["agents.csv changed", "+40.0 points"]);
}

#[test]
fn a_new_file_in_a_folder_is_run() {
    let folder = Folder::with("all/a.toml", KIDNAP);
    let watching = Watching::start(&folder, "run all");
    watching.prints(&["36.0%"]);
    save(&folder, "all/b.toml", KIDNAP.replace("8%", "5%"));
    watching.prints(&["45.0%", "Nothing changes"]);
}

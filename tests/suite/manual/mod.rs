//! The manual is true: its commands run, its links lead somewhere, and its generated pages are current.

mod fixtures;
mod setup;

use crate::support::{Folder, project, steelyard};
use std::{
    fs,
    path::{Path, PathBuf},
};

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect();
    files.sort();
    files
}

fn pages() -> Vec<(PathBuf, String)> {
    let files = files_in(&project().join("docs")).into_iter().chain([project().join("README.md")]);
    let pages = files.filter(|file| file.extension().is_some_and(|ending| ending == "md"));
    pages.map(|page| (page.clone(), fs::read_to_string(page).unwrap())).collect()
}

/// Goes through a page in a folder that has the shipped scenarios, and counts the commands run.
///
/// A `toml` block that opens with `# NAME.toml` is saved. Each `steelyard` line of an `sh` block is
/// run, and must end with status 0, or with 1 if it says `# exits 1`.
fn follow(page: &Path, text: &str) -> usize {
    let (folder, mut commands) = (Folder::new(), 0);
    for file in files_in(&project().join("scenarios")) {
        folder.write(file.strip_prefix(project()).unwrap().to_str().unwrap(), fs::read(&file).unwrap());
    }
    for (language, block) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        let name = block.lines().next().and_then(|line| line.strip_prefix("# ")).filter(|name| name.ends_with(".toml"));
        if let Some(name) = name.filter(|_| language == "toml") {
            folder.write(name, block);
        }
        for line in block
            .replace("\\\n", " ")
            .lines()
            .filter(|_| language == "sh")
            .filter_map(|line| line.trim().strip_prefix("steelyard "))
        {
            let (arguments, file) = line.split_once(" > ").unwrap_or((line, ""));
            let ran = folder.run(arguments);
            assert_eq!(
                ran.status,
                Some(line.ends_with("# exits 1").into()),
                "{}: {line}\n{}{}",
                page.display(),
                ran.out,
                ran.err
            );
            if let Some(file) = file.split(' ').next().filter(|file| !file.is_empty() && !file.contains('/')) {
                folder.write(file, ran.out);
            }
            commands += 1;
        }
    }
    commands
}

#[test]
fn the_commands_of_the_manual_run() {
    let commands: usize = pages().iter().map(|(page, text)| follow(page, text)).sum();
    assert!(commands > 30, "only {commands} commands were found");
}

#[test]
fn links_lead_to_files() {
    for (page, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(page.with_file_name(target).exists(), "{} links to {target}", page.display());
        }
    }
}

/// `STEELYARD_BLESS=1 cargo test generated` writes them afresh.
#[test]
fn generated_files_are_current() {
    let rules = ["characters", "intrigue", "invasion"]
        .map(|game| (format!("docs/rules/{game}.md"), format!("rules {game} --format markdown")));
    for (file, line) in rules.into_iter().chain([("schema/scenario.schema.json".into(), "schema scenario".into())]) {
        let (path, current) = (project().join(&file), steelyard(&line).ok());
        if std::env::var_os("STEELYARD_BLESS").is_some() {
            fs::write(&path, &current).unwrap();
        }
        assert!(
            fs::read_to_string(path).is_ok_and(|saved| saved == current),
            "{file} is not what `steelyard {line}` prints"
        );
    }
}

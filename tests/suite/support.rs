//! Runs the program as a designer would, and reads what it prints.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    process::Command,
};
use tempfile::TempDir;

/// The top of the project, where `scenarios` is.
pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// `line` is split as a shell would split it.
pub fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_steelyard"));
    command.current_dir(folder).args(shlex::split(line).expect("balanced quotes"));
    command
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Ran {
        let output = command.output().expect("the program starts");
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).expect("UTF-8"));
        Ran { status: output.status.code(), out, err }
    }

    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.out, self.err);
        self.out
    }

    #[track_caller]
    pub fn rows(self) -> Rows {
        Rows::parse(&self.ok())
    }

    /// Asserts status 2, no results, and each of `words` in the message.
    #[track_caller]
    pub fn refused(self, words: &[&str]) {
        assert_eq!((self.status, &*self.out), (Some(2), ""), "{}", self.err);
        for word in words {
            assert!(self.err.contains(word), "`{word}` is not in:\n{}", self.err);
        }
    }
}

/// Runs a command line at the top of the project.
pub fn steelyard(line: &str) -> Ran {
    Ran::of(&mut command(project(), line))
}

/// The solved rows of `steelyard odds QUESTION`.
#[track_caller]
pub fn solve(question: &str) -> Rows {
    steelyard(&format!("odds {question} --engine exact --format csv")).rows()
}

/// Runs a scenario's text, saved as `s.toml`, with these flags and `--format csv`.
pub fn run(scenario: &str, flags: &str) -> Ran {
    Folder::with("s.toml", scenario).run(&format!("run s.toml --format csv {flags}"))
}

#[track_caller]
pub fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-12 * expected.abs().max(1.0), "{found} is not {expected}");
}

/// A temporary folder to work in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().expect("a temporary folder"))
    }

    pub fn with(name: &str, bytes: impl AsRef<[u8]>) -> Folder {
        let folder = Folder::new();
        folder.write(name, bytes);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Folder {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().expect("a parent"))
            .and_then(|()| std::fs::write(path, bytes))
            .expect("a file");
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn run(&self, line: &str) -> Ran {
        Ran::of(&mut command(self.0.path(), line))
    }
}

/// One row of CSV, by column.
#[derive(Clone, Debug, PartialEq)]
pub struct Row(pub BTreeMap<String, String>);

impl Row {
    #[track_caller]
    pub fn text(&self, column: &str) -> &str {
        self.0.get(column).unwrap_or_else(|| panic!("no column {column} in {self:?}"))
    }

    #[track_caller]
    pub fn number(&self, column: &str) -> f64 {
        self.text(column).parse().unwrap_or_else(|_| panic!("{column} is no number in {self:?}"))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rows(pub Vec<Row>);

impl Rows {
    pub fn parse(text: &str) -> Rows {
        Rows(csv::Reader::from_reader(text.as_bytes()).deserialize().map(|row| Row(row.expect("CSV"))).collect())
    }

    /// The rows with this value in a column. Numbers match however they are spelt.
    #[track_caller]
    pub fn with(&self, column: &str, value: impl ToString) -> Rows {
        let value = value.to_string();
        let same = |text: &str| text == value || text.parse::<f64>().is_ok_and(|number| value.parse() == Ok(number));
        Rows(self.0.iter().filter(|row| same(row.text(column))).cloned().collect())
    }

    /// The one row of a metric.
    #[track_caller]
    pub fn metric(&self, metric: &str) -> Row {
        let mut found = self.with("metric", metric).0;
        assert_eq!(found.len(), 1, "rows of {metric} in {self:?}");
        found.remove(0)
    }

    #[track_caller]
    pub fn exact(&self, metric: &str) -> f64 {
        self.metric(metric).number("exact")
    }

    /// Asserts the solved value of each metric, to 1e-12.
    #[track_caller]
    pub fn assert_exact(&self, expected: &[(&str, f64)]) {
        for &(metric, value) in expected {
            assert_close(self.exact(metric), value);
        }
    }
}

/// Property tests that draw the same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

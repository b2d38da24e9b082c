//! Seeded random damage to valid files. Whatever it leaves is read or refused, and never panics.

use crate::support::{Folder, project, seeded};
use proptest::{prelude::*, sample::Index};
use steelyard::Scenario;

const PIECES: &[&str] = &[
    "\"",
    "'",
    "[",
    "]",
    "{",
    "}",
    "=",
    ",",
    ";",
    "\t",
    ".",
    "..",
    "\n",
    "%",
    "-",
    "0",
    "1",
    "9999999999999999999",
    "1e99",
    "d",
    "1d6",
    "é",
    "“",
    " by ",
    "(",
    ")",
    "/ 0",
    "true",
    "like",
    "one_of",
    "weights",
    "build",
    "rules.",
    "parameters.",
    "[]",
    "{}",
    "\"\"",
    "nan",
    "name",
    "\\u0000",
];

/// Each edit replaces up to a few characters with a piece, or a line's value with one.
fn damaged(text: &str, edits: &[(Index, usize, &str)]) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for (place, length, piece) in edits {
        let mut start = place.index(characters.len().max(1)).min(characters.len());
        let mut end = (start + length).min(characters.len());
        if *length > 3 {
            start += characters[start..].iter().position(|&c| c == '=').map_or(0, |offset| offset + 1);
            end = start + characters[start..].iter().position(|&c| c == '\n').unwrap_or(0);
        }
        characters.splice(start..end, piece.chars());
    }
    characters.into_iter().collect()
}

fn edits() -> impl Strategy<Value = Vec<(Index, usize, &'static str)>> {
    prop::collection::vec((any::<Index>(), 0..8usize, prop::sample::select(PIECES)), 1..4)
}

/// `STEELYARD_FUZZ_CASES` asks for a longer search.
fn cases() -> u32 {
    std::env::var("STEELYARD_FUZZ_CASES").map_or(400, |cases| cases.parse().expect("a number of cases"))
}

proptest! {
    #![proptest_config(seeded(cases()))]

    #[test]
    fn a_damaged_scenario_is_read_or_refused(edits in edits()) {
        let text = std::fs::read_to_string(project().join("tests/fixtures/format-1/scenario.toml")).unwrap();
        let outcome = Scenario::parse("s.toml", &damaged(&text, &edits)).and_then(|scenario| scenario.with_trials(1).run());
        prop_assert!(outcome.map_or_else(|problems| problems.iter().count(), |results| results.cells().count()) > 0);
    }

    #[test]
    fn a_damaged_spreadsheet_is_read_or_refused(edits in edits()) {
        let sheet = "Agents\nName,Saboteur,like,Taken alive\n\"a, b\",1d3,,no\nc,,\"a, b\",TRUE\n";
        let folder = Folder::with("b.csv", damaged(sheet, &edits));
        folder.write("s.toml", "game = 'characters'\nbuilds = 'b.csv'\n[[experiment]]\nmechanic = 'conversion'\nbuild = 'c'");
        let outcome = Scenario::load(folder.path("s.toml"));
        prop_assert!(outcome.err().is_none_or(|problems| problems.iter().count() > 0));
    }
}

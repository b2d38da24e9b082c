//! Files of format 1, which every release must open. They are never edited.

use crate::support::{Rows, assert_close, project, steelyard};

const FOLDER: &str = "tests/fixtures/format-1";

#[test]
fn the_scenarios_give_the_saved_figures() {
    let saved = Rows::parse(&std::fs::read_to_string(project().join(FOLDER).join("results.csv")).unwrap());
    let now = steelyard(&format!("run {FOLDER} --format csv")).rows();
    assert!(saved.0.len() >= 80);
    for row in &saved.0 {
        let names =
            row.0.iter().filter(|(column, _)| !["estimate", "low", "high", "exact", "note"].contains(&column.as_str()));
        let found = names.fold(now.clone(), |rows, (column, value)| rows.with(column, value));
        assert_eq!(found.0.len(), 1, "{row:?}");
        // Equal estimates pin what a seed means.
        for column in ["estimate", "exact"].into_iter().filter(|column| !row.text(column).is_empty()) {
            assert_close(found.0[0].number(column), row.number(column));
        }
    }
    steelyard(&format!("check {FOLDER}/scenario.toml")).ok();
}

#[test]
fn the_saved_results_open() {
    for ending in ["csv", "parquet"] {
        let rows = steelyard(&format!("compare {FOLDER}/results.{ending} {FOLDER}/scenario.toml --format csv")).rows();
        let solved: Vec<_> = rows.0.iter().filter(|row| !row.text("exact").is_empty()).collect();
        assert!(solved.len() > 50);
        solved.iter().for_each(|row| assert_close(row.number("exact"), 0.0));
    }
}

//! A second file against the first, or against a saved table.

use super::{KIDNAP, career, career_successes, covers, width};
use crate::support::{Folder, assert_close};

fn two(first: &str, second: &str) -> Folder {
    let folder = Folder::with("old/s.toml", first);
    folder.write("s.toml", second);
    folder
}

#[test]
fn two_files_meet_the_same_luck_whatever_their_seeds() {
    let rows =
        two(KIDNAP, &format!("seed = 9{KIDNAP}")).run("compare old/s.toml s.toml --engine sample --format csv").rows();
    assert!(rows.0.iter().all(|row| row.number("estimate") == 0.0 && width(row) == 0.0), "{rows:?}");
    assert!(two(KIDNAP, KIDNAP).run("compare s.toml s.toml").ok().contains("Nothing changes"));
}

#[test]
fn a_lone_build_is_followed_when_its_label_changes() {
    let folder = two(KIDNAP, &KIDNAP.replace("saboteur = 6", "saboteur = 7"));
    let row = folder.run("compare old/s.toml s.toml --format csv").rows().metric("success");
    assert_close(row.number("exact"), 0.1);
    assert!(row.text("note").starts_with("build goes from"), "{row:?}");
}

#[test]
fn cells_that_come_and_go_are_listed() {
    let swept = |points: &str| format!("{KIDNAP}sweep.parameters.penalty = {points}");
    let folder = two(&swept("[\"1%\", \"2%\"]"), &swept("[0.02, 0.03]"));
    let rows = folder.run("compare old/s.toml s.toml --format csv").rows();
    let at = |penalty: f64| rows.with("parameters.penalty", penalty);
    assert_eq!(at(0.01).metric("").text("note"), "this cell is gone");
    assert_eq!(at(0.02).exact("success"), 0.0);
    assert_eq!(at(0.03).metric("").text("note"), "this cell is new");
}

fn saved(first: &str, flags: &str, second: &str) -> Folder {
    let folder = two(first, second);
    folder.write("results.csv", folder.run(&format!("run old/s.toml --format csv {flags}")).ok());
    folder
}

#[test]
fn a_saved_table_of_the_same_file_shows_no_change() {
    let scenario = format!(
        "{KIDNAP}sweep = {{ parameters.penalty = [\"1/30\", \"5%\"], build.taken_alive = [true, false], build.saboteur = [0, 6] }}\n\
         [variants.\"=odd\"]\ncapture_character.capture = \"50%\""
    );
    for flags in ["", "--engine sample", "--engine exact"] {
        let text = saved(&scenario, flags, &scenario).run(&format!("compare results.csv s.toml {flags}")).ok();
        assert!(text.contains("Nothing changes"), "{text}");
    }
}

#[test]
fn a_table_that_a_spreadsheet_saved_again_is_read() {
    let scenario = format!("{KIDNAP}sweep.build.taken_alive = [true, false]").replace("kidnap", "enlèvement");
    let folder = saved(&scenario, "", &scenario);
    let table = folder.read("results.csv").replace(',', ";").replace("0.", "0,").replace("true", "TRUE");
    let resaved = format!("Last week\n\n{}", table.replace("metric", "Metric")).replace('\n', ";\r\n");
    let text =
        folder.write("again.csv", encoding_rs::WINDOWS_1252.encode(&resaved).0).run("compare again.csv s.toml").ok();
    assert!(text.contains("Nothing changes: the difference is exactly 0 in 10 figures"), "{text}");
}

#[test]
fn a_saved_sample_gets_an_interval_that_holds_however_much_luck_is_shared() {
    let folder = saved(&career(), "--engine sample", &career().replace("8%", "4%"));
    let row = folder.run("compare results.csv s.toml --engine sample --format csv").rows().metric("successes");
    let sides =
        ["old/s.toml", "s.toml"].map(|file| folder.run(&format!("run {file} --format csv")).rows().metric("successes"));
    assert_close(width(&row), width(&sides[0]) + width(&sides[1]));
    assert!(covers(&row, career_successes(0.48) - career_successes(0.36)), "{row:?}");
    assert_eq!(row.text("note"), "");
}

#[test]
fn a_saved_sample_of_another_seed_differs_only_by_noise() {
    let text = saved(&career(), "--engine sample --seed 2", &career()).run("compare results.csv s.toml").ok();
    assert!(text.contains("No change is found") && text.contains("Luck alone"), "{text}");
}

#[test]
fn a_table_that_is_no_result_table_is_refused() {
    let folder = saved(KIDNAP, "", KIDNAP);
    let table = folder.read("results.csv");
    let refused =
        |text: String, words: &[&str]| folder.write("bad.csv", text).run("compare bad.csv s.toml").refused(words);
    refused("Name,spy\nAda,3\n".into(), &["bad.csv", "no `scenario` column"]);
    refused(folder.run("compare results.csv s.toml --format csv").ok(), &["a `before` column"]);
    refused(format!("{table}{}\n", table.lines().nth(1).expect("a row")), &["repeats"]);
    refused(table.replacen("\ns,", "\na,", 1).replace("\ns,", "\nb,"), &["no rows of the scenario `s`", "a and b"]);
    refused(table.replace(",4000,", ",0,"), &["row 1 of bad.csv"]);
    folder.run("compare s.toml results.csv").refused(&["can only come first"]);
    folder.run("compare old").refused(&["is a folder"]);
}

#[test]
fn a_reports_parquet_table_is_read_and_the_comparison_is_drawn() {
    let swept = format!("{KIDNAP}sweep.build.spy = [5, 6]");
    let folder = two(&swept, &swept.replace("8%", "7%"));
    folder.write("other.toml", career()).run("report old/s.toml other.toml --out saved").ok();
    let rows = folder.run("compare saved/results.parquet s.toml --out drawn --format csv").rows();
    assert_close(rows.with("build.spy", 5).exact("success"), 0.03);
    assert!(folder.read("drawn/compare-s.html").contains("The largest changes in “success”"));
}

//! What is nudged, and how far it moves solved figures.

use super::{KIDNAP, sensitivity};
use crate::support::{Rows, assert_close};

fn rows(scenario: &str) -> Rows {
    sensitivity(scenario, "--format csv").rows()
}

#[track_caller]
fn assert_moves(rows: &Rows, nudged: &str, metric: &str, change: f64) {
    assert_close(rows.with("nudged", nudged).metric(metric).number("change"), change);
}

#[test]
fn each_number_of_each_rule_is_nudged_both_ways() {
    let rows = rows(KIDNAP);
    // A point a level is 6 points for Saboteur 6, and 3 for Security Master 3.
    assert_moves(&rows, "11% * saboteur", "success", 0.06);
    assert_moves(&rows, "9% * saboteur", "success", -0.06);
    assert_moves(&rows, "9% * level", "success", -0.03);
    // 64% of attempts fail. A tenth of 75% is 8 whole points, and a point a level is 11 for 11 levels.
    assert_moves(&rows, "83% - 5% * total", "captured", 0.64 * 0.08);
    assert_moves(&rows, "75% - 6% * total", "captured", -0.64 * 0.11);
}

#[test]
fn the_furthest_move_ranks_first_and_what_moves_nothing_has_no_metric() {
    let rows = rows(KIDNAP);
    let rank = |nudged: &str| rows.with("nudged", nudged).0[0].number("rank");
    // 7.04, 6, 5.12 and 3 points.
    let order = ["75% - 6% * total", "11% * saboteur", "83% - 5% * total", "9% * level"].map(rank);
    assert!(order[0] == 1.0 && order.is_sorted_by(|a, b| a < b), "{order:?}");
    let cap = rows.with("key", "operations.success_cap");
    assert!(!cap.0.is_empty() && cap.with("metric", "") == cap, "{cap:?}");
    assert_eq!(rows.with("key", "bomb_fleet.death").0, []);
}

#[test]
fn the_other_readings_are_tried_and_marked() {
    let bomb = "game = 'characters'\n[[experiment]]\nmechanic = 'bomb_fleet'\nbuild = { saboteur = 2 }";
    let row = rows(bomb).with("nudged", "per_fumble").metric("killed");
    // Two rolls fumble at 5%, and a check kills half the time: once, (1 - 0.95²) / 2; for each, 1 - 0.975².
    assert_close(row.number("before"), (1.0 - 0.95 * 0.95) / 2.0);
    assert_close(row.number("after"), 1.0 - 0.975 * 0.975);
    assert_eq!(row.text("origin"), "reading");
}

#[test]
fn parameters_and_house_rules_are_nudged() {
    let rows =
        rows(&format!("{KIDNAP}[parameters]\ncut = '8%'\n[rules]\nsecurity_master.saboteur_penalty = 'cut * level'"));
    assert_moves(&rows.with("key", "parameters.cut").with("origin", "parameter"), "7%", "success", 0.03);
    assert_moves(&rows.with("origin", "house rule"), "cut * level + 1%", "success", -0.01);
}

#[test]
fn a_sweep_reports_the_cell_that_moves_most_and_a_swept_rule_is_left_alone() {
    let sweep = "sweep = { 'build.saboteur' = '4..8', 'rules.operations.success_cap' = ['90%'] }";
    let rows = rows(&format!("{KIDNAP}{sweep}"));
    let row = rows.with("nudged", "11% * saboteur").metric("success");
    assert_close(row.number("change"), 0.08);
    assert!(row.text("where").contains("Saboteur 8") && row.number("cells_moved") == 5.0, "{row:?}");
    assert_eq!(rows.with("key", "operations.success_cap").0, []);
}

#[test]
fn a_nudge_that_changes_what_is_legal_says_so() {
    // Intrigue 1 allows 2 * 1 + 1 = 3 AP, which Find Employer takes whole.
    let rows = rows("game = 'intrigue'\n[[experiment]]\nmechanic = 'find_employer'");
    assert_eq!(rows.with("key", "find_employer.ap").with("nudged", 4).0[0].number("cells_recast"), 1.0);
}

#[test]
fn the_page_names_the_first_rule_and_the_first_reading() {
    for format in ["table", "markdown", "bbcode"] {
        let page = sensitivity(KIDNAP, &format!("--format {format}")).ok();
        let page = page.replace('\\', "").split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(page.contains("The results hang most on capture_character.capture") && page.contains("██"), "{page}");
        assert!(page.contains("the first thing to settle"), "{page}");
    }
    assert!(sensitivity(KIDNAP, "--format json").ok().contains("\"cells_moved\""));
}

#[test]
fn bad_input_is_refused() {
    sensitivity(KIDNAP, "--experiment kidnip").refused(&["unknown experiment", "kidnap"]);
    sensitivity(&KIDNAP.replace("saboteur = 6", "spy = 2"), "").refused(&["not legal"]);
    sensitivity("game = ", "").refused(&["s.toml"]);
}

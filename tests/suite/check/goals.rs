//! `[[goal]]`.

use super::{assert_says, check};
use crate::{
    compare::{KIDNAP, SOFTER},
    support::{Folder, Rows},
};

/// The kidnapping, which succeeds 36% of the time, with more lines for its experiment and a goal.
fn with_goal(experiment: &str, goal: &str) -> String {
    let metric = if goal.contains("metric") { "" } else { "metric = \"success\"" };
    format!("{KIDNAP}{experiment}\n[[goal]]\nname = \"gamble\"\nexperiment = \"kidnap\"\n{metric}\n{goal}\n")
}

const GUARDS: &str = "sweep.target.guarded_by.security_master = \"0..5\"";

#[test]
fn the_ends_count_as_inside_to_within_the_tolerance() {
    for (bounds, status) in [
        ("between = [\"36%\", \"36%\"]", 0),
        ("at_least = 0.3600000009", 0),
        ("at_least = 0.360000002", 1),
        ("at_most = 0.3599999991", 0),
        ("at_most = 0.359999998", 1),
    ] {
        assert_eq!(check(&with_goal("", bounds), "").status, Some(status), "{bounds}");
    }
}

#[test]
fn a_near_miss_shows_enough_digits_to_be_believed() {
    assert_says(check(&with_goal("", "at_least = \"36%\""), "--set parameters.penalty=8.001%"), 1, &["35.997%"]);
}

#[test]
fn every_picked_row_must_hold() {
    // 60%, 52%, 44%, 36%, 28% and 20%.
    assert_says(check(&with_goal(GUARDS, "at_least = \"30%\""), ""), 1, &["misses in 2 of 6 rows", "20.0% to 60.0%"]);
    let some = "at_least = \"30%\"\nwhere.target.guarded_by.security_master = [1, 3]";
    assert_says(check(&with_goal(GUARDS, some), ""), 0, &["36.0% to 52.0%", "Passed"]);
}

#[test]
fn only_the_baseline_counts_unless_a_variant_is_named() {
    let scenario = |goal| with_goal("", goal) + SOFTER;
    assert_says(check(&scenario("at_most = \"37%\""), ""), 0, &["39.0% (fails)"]);
    assert_says(check(&scenario("at_least = \"37%\""), ""), 1, &["39.0% (holds)"]);
    assert_says(check(&scenario("at_most = \"37%\"\nwhere.variant = \"softer\""), ""), 1, &["39.0% fails"]);
    assert_says(check(&scenario("at_least = \"37%\"\nwhere.variant = \"softer\""), ""), 0, &["39.0% holds"]);
}

#[test]
fn a_goal_that_picks_no_row_is_an_error() {
    let picking = |condition: &str| check(&with_goal(GUARDS, &format!("at_least = 0\nwhere.{condition}")), "");
    picking("target.guarded_by.security_master = 9").refused(&["s.toml:", "`gamble` picks no row", "4 or 5"]);
    picking("target.guarded_by.security_master = [1, 9]").refused(&["is 9"]);
    picking("variant = \"softer\"").refused(&["picks no row"]);
    let lacking = with_goal("", "metric = \"kill_shots\"\nat_least = 0\nwhere.mechanic = \"capture_character\"");
    let lacking = lacking.replacen("\"capture_character\"", "[\"capture_character\", \"bomb_fleet\"]", 1);
    check(&lacking, "").refused(&["picks no row", "kill_shots"]);
    check(KIDNAP, "").refused(&["no [[goal]] or [[example]]"]);
}

#[test]
fn a_row_that_is_not_legal_or_has_no_figure_fails() {
    assert_says(check(&with_goal("sweep.build.saboteur = [0, 6]", "at_least = 0"), ""), 1, &["not legal"]);
    let empty = with_goal("[metrics]\nper_death = \"success / killed\"", "metric = \"per_death\"\nat_least = 0");
    assert_says(check(&empty, ""), 1, &["divides by zero"]);
}

#[test]
fn a_rate_that_the_table_leaves_out_is_zero() {
    assert_says(check(&with_goal("", "metric = \"unfinished\"\nat_most = 0"), ""), 0, &["impossible"]);
}

#[test]
fn a_goal_judges_the_point_that_best_chose() {
    let best = "sweep.build.saboteur = \"3..8\"\nbest = { over = [\"build.saboteur\"], maximise = \"success\" }";
    assert_says(check(&with_goal(best, "at_least = \"56%\""), ""), 0, &["56.0%"]);
    check(&with_goal(best, "at_least = 0\nwhere.build.saboteur = 4"), "").refused(&["picks no row"]);
}

#[test]
fn an_undecided_sample_gets_more_trials_up_to_a_bound() {
    let judged = |bound: &str, threads: u32| {
        let ran =
            check(&with_goal("", bound), &format!("--engine sample --trials 1000 --threads {threads} --format csv"));
        let row = Rows::parse(&ran.out).metric("success");
        (ran.status, row.text("verdict").to_owned(), row.number("trials"), ran.out)
    };
    // The margin is 3 points at 1,000 trials, and 0.4 at 64,000.
    let (status, verdict, trials, _) = judged("at_least = \"25%\"", 1);
    assert_eq!((status, &*verdict, trials), (Some(0), "holds", 1_000.0));
    let (status, verdict, trials, out) = judged("at_least = \"35%\"", 1);
    assert!((status, &*verdict) == (Some(0), "holds") && trials > 1_000.0, "{out}");
    assert_eq!(out, judged("at_least = \"35%\"", 3).3);
    let (status, verdict, trials, _) = judged("between = [\"36%\", \"36.1%\"]", 1);
    assert_eq!((status, &*verdict, trials), (Some(1), "undecided", 64_000.0));
}

#[test]
fn one_failing_file_fails_a_folder_in_every_format() {
    let folder = Folder::with("all/a.toml", with_goal("", "at_least = \"30%\""));
    folder.write("all/b.toml", with_goal("", "at_least = \"40%\"")).write("all/c.toml", KIDNAP);
    for format in ["table", "csv", "json", "markdown", "bbcode"] {
        assert_says(folder.run(&format!("check all --format {format}")), 1, &["gamble", "holds", "fails"]);
    }
}

//! Variants against the baseline.

use super::{KIDNAP, SOFTER, career, compare};
use crate::support::assert_close;

#[test]
fn a_variant_gives_before_after_and_the_difference() {
    // Success goes from 60% - 24% to 60% - 21%, and capture from 64% x 20% to 61% x 20%.
    let rows = compare(&format!("{KIDNAP}{SOFTER}"), "--format csv").rows();
    for (metric, before, after) in [("success", 0.36, 0.39), ("captured", 0.128, 0.122)] {
        let row = rows.metric(metric);
        assert_close(row.number("before"), before);
        assert_close(row.number("after"), after);
        assert_close(row.number("exact"), after - before);
        assert_eq!((row.text("variant"), row.text("trials")), ("softer", "4000"));
    }
}

#[test]
fn the_columns_are_the_result_tables_and_the_largest_change_is_first() {
    let scenario = format!("{KIDNAP}sweep = {{ build.saboteur = \"1..8\" }}{SOFTER}");
    let text = compare(&scenario, "--format csv --engine exact").ok();
    let header = "scenario,experiment,mechanic,variant,build,target,metric,estimate,low,high,exact,trials,note";
    assert_eq!(text.lines().next(), Some(&*format!("{header},before,after,build.saboteur")));
    let sizes: Vec<f64> = crate::support::Rows::parse(&text).0.iter().map(|row| row.number("exact").abs()).collect();
    assert!(sizes[0] > 0.0 && sizes.is_sorted_by(|a, b| a + 1e-12 >= *b), "{sizes:?}");
}

#[test]
fn a_tweak_that_changes_nothing_gives_exactly_zero() {
    // The same penalty in other words, and a cap that 36% never meets.
    let idle = "[metrics]\nper_loss = \"successes / captured\"\n\
                [variants.same]\nsecurity_master.saboteur_penalty = \"level * 0.08\"\noperations.success_cap = \"90%\"";
    for engine in ["both", "sample"] {
        let rows = compare(&format!("{}{idle}", career()), &format!("--format csv --engine {engine}")).rows();
        rows.metric("per_loss");
        for row in &rows.0 {
            assert_eq!(["estimate", "low", "high"].map(|column| row.number(column)), [0.0; 3], "{row:?}");
        }
    }
    assert!(compare(&format!("{}{idle}", career()), "").ok().contains("Nothing changes"));
}

#[test]
fn a_metric_that_the_tweak_does_not_reach_stays_at_exactly_zero() {
    let tweak = "[metrics]\nodds = \"success / (1 - success)\"\n[variants.risky]\ncapture_character.capture = \"50%\"";
    let rows = compare(&format!("{KIDNAP}{tweak}"), "--format csv --engine sample").rows();
    for row in ["success", "odds"].map(|metric| rows.metric(metric)) {
        assert_eq!(["estimate", "low", "high"].map(|column| row.number(column)), [0.0; 3], "{row:?}");
    }
    assert!(rows.metric("captured").number("low") > 0.15);
}

#[test]
fn a_change_too_rare_to_be_seen_keeps_an_interval() {
    let tweak = "[variants.hair]\nparameters.penalty = \"7.99999%\"";
    let row = compare(&format!("{KIDNAP}{tweak}"), "--format csv").rows().metric("success");
    assert_eq!(row.number("estimate"), 0.0);
    assert!(row.number("exact") > 0.0 && row.number("high") > row.number("exact"), "{row:?}");
}

#[test]
fn set_is_the_tweak_where_the_file_has_no_variant() {
    let row = compare(KIDNAP, "--set parameters.penalty=5% --format csv").rows().metric("success");
    assert_close(row.number("exact"), 0.45 - 0.36);
    assert_eq!(row.text("variant"), "parameters.penalty=5%");
    compare(KIDNAP, "").refused(&["no variant", "--set"]);
}

#[test]
fn set_lies_under_both_sides_where_it_has_one() {
    let flags = "--set capture_character.success=50% --format csv";
    let row = compare(&format!("{KIDNAP}{SOFTER}"), flags).rows().metric("success");
    assert_close(row.number("before"), 0.26);
    assert_close(row.number("after"), 0.29);
}

#[test]
fn a_change_of_legality_is_reported() {
    let scenario = r#"
        game = "characters"
        parameters.rank = 3
        variants.lower.parameters.rank = 2
        variants.higher.parameters.rank = 4
        [[experiment]]
        mechanic = "bomb_fleet"
        build.saboteur = "rank"
        sweep.with.energy = "2..5"
    "#;
    let rows = compare(scenario, "--format csv --engine exact").rows();
    let note =
        |variant, energy| rows.with("variant", variant).with("with.energy", energy).metric("").text("note").to_owned();
    assert!(note("lower", 3).starts_with("no longer legal: "));
    assert!(note("higher", 4).starts_with("now legal"));
    assert!(note("higher", 5).starts_with("not legal: "));
    assert!(compare(scenario, "--engine exact").ok().contains("no longer legal"));
}

#[test]
fn the_best_points_of_both_sides_meet_even_where_they_differ() {
    // The weakest agent to reach 38%: 70% - 24% under the baseline, and 60% - 21% under the variant.
    let best = "sweep.build.saboteur = \"1..10\"\n\
                best = { over = [\"build.saboteur\"], minimise = \"success\", subject_to = \"success >= 38%\" }";
    let row = compare(&format!("{KIDNAP}{best}{SOFTER}"), "--format csv").rows().metric("success");
    assert_close(row.number("exact"), 0.39 - 0.46);
    assert_eq!(row.text("note"), "build.saboteur goes from 7 to 6");
}

#[test]
fn a_figure_that_a_division_by_zero_takes_away_is_reported() {
    let tweak = "[metrics]\ntries = \"1 / success\"\n[variants.shut]\nparameters.penalty = \"20%\"";
    let row = compare(&format!("{KIDNAP}{tweak}"), "--format csv").rows().metric("tries");
    assert_close(row.number("before"), 1.0 / 0.36);
    assert_eq!(["after", "exact", "note"].map(|column| row.text(column)), ["", "", "there is no figure now"]);
}

#[test]
fn every_format_shows_the_change() {
    for format in ["table", "markdown", "bbcode"] {
        let text = compare(&format!("{KIDNAP}{SOFTER}"), &format!("--format {format}")).ok();
        assert!(["36.0%", "39.0%", "3.0 points"].iter().all(|part| text.contains(part)), "{text}");
    }
    let json: serde_json::Value = compare(&format!("{KIDNAP}{SOFTER}"), "--format json").ok().parse().expect("JSON");
    assert_close(json[0]["after"].as_f64().expect("a number"), 0.39);
}

#[test]
fn a_long_list_is_cut_unless_all_is_asked_for() {
    let scenario = format!("{KIDNAP}sweep.build.saboteur = \"1..10\"{SOFTER}");
    let [short, long] = ["", "--all"].map(|flag| compare(&scenario, &format!("--engine exact {flag}")).ok());
    assert!(short.contains("Not listed") && !long.contains("Not listed"));
    assert!(long.lines().count() > short.lines().count());
}

#[test]
fn the_thread_count_changes_no_byte() {
    let scenario = format!("{}[metrics]\nper_loss = \"successes / captured\"{SOFTER}", career());
    let [one, three] =
        [1, 3].map(|threads| compare(&scenario, &format!("--trials 30000 --threads {threads} --format csv")).ok());
    assert_eq!(one, three);
}

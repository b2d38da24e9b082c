//! The experiment key `best`.

use crate::support::{Ran, Rows, run};

/// A spy of score 5, who can afford boosts up to 5, against an unknown House.
fn spy(keys: &str) -> Ran {
    let scenario = format!(
        "game = 'intrigue'\n[metrics]\nper_ap = 'success / ap'\n[[experiment]]\nmechanic = 'gather_location_intel'\n\
         build = 'c3d2i3'\ntarget = 'starting_house'\nsweep.with.boost = '0..7'\n{keys}"
    );
    run(&scenario, "--engine exact")
}

fn best(aim: &str) -> Rows {
    spy(&format!("best = {{ over = ['with.boost'], {aim} }}")).rows()
}

#[track_caller]
fn assert_chosen(rows: &Rows, boost: i32, successes: f64) {
    assert_eq!(rows.with("with.boost", boost), *rows);
    rows.assert_exact(&[("success", successes / 12.0), ("ap", f64::from(2 + boost))]);
}

#[test]
fn the_choice_is_made_before_the_owner_is_drawn() {
    // Boosts of 0 to 3 beat 3, 7, 10 and 12 Houses, so 3 is the first that is sure. A spy who
    // knew the owner would pay 2 + (4 x 1 + 3 x 2 + 2 x 3) / 12 AP on average, not 5.
    assert_chosen(&best("maximise = 'success'"), 3, 12.0);
}

#[test]
fn a_condition_narrows_the_choice() {
    assert_chosen(&best("maximise = 'success', subject_to = 'ap <= 4'"), 2, 10.0);
}

#[test]
fn a_cost_can_be_minimised() {
    assert_chosen(&best("minimise = 'ap', subject_to = 'success >= 50%'"), 1, 7.0);
}

#[test]
fn a_derived_metric_can_be_the_aim() {
    // 3/2, 7/3, 10/4 and 12/5 Houses for each AP.
    assert_chosen(&best("maximise = 'per_ap'"), 2, 10.0);
}

#[test]
fn where_no_point_qualifies_there_is_a_reason_and_no_figure() {
    let row = best("minimise = 'ap', subject_to = 'success > 1'").metric("");
    assert!(row.text("note").contains("no with.boost meets success > 1"), "{row:?}");
}

#[test]
fn each_point_of_the_other_keys_has_its_own_best() {
    let rows = spy("sweep.build.diplomacy = [2, 4]\nbest = { over = ['with.boost'], maximise = 'success' }").rows();
    assert_chosen(&rows.with("build.diplomacy", 2), 3, 12.0);
    assert_chosen(&rows.with("build.diplomacy", 4), 1, 12.0);
}

#[test]
fn a_faulty_best_is_refused() {
    spy("best = { over = ['with.bost'], maximise = 'success' }").refused(&["with.bost", "with.boost"]);
    spy("best = { over = ['with.boost'] }").refused(&["maximise", "minimise"]);
    spy("best = { over = ['with.boost'], maximise = 'sucess' }").refused(&["sucess", "success"]);
}

//! Luck is never a move.

use super::{KIDNAP, sensitivity};

#[test]
fn a_sampled_move_is_reported_only_once_the_trials_show_it() {
    let moved = |trials: u32| {
        let rows = sensitivity(KIDNAP, &format!("--engine sample --trials {trials} --format csv")).rows();
        rows.with("nudged", "11% * saboteur").with("metric", "success").0
    };
    // The move is 6 points, so some 3 of 50 paired trials differ, which luck could do.
    assert_eq!(moved(50), []);
    let row = &moved(20_000)[0];
    assert!(row.number("low") < row.number("change") && (row.number("change") - 0.06).abs() < 0.01, "{row:?}");
}

#[test]
fn nothing_that_the_solver_finds_still_moves_in_a_sample() {
    let moved = |flags: &str| -> Vec<_> {
        let rows = sensitivity(KIDNAP, &format!("{flags} --format csv")).rows().0;
        let moved = rows.iter().filter(|row| !row.text("metric").is_empty());
        moved.map(|row| ["key", "nudged", "metric"].map(|column| row.text(column).to_owned())).collect()
    };
    let solved = moved("");
    for seed in 1..=5 {
        let sampled = moved(&format!("--engine sample --trials 3000 --seed {seed}"));
        assert!(!sampled.is_empty() && sampled.iter().all(|found| solved.contains(found)), "{sampled:?}");
    }
}

#[test]
fn no_thread_count_changes_a_byte() {
    let printed = |threads| sensitivity(KIDNAP, &format!("--engine sample --trials 3000 --threads {threads}")).ok();
    assert_eq!(printed(1), printed(3));
}

//! Tells a change from luck, however many rows there are.

use super::{Finding, Row};
use crate::engine::{Estimate, Figure, statistics::Z};

/// The chance that luck alone passes for a change anywhere in one comparison is 1 in this.
pub const FALSE_ALARM: u64 = 1_000;

/// Sets the finding of every row that has a metric.
pub fn sift(rows: &mut [Row]) {
    let is_sampled = |row: &&Row| row.difference.exact.is_none() && row.difference.sampled.is_some();
    let tests = rows.iter().filter(is_sampled).count();
    for row in rows.iter_mut().filter(|row| row.metric.is_some()) {
        row.finding = match row.difference.value() {
            None => Finding::Recast,
            Some(0.0) => Finding::Same,
            Some(_) if is_more_than_luck(&row.difference, tests) => Finding::Changed,
            Some(_) => Finding::Noise,
        };
    }
}

/// Whether a difference is real, where it is one of `tests` that are looked at together.
pub fn is_more_than_luck(difference: &Figure, tests: usize) -> bool {
    // Bonferroni's correction, on the tail bound 2 exp(-t²/2).
    let threshold = 2.0 * libm::log(2.0 * FALSE_ALARM as f64 * tests.max(1) as f64);
    let is_strong = |sampled: Estimate| sampled.value != 0.0 && strength(&sampled) > threshold;
    difference.exact.map_or_else(|| difference.sampled.is_some_and(is_strong), |exact| exact != 0.0)
}

/// The square of the self-normalised sum, whose tail stays thin even over a few trials.
fn strength(difference: &Estimate) -> f64 {
    let towards_zero = if difference.value > 0.0 { difference.low } else { difference.high };
    let error = (difference.value - towards_zero).abs() / Z / difference.value.abs();
    let trials = difference.trials as f64;
    if error == 0.0 { f64::INFINITY } else { trials / (1.0 + (trials - 1.0).max(1.0) * error * error) }
}

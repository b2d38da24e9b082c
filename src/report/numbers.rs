//! Figures as text, with no more digits than they earn.

use crate::{engine::Figure, mechanic::Metric};

/// A figure for a sentence: `42.0%`, `7.5`, `impossible`.
pub fn figure(metric: &Metric, figure: &Figure) -> String {
    figure.value().map_or(String::new(), |number| value(metric.is_rate, number))
}

/// A value that is not known to be certain: `42.0%`, `2.81`.
pub fn value(is_rate: bool, value: f64) -> String {
    if is_rate { format!("{:.1}%", value * 100.0) } else { format!("{value:.2}") }
}

/// A difference with its sign: `+3.0 points`, `-0.25`.
pub fn change(is_rate: bool, change: f64) -> String {
    if is_rate { format!("{:+.1} points", change * 100.0) } else { format!("{change:+.2}") }
}

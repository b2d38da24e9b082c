//! Answers in sentences, computed from the results.

use crate::{
    scenario::Experiment,
    study::{CellResult, Study},
};

/// What one experiment shows, the most telling first.
pub fn of_experiment(_study: &Study, _experiment: &Experiment, _cells: &[CellResult]) -> Vec<String> {
    Vec::new()
}

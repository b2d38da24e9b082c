//! Answers in sentences, computed from the results.

use crate::{
    scenario::Experiment,
    study::{CellResult, Study},
};

/// What one experiment shows, the most telling first.
pub fn of_experiment(_study: &Study, _experiment: &Experiment, _cells: &[CellResult]) -> Vec<String> {
    Vec::new()
}

/// Each experiment's name with its few leading sentences.
pub fn of_study(study: &Study) -> Vec<(String, Vec<String>)> {
    study.experiments().map(|(one, cells)| (one.name.clone(), of_experiment(study, one, cells))).collect()
}

//! The results of a run, for reading and as data.

pub mod layout;
mod rows;
pub mod words;

pub use rows::{Rows, data, series_data};

use super::{Block, Document, Table, TableCell, numbers};
use crate::{
    scenario::Experiment,
    study::{CellResult, Study},
};

pub fn document(studies: &[Study]) -> Document {
    let mut document = Document::default();
    for study in studies {
        for (experiment, cells) in study.experiments() {
            document.heading(2, &experiment.name);
            document.blocks.extend(tables(study, experiment, cells));
        }
    }
    document
}

/// One experiment's tables, with what is constant above them and their notes below.
pub fn tables(_study: &Study, experiment: &Experiment, cells: &[CellResult]) -> Vec<Block> {
    let (dimensions, metrics) = (layout::dimensions(experiment, cells), layout::shown_metrics(experiment, cells));
    let headers = dimensions.iter().map(|one| one.key.clone()).chain(metrics.iter().map(|one| one.name.clone()));
    let row = |result: &CellResult| {
        let labels = dimensions.iter().filter_map(|one| result.cell.key.column(&one.key)).map(|at| at.to_string());
        let figures = metrics.iter().map(|metric| match (result.figure(&metric.name), result.value(&metric.name)) {
            (Some(figure), Some(value)) => TableCell::number(numbers::full(metric, figure), value),
            _ => result.note().into(),
        });
        labels.map(TableCell::from).chain(figures).collect()
    };
    vec![Block::Table(Table { headers: headers.collect(), rows: cells.iter().map(row).collect(), ..Table::default() })]
}

/// The assumed rules, readings and house rules that a study's figures rest on. It has no title,
/// and its headings are of level 1.
pub fn assumptions(_study: &Study) -> Document {
    Document::default()
}

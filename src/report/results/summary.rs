//! A sweep too large to list: each metric's extremes, and some of the cells.

use super::{grid, listing, tables::FULL_DATA, view::View, words};
use crate::{
    mechanic::Metric,
    report::{Block, Table, TableCell, numbers},
};

/// How many cells stand for the rest.
const SHOWN: usize = 26;

pub fn tables(view: &View) -> Vec<Block> {
    let count = view.cells.values.len();
    let extremes = Table {
        caption: format!("Over all {}", words::counted(count, "cell")),
        headers: ["Metric", "Lowest", "Where", "Average", "Highest", "Where"].map(String::from).into(),
        rows: view.metrics.iter().filter_map(|metric| extremes(view, metric)).collect(),
    };
    let some: Vec<_> = grid::thinned(count, SHOWN).into_iter().map(|index| view.cells.values[index]).collect();
    let pointer = format!("Below are {} evenly spaced cells; {FULL_DATA}.", some.len());
    [Block::Table(extremes), Block::Paragraph(pointer)].into_iter().chain(listing::tables(view, &some)).collect()
}

fn extremes(view: &View, metric: &Metric) -> Option<Vec<TableCell>> {
    let numbered = view.cells.values.iter().enumerate();
    let values: Vec<_> = numbered.filter_map(|(index, result)| Some((index, result.value(&metric.name)?))).collect();
    let average = values.iter().map(|(_, value)| value).sum::<f64>() / values.len() as f64;
    let end = |sign: f64| {
        let &(index, _) = values.iter().min_by(|a, b| (sign * a.1).total_cmp(&(sign * b.1)))?;
        let place = view.words.place(&view.cells.place(index));
        Some([listing::figure(view.cells.values[index], metric, numbers::figure), place.into()])
    };
    let mut row = vec![listing::heading(metric).into()];
    row.extend(end(1.0)?);
    row.push(TableCell::number(numbers::value(metric.is_rate, average), average));
    row.extend(end(-1.0)?);
    Some(row)
}

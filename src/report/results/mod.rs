//! The results of a run, for reading and as data.

pub mod layout;

use super::{Block, Data, Datum, Document};
use crate::{scenario::Point, study::Study};
use indexmap::IndexSet;

pub fn document(studies: &[Study]) -> Document {
    Document { blocks: vec![Block::Code(data(studies).csv())] }
}

/// The result table.
pub fn data(studies: &[Study]) -> Data {
    let cells = || studies.iter().flat_map(|study| study.cells.iter().map(move |result| (study, result)));
    let swept: IndexSet<&String> = cells().flat_map(|(_, result)| &result.cell.key.point).map(|(key, _)| key).collect();
    let fixed = "scenario experiment mechanic variant build target metric estimate low high exact trials note";
    let mut data = Data {
        columns: fixed.split(' ').chain(swept.iter().map(|key| key.as_str())).map(String::from).collect(),
        rows: Vec::new(),
    };
    for (study, result) in cells() {
        let key = &result.cell.key;
        let figures = result.figures().map(|(metric, figure)| (metric.name.clone(), *figure));
        for (metric, figure) in figures.chain(result.illegal().map(|_| Default::default())) {
            let names =
                [&study.scenario.name, &key.experiment, &key.mechanic, &key.variant, &key.build, &key.target, &metric];
            let sampled = figure.sampled;
            let numbers = [sampled.map(|e| e.value), sampled.map(|e| e.low), sampled.map(|e| e.high), figure.exact];
            let mut row: Vec<Datum> = names.map(|name| Datum::Text(name.clone())).into();
            row.extend(numbers.map(|number| number.map_or(Datum::Empty, Datum::Number)));
            row.extend([sampled.map_or(Datum::Empty, |e| Datum::Count(e.trials)), Datum::Text(result.note())]);
            row.extend(swept.iter().map(|&swept| match key.point.iter().find(|(key, _)| key == swept) {
                Some((_, Point::Number { value, .. })) => Datum::Number(value.to_f64()),
                Some((_, Point::Text(text))) => Datum::Text(text.clone()),
                None => Datum::Empty,
            }));
            data.rows.push(row);
        }
    }
    data
}

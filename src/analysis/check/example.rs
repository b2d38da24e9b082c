//! Plays the worked examples, and holds each figure against what the text expects.

use super::{Row, Verdict, row::Bounds, thrifty};
use crate::{
    formula::Number,
    scenario::{Cell, Example, Scenario},
    source::Problems,
    study::{CellResult, Options, Study},
};

#[derive(Clone)]
pub struct ExampleVerdict {
    pub example: Example,
    pub cell: Cell,
    /// Each expected value, with what was found.
    pub rows: Vec<(Number, Row)>,
    pub verdict: Verdict,
}

impl ExampleVerdict {
    /// A known conflict never fails a run.
    pub fn passes(&self) -> bool {
        self.verdict == Verdict::Holds || self.example.conflict.is_some()
    }
}

pub fn examples(scenario: &Scenario, options: &Options) -> Result<Vec<ExampleVerdict>, Problems> {
    let study = Study::of(scenario.of_examples(), &thrifty(options))?;
    let judge = |(example, result): (&Example, CellResult)| {
        let expected = example.expect.iter();
        let rows: Vec<_> =
            expected.filter_map(|(metric, value)| Some((*value, row(&result, metric, *value)?))).collect();
        let verdict = rows.iter().map(|(_, row)| row.verdict).max().unwrap_or(Verdict::Fails);
        ExampleVerdict { example: example.clone(), cell: result.cell, rows, verdict }
    };
    Ok(scenario.examples.iter().zip(study.cells).map(judge).collect())
}

fn row(result: &CellResult, metric: &str, expected: Number) -> Option<Row> {
    let expected = expected.to_f64();
    let mut row = Row::judge(result, metric, Bounds { low: expected, high: expected })?;
    // No number of trials pins a figure to a point, so a sample can only agree with it. At twice
    // the interval, luck fails a true example about once in 10,000 runs.
    if let Some(sampled) = row.sampled().filter(|_| row.verdict != Verdict::Holds) {
        let reach = 2.0 * sampled.low - sampled.value..=2.0 * sampled.high - sampled.value;
        row.verdict = if reach.contains(&expected) { Verdict::Holds } else { Verdict::Fails };
    }
    Some(row)
}

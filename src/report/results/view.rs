//! One experiment's results, arranged for tables and sentences.

use super::{
    cube::Cube,
    layout::{self, Dimension},
    words::{self, Words},
};
use crate::{
    mechanic::Metric,
    scenario::{Experiment, Scenario},
    study::{CellResult, Study},
};
use indexmap::IndexMap;
use std::collections::BTreeSet;

/// The most levels or cells that a sentence lists.
const MOST_NAMED: usize = 5;

pub struct View<'a> {
    pub scenario: &'a Scenario,
    pub experiment: &'a Experiment,
    pub cells: Cube<&'a CellResult>,
    /// The metrics for reading, the headline first.
    pub metrics: Vec<&'a Metric>,
    pub words: Words<'a>,
}

impl<'a> View<'a> {
    pub fn new(study: &'a Study, experiment: &'a Experiment, cells: &'a [CellResult]) -> View<'a> {
        View {
            scenario: &study.scenario,
            experiment,
            cells: Cube { dimensions: layout::dimensions(experiment, cells), values: cells.iter().collect() },
            metrics: layout::shown_metrics(experiment, cells),
            words: Words::new(&study.scenario, experiment),
        }
    }

    /// The swept keys that `best` chose.
    pub fn chosen_keys(&self) -> &'a [String] {
        self.experiment.best.as_ref().map_or(&[], |best| &best.over)
    }

    /// A legal cell's notes, less the one on `best`, which the tables show in their own way.
    pub fn remarks(&self, result: &'a CellResult) -> &'a [String] {
        match result.illegal() {
            Some(_) => &[],
            None => &result.notes[..result.notes.len().saturating_sub(usize::from(self.experiment.best.is_some()))],
        }
    }

    /// Some levels of one dimension: `Boost 0 and 2 to 5`, `Lone and Backed`.
    pub fn levels(&self, dimension: &Dimension, levels: &[usize]) -> String {
        let (key, points) = (&dimension.key, &dimension.levels);
        if !dimension.is_numeric() {
            return words::some_of(levels.iter().map(|&level| self.words.phrase(key, &points[level])), MOST_NAMED);
        }
        let run = |run: &[usize]| match run {
            [first, _, .., last] => vec![format!("{} to {}", points[*first], points[*last])],
            few => few.iter().map(|&level| points[level].to_string()).collect(),
        };
        let runs = levels.chunk_by(|a, b| a + 1 == *b).flat_map(run);
        format!("{} {}", self.words.key(key), words::some_of(runs, MOST_NAMED))
    }

    /// Where some of a cube's values stand: `for Lone at Boost 2 to 5`. Empty if they are all of them.
    pub fn region<T>(&self, cube: &Cube<T>, indices: &[usize]) -> String {
        let mut used = vec![BTreeSet::new(); cube.dimensions.len()];
        for &index in indices {
            used.iter_mut().zip(cube.levels_at(index)).for_each(|(used, level)| _ = used.insert(level));
        }
        if used.iter().map(BTreeSet::len).product::<usize>() != indices.len() {
            let place = |&index: &usize| self.words.place(&cube.place(index));
            return match indices {
                [first, second] => format!("{}, and {}", place(first), place(second)),
                _ => format!(
                    "in {} (such as {})",
                    words::counted(indices.len(), "case"),
                    indices.first().map(place).unwrap_or_default()
                ),
            };
        }
        let partial = cube.dimensions.iter().zip(used).filter(|(dimension, used)| used.len() < dimension.levels.len());
        let parts = partial.map(|(dimension, used)| {
            let levels: Vec<usize> = used.into_iter().collect();
            (&*dimension.key, &dimension.levels[0], self.levels(dimension, &levels))
        });
        Words::joined(parts.collect())
    }
}

/// The indices of a cube's values under each of the texts that they give, in order of first appearance.
pub fn grouped<T, Texts: IntoIterator<Item: std::hash::Hash + Eq>>(
    cube: &Cube<T>,
    texts: impl Fn(&T) -> Texts,
) -> IndexMap<Texts::Item, Vec<usize>> {
    let mut groups: IndexMap<_, Vec<usize>> = IndexMap::new();
    for (index, value) in cube.values.iter().enumerate() {
        texts(value).into_iter().for_each(|text| groups.entry(text).or_default().push(index));
    }
    groups
}

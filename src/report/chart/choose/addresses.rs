//! An experiment's cells, found by their level along each dimension.

use crate::{
    report::{
        chart::Labels,
        results::{
            layout::{self, Dimension},
            words::Words,
        },
    },
    scenario::{Experiment, Point},
    source::names,
    study::{CellResult, Study},
};
use rustc_hash::FxHashMap;

/// A level of each of some dimensions, as one number. Those of different dimensions add up to a cell's.
pub type Address = usize;

pub struct Cube<'a> {
    /// Numbered levels are in rising order.
    pub dimensions: Vec<Dimension>,
    pub cells: &'a [CellResult],
    words: Words<'a>,
    found: FxHashMap<Address, &'a CellResult>,
}

impl<'a> Cube<'a> {
    pub fn new(study: &'a Study, experiment: &'a Experiment, cells: &'a [CellResult]) -> Cube<'a> {
        let mut dimensions = layout::dimensions(experiment, cells);
        for dimension in dimensions.iter_mut().filter(|dimension| dimension.is_numeric()) {
            dimension.levels.sort_by_key(Point::number);
        }
        let indices: Vec<FxHashMap<&Point, usize>> =
            dimensions.iter().map(|dimension| dimension.levels.iter().zip(0..).collect()).collect();
        let address = |result: &CellResult| {
            dimensions.iter().zip(&indices).try_fold(0, |address, (dimension, indices)| {
                Some(address * dimension.levels.len() + indices.get(&result.cell.key.column(&dimension.key)?)?)
            })
        };
        let found = cells.iter().filter_map(|result| Some((address(result)?, result))).collect();
        Cube { dimensions, cells, words: Words::new(&study.scenario, experiment), found }
    }

    pub fn cell(&self, address: Address) -> Option<&'a CellResult> {
        self.found.get(&address).copied()
    }

    /// Every dimension, by its index.
    pub fn all(&self) -> Vec<usize> {
        (0..self.dimensions.len()).collect()
    }

    /// How many combinations of levels some dimensions have.
    pub fn count(&self, dimensions: &[usize]) -> usize {
        dimensions.iter().map(|&dimension| self.dimensions[dimension].levels.len()).product()
    }

    fn stride(&self, dimension: usize) -> usize {
        self.dimensions[dimension + 1..].iter().map(|inner| inner.levels.len()).product()
    }

    /// Each of those combinations, in order.
    pub fn addresses(&self, dimensions: &[usize]) -> Vec<Address> {
        dimensions.iter().fold(vec![0], |outer, &dimension| {
            let (count, stride) = (self.count(&[dimension]), self.stride(dimension));
            outer.into_iter().flat_map(|outer| (0..count).map(move |level| outer + level * stride)).collect()
        })
    }

    /// Which of a dimension's levels an address stands at.
    pub fn index(&self, dimension: usize, address: Address) -> usize {
        address / self.stride(dimension) % self.count(&[dimension])
    }

    fn level(&self, dimension: usize, address: Address) -> (&str, &Point) {
        let Dimension { key, levels } = &self.dimensions[dimension];
        (key, &levels[self.index(dimension, address)])
    }

    pub fn name(&self, dimensions: &[usize]) -> String {
        let keys = dimensions.iter().map(|&dimension| &self.dimensions[dimension].key);
        names::listed(keys.map(|key| if key.contains('.') { self.words.key(key) } else { key.clone() }), "and")
    }

    /// An address in words that stand alone.
    pub fn phrase(&self, dimensions: &[usize], address: Address) -> String {
        let levels = dimensions.iter().map(|&dimension| self.level(dimension, address));
        let mut text = String::new();
        for (key, point) in levels {
            text += match key {
                _ if text.is_empty() => "",
                "target" => " against ",
                _ => ", ",
            };
            text += &if key == "variant" { self.words.level(key, point) } else { self.words.phrase(key, point) };
        }
        text
    }

    pub fn labels(&self, dimensions: &[usize], addresses: &[Address]) -> Labels {
        let name = self.name(dimensions);
        match *dimensions {
            [only] if self.dimensions[only].is_numeric() => {
                let levels = addresses.iter().map(|&address| self.level(only, address));
                let texts = levels.clone().map(|(_, point)| point.to_string()).collect();
                Labels {
                    name,
                    texts,
                    numbers: levels.filter_map(|(_, point)| Some(point.number()?.to_f64())).collect(),
                }
            }
            _ => {
                let texts = addresses.iter().map(|&address| self.phrase(dimensions, address)).collect();
                Labels { name, ..Labels::named(texts) }
            }
        }
    }
}

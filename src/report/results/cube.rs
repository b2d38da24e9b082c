//! One value for each combination of some dimensions.

use super::layout::Dimension;
use crate::scenario::Point;

/// Keys with their values, which pick out a cell or a group of them.
pub type Place = Vec<(String, Point)>;

#[derive(Clone)]
pub struct Cube<T> {
    pub dimensions: Vec<Dimension>,
    /// The last dimension changes fastest.
    pub values: Vec<T>,
}

impl<T> Cube<T> {
    pub fn dimension(&self, key: &str) -> Option<&Dimension> {
        self.dimensions.iter().find(|dimension| dimension.key == key)
    }

    /// For each dimension, the index of the level that a value stands at.
    pub fn levels_at(&self, mut index: usize) -> Vec<usize> {
        let mut levels = vec![0; self.dimensions.len()];
        for (level, dimension) in levels.iter_mut().zip(&self.dimensions).rev() {
            (*level, index) = (index % dimension.levels.len(), index / dimension.levels.len());
        }
        levels
    }

    pub fn place(&self, index: usize) -> Place {
        let point = |(dimension, level): (&Dimension, usize)| (dimension.key.clone(), dimension.levels[level].clone());
        self.dimensions.iter().zip(self.levels_at(index)).map(point).collect()
    }

    pub fn entries(&self) -> impl Iterator<Item = (Place, &T)> {
        self.values.iter().enumerate().map(|(index, value)| (self.place(index), value))
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Cube<U> {
        Cube { dimensions: self.dimensions.clone(), values: self.values.iter().map(change).collect() }
    }

    /// The indices of the values that pass a test.
    pub fn matching(&self, test: impl Fn(&T) -> bool) -> Vec<usize> {
        (0..self.values.len()).filter(|&index| test(&self.values[index])).collect()
    }
}

impl<T: Clone> Cube<T> {
    /// For each combination of the other dimensions, a cube over those of `inner`, in that order.
    pub fn slices(&self, inner: &[&str]) -> Cube<Cube<T>> {
        let position = |key: &&str| self.dimensions.iter().position(|dimension| dimension.key == *key);
        let inner: Vec<usize> = inner.iter().filter_map(position).collect();
        let outer: Vec<usize> = (0..self.dimensions.len()).filter(|at| !inner.contains(at)).collect();
        let dimensions = |part: &[usize]| part.iter().map(|&at| self.dimensions[at].clone()).collect();
        let inner_offsets = self.offsets(&inner);
        let slice = |start: usize| Cube {
            dimensions: dimensions(&inner),
            values: inner_offsets.iter().map(|offset| self.values[start + offset].clone()).collect(),
        };
        Cube { dimensions: dimensions(&outer), values: self.offsets(&outer).into_iter().map(slice).collect() }
    }

    /// How far into the values each combination of some dimensions lies.
    fn offsets(&self, part: &[usize]) -> Vec<usize> {
        part.iter().fold(vec![0], |offsets, &at| {
            let stride: usize = self.dimensions[at + 1..].iter().map(|dimension| dimension.levels.len()).product();
            let levels = 0..self.dimensions[at].levels.len();
            offsets.into_iter().flat_map(|offset| levels.clone().map(move |level| offset + level * stride)).collect()
        })
    }
}

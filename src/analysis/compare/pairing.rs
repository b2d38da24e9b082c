//! Finds each cell's like on the other side.

use super::known::{Known, Live};
use crate::{
    formula::Number,
    scenario::{CellKey, Point, Scenario},
    source::names,
};
use rustc_hash::{FxHashMap, FxHashSet};

pub struct Pair<'a> {
    /// The later side's, where the cell is there.
    pub key: CellKey,
    pub before: Option<&'a Known<'a>>,
    pub after: Option<&'a Known<'a>>,
}

impl<'a> Pair<'a> {
    pub fn is_solved(&self) -> bool {
        let is_solved = |cell: &Known| cell.figures.iter().any(|(_, figure)| figure.exact.is_some());
        [self.before, self.after].into_iter().flatten().all(is_solved)
    }

    /// Whether every figure agrees to the last bit, as it does where the same rules met the same luck.
    pub fn is_repeat(&self) -> bool {
        let figures = |cell: &'a Known| cell.figures.iter().map(|(name, figure)| (name, figure.sampled, figure.exact));
        self.before.zip(self.after).is_some_and(|(before, after)| figures(before).eq(figures(after)))
    }

    /// Both sides, if they can be played and there is something to learn from it.
    pub fn to_replay(&self) -> Option<[Live<'a>; 2]> {
        let (before, after) = self.before.zip(self.after)?;
        Some([before.live?, after.live?]).filter(|_| before.has_values() && after.has_values() && !self.is_repeat())
    }
}

/// A cell's columns in one spelling and order.
type Name = Vec<(String, String)>;

fn spelling(point: &Point) -> String {
    match point {
        // A saved table has only the nearest float.
        Point::Number { value, .. } => Number::from_f64(value.to_f64()).to_string(),
        // A spreadsheet saves `true` as `TRUE`.
        Point::Text(text) => text.trim().to_lowercase(),
    }
}

fn columns(key: &CellKey) -> impl Iterator<Item = (&str, Point)> {
    let fixed = ["experiment", "mechanic", "variant", "build", "target"].into_iter();
    let swept = key.point.iter().map(|(column, point)| (&**column, point.clone()));
    fixed.filter_map(|column| Some((column, key.column(column)?))).chain(swept)
}

fn name(key: &CellKey, ignores: impl Fn(&str) -> bool) -> Name {
    let kept = columns(key).filter(|(column, _)| !ignores(column));
    let mut name: Name = kept.map(|(column, point)| (column.to_owned(), spelling(&point))).collect();
    name.sort();
    name
}

/// The columns in which two paired cells differ, in words.
pub fn differences(before: &CellKey, after: &CellKey) -> Option<String> {
    let differing = columns(before).filter(|(column, _)| *column != "variant").filter_map(|(column, was)| {
        let now = after.column(column).filter(|now| spelling(now) != spelling(&was))?;
        let [was, now] = [was, now].map(|point| Some(point.to_string()).filter(|text| !text.is_empty()));
        Some(format!("{column} goes from {} to {}", was.as_deref().unwrap_or("none"), now.as_deref().unwrap_or("none")))
    });
    Some(names::listed(differing, "and")).filter(|text| !text.is_empty())
}

/// By experiment, the columns that may differ within a pair: what `best` chooses, and the label of
/// a lone build or target, which follows its settings.
fn loose_columns<'a>(sides: [&[&'a Known]; 2], scenarios: &[&'a Scenario]) -> FxHashSet<(&'a str, &'a str)> {
    let mut loose = FxHashSet::default();
    for experiment in scenarios.iter().flat_map(|scenario| &scenario.experiments) {
        loose.extend(experiment.best.iter().flat_map(|best| &best.over).map(|key| (&*experiment.name, &**key)));
        loose.extend(["build", "target"].map(|column| (&*experiment.name, column)));
    }
    for cells in sides {
        let mut first = FxHashMap::default();
        for key in cells.iter().map(|cell| cell.key) {
            for (column, label) in [("build", &key.build), ("target", &key.target)] {
                if *first.entry((&key.experiment, column)).or_insert(label) != label {
                    loose.remove(&(&*key.experiment, column));
                }
            }
        }
    }
    loose
}

/// With `variant`, the baseline's cells meet that variant's. Cells with no like stand alone.
pub fn pairs<'a>(
    before: &[&'a Known<'a>],
    after: &[&'a Known<'a>],
    scenarios: &[&'a Scenario],
    variant: Option<&str>,
) -> Vec<Pair<'a>> {
    let mut waiting: Vec<Option<&Known>> = before.iter().copied().map(Some).collect();
    let mut pairs: Vec<Pair> =
        after.iter().map(|&cell| Pair { key: cell.key.clone(), before: None, after: Some(cell) }).collect();
    for loose in [FxHashSet::default(), loose_columns([before, after], scenarios)] {
        let name = |key: &CellKey| {
            name(key, |column| column == "variant" && variant.is_some() || loose.contains(&(&*key.experiment, column)))
        };
        // A name that two cells share names neither.
        let mut by_name: FxHashMap<Name, Option<usize>> = FxHashMap::default();
        for (index, cell) in waiting.iter().enumerate().filter_map(|(index, cell)| Some((index, (*cell)?))) {
            by_name.entry(name(cell.key)).and_modify(|only| *only = None).or_insert(Some(index));
        }
        for pair in pairs.iter_mut().filter(|pair| pair.before.is_none()) {
            pair.before = by_name.get(&name(&pair.key)).and_then(|&only| waiting[only?].take());
        }
    }
    pairs.extend(waiting.into_iter().flatten().map(|cell| {
        let key = CellKey { variant: variant.unwrap_or(&cell.key.variant).to_owned(), ..cell.key.clone() };
        Pair { key, before: Some(cell), after: None }
    }));
    pairs
}

//! The builds and targets that have names.

use crate::{
    declare::Side,
    source::{Entry, Node, Problem, names},
};
use indexmap::IndexMap;
use std::sync::Arc;

/// Keyed by canonical name.
type Shelf = IndexMap<String, Entry>;

#[derive(Clone, Default)]
pub struct Library {
    /// The file's builds, its targets, and those that the game ships.
    shelves: Arc<[Shelf; 3]>,
}

impl Library {
    pub fn new(builds: Vec<Entry>, targets: Vec<Entry>, presets: Vec<Entry>) -> Library {
        let shelf =
            |entries: Vec<Entry>| entries.into_iter().map(|entry| (names::canonical(&entry.key), entry)).collect();
        Library { shelves: Arc::new([builds, targets, presets].map(shelf)) }
    }

    /// The file's own builds, or its own targets.
    pub fn written(&self, side: Side) -> impl Iterator<Item = &Entry> {
        self.shelves[usize::from(side == Side::Target)].values()
    }

    /// What `name` means on `side`: that side's own first, then the other's, then the game's.
    /// Those in `resolving` are passed over, so that a build can be `like` a shipped one of its name.
    pub fn find(&self, name: &Node, side: Side, resolving: &[&Entry]) -> Result<&Entry, Problem> {
        let written = name.text()?;
        let key = names::canonical(written);
        let order = if side == Side::Target { [1, 0, 2] } else { [0, 1, 2] };
        let found = || order.into_iter().filter_map(|shelf| self.shelves[shelf].get(&key));
        match found().find(|entry| !resolving.iter().any(|open| std::ptr::eq(*open, *entry))) {
            Some(entry) => Ok(entry),
            None if found().next().is_some() => {
                let circle = resolving.iter().map(|entry| &*entry.key).chain([written]).collect::<Vec<_>>().join(" → ");
                Err(name.problem(format!("`{written}` is built from itself")).help(circle))
            }
            None => {
                let known = order.into_iter().flat_map(|shelf| self.shelves[shelf].values()).map(|entry| &*entry.key);
                let what = if side == Side::Target { "target" } else { "build" };
                Err(Problem::unknown(what, written, known).or_at(&name.place))
            }
        }
    }
}

//! Short labels for an experiment's builds and targets.

use super::{Experiment, Scenario, draws::Resolver};
use crate::{
    declare::{Parameters, Side},
    source::{Entry, Node, Raw, names},
};

impl Scenario {
    /// One label for each build or target, all different. It is empty where nothing is written.
    pub(super) fn labels(&self, experiment: &Experiment, side: Side) -> Vec<String> {
        let nodes = if side == Side::Build { &experiment.builds } else { &experiment.targets };
        let swept: Vec<&str> = experiment
            .sweep
            .iter()
            .filter_map(|axis| Side::split(&axis.key))
            .filter(|key| key.0 == side)
            .map(|key| key.1)
            .collect();
        let mut uses = rustc_hash::FxHashMap::<String, usize>::default();
        let distinct = |label: String| {
            let count = uses.entry(label.clone()).or_default();
            *count += 1;
            if *count == 1 { label } else { format!("{label} ({count})").trim().to_owned() }
        };
        nodes.iter().map(|node| self.label(node, side, &swept)).map(distinct).collect()
    }

    fn label(&self, node: &Node, side: Side, swept: &[&str]) -> String {
        let Ok(mut entries) = node.flattened() else {
            return self.library.find(node, side, &[]).map_or_else(|_| node.to_string(), |entry| entry.key.clone());
        };
        entries.retain(|entry| !swept.contains(&&*entry.key));
        // A game's label fills in what is left out, which a sweep over this table would belie.
        let by_game = self
            .game
            .label
            .filter(|_| swept.iter().all(|key| key.contains('.')) && node.get("like").is_none())
            .and_then(|label| {
                let keys = if side == Side::Build { &self.game.build } else { &self.game.target };
                let table = Node::table_at(entries.clone(), &node.place);
                match &Resolver::new(&self.library, &Parameters::default(), side).resolve(&[table], keys).ok()?[..] {
                    [(_, fields)] if !fields.is_empty() => label(side, fields),
                    _ => None,
                }
            });
        by_game.unwrap_or_else(|| names::shortened(&entries.iter().filter_map(phrase).collect::<Vec<_>>().join(", ")))
    }
}

fn phrase(entry: &Entry) -> Option<String> {
    let name = entry.key.replace(['_', '.'], " ");
    let options = |list: &Node| format!("one of {}", list.items().len());
    Some(match (&*entry.key, &entry.node.raw, entry.node.get("one_of")) {
        ("weights", ..) => return None,
        ("one_of", ..) => options(&entry.node),
        ("like", Raw::Text(like), _) => like.to_string(),
        (_, _, Some(list)) => format!("{name} {}", options(list)),
        (_, Raw::Flag(true), _) => name,
        (_, Raw::Flag(false), _) => format!("no {name}"),
        _ => format!("{name} {}", entry.node.to_string().replace(['"', '[', ']'], "")),
    })
}

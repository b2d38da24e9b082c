//! One metric of one experiment, as the subject of sentences.

use super::figures::{self, Figures};
use crate::{
    engine::Figure,
    mechanic::{Metric, Sense},
    report::{
        numbers,
        results::{layout::Dimension, view::View, words, words::Words},
    },
};
use std::cmp::Ordering;

/// A numeric dimension with fewer levels is a set of options, and no sweep.
const FEWEST_POINTS: usize = 3;

pub struct Topic<'a> {
    pub view: &'a View<'a>,
    pub metric: &'a Metric,
}

/// Options that cannot be told apart, by index, with the figure of the first.
pub type Tier = (Vec<usize>, Figure);

pub fn is_axis(dimension: &Dimension) -> bool {
    dimension.is_numeric() && dimension.levels.len() >= FEWEST_POINTS
}

/// The dimension whose levels are the options that a player or a designer picks among.
pub fn contenders(dimensions: &[Dimension]) -> Option<&Dimension> {
    let priority = |dimension: &&Dimension| match &*dimension.key {
        "build" => 0,
        key if key.starts_with("build.") || key.starts_with("with.") => 1,
        "mechanic" => 2,
        "target" => 3,
        _ => 4,
    };
    dimensions.iter().filter(|dimension| !is_axis(dimension)).min_by_key(priority)
}

/// A clause after the words that say where it holds, if there are any.
pub fn scoped(scope: &str, clause: &str) -> String {
    if scope.is_empty() { clause.into() } else { format!("{scope}, {clause}") }
}

impl Topic<'_> {
    /// `success`, `“captured”`, `kill shots`.
    pub fn subject(&self) -> String {
        let name = words::metric(self.metric);
        let is_noun = if self.metric.is_rate { name == "success" } else { self.is_plural() || !name.ends_with("ed") };
        if is_noun { name } else { format!("“{name}”") }
    }

    fn is_plural(&self) -> bool {
        let head = self.metric.name.split('_').take_while(|word| !["per", "of", "to", "in", "at"].contains(word));
        let is_plural = |word: &str| word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("us");
        !self.metric.is_rate && head.into_iter().any(is_plural)
    }

    /// A verb that agrees with the subject, from its plain form; `are` for being.
    pub fn verb(&self, plain: &str) -> String {
        match plain {
            _ if self.is_plural() => plain.into(),
            "are" => "is".into(),
            "pass" | "reach" | "go" | "do" => format!("{plain}es"),
            _ => format!("{plain}s"),
        }
    }

    pub fn pronoun(&self) -> &'static str {
        if self.is_plural() { "they" } else { "it" }
    }

    /// The value that parts one verdict from the other, with the words for either side of it.
    pub fn watershed(&self) -> (f64, [&'static str; 2]) {
        match self.metric.is_rate {
            true => (0.5, ["below 50%", "above 50%"]),
            false if self.metric.name.split('_').any(|word| word == "ratio") => (1.0, ["below 1", "above 1"]),
            false => (0.0, ["negative", "positive"]),
        }
    }

    /// The subject with a verb.
    pub fn does(&self, plain: &str) -> String {
        format!("{} {}", self.subject(), self.verb(plain))
    }

    pub fn text(&self, figure: &Figure) -> String {
        numbers::figure(self.metric, figure)
    }

    pub fn gap(&self, a: &Figure, b: &Figure) -> String {
        numbers::gap(self.metric.is_rate, figures::value(a) - figures::value(b))
    }

    fn more_leads(&self) -> bool {
        matches!(self.metric.sense, Sense::Gain | Sense::Neutral)
    }

    /// The words for the leading and the trailing end among so many options.
    pub fn ends(&self, options: usize) -> [&'static str; 2] {
        let [high, low] = if options == 2 { ["higher", "lower"] } else { ["highest", "lowest"] };
        if self.more_leads() { [high, low] } else { [low, high] }
    }

    /// Whether `a` is clearly better than `b` for the acting side.
    pub fn beats(&self, a: &Figure, b: &Figure) -> bool {
        figures::order(a, b) == if self.more_leads() { Ordering::Greater } else { Ordering::Less }
    }

    /// The options from first to last. The first of each tier clearly beats those of the next.
    pub fn tiers(&self, options: &Figures) -> Vec<Tier> {
        let mut sorted = figures::present(options);
        let sign = if self.more_leads() { -1.0 } else { 1.0 };
        sorted.sort_by(|a, b| (sign * figures::value(&a.1)).total_cmp(&(sign * figures::value(&b.1))));
        let mut tiers: Vec<Tier> = Vec::new();
        for (index, figure) in sorted {
            match tiers.last_mut() {
                Some((members, first)) if !self.beats(first, &figure) => members.push(index),
                _ => tiers.push((vec![index], figure)),
            }
        }
        tiers.iter_mut().for_each(|(members, _)| members.sort_unstable());
        tiers
    }

    /// Some levels with their preposition: `for Lone and Backed`.
    pub fn at(&self, dimension: &Dimension, levels: &[usize]) -> String {
        let preposition = Words::preposition(&dimension.key, &dimension.levels[0]);
        format!("{preposition} {}", self.view.levels(dimension, levels))
    }

    /// One level by name: `Security Master 3`.
    pub fn level(&self, dimension: &Dimension, level: usize) -> String {
        self.view.words.phrase(&dimension.key, &dimension.levels[level])
    }
}

//! The rules behind a case: of those that its cells read, the ones that really move its figures.

use super::{case::Case, shift};
use crate::{
    analysis::sensitivity::nudge,
    declare::Origin,
    engine::Figure,
    scenario::Scenario,
    study::{CellResult, Engine, Options, Study},
};
use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;

#[derive(Clone)]
pub struct Rule {
    pub key: String,
    pub value: String,
    /// `None` for a value that the designer has set.
    pub origin: Option<Origin>,
}

#[derive(Clone, Default)]
pub struct Grounds {
    pub rules: Vec<Rule>,
    /// Whether rules that do not move the figures were left out, which takes solved cells.
    pub narrowed: bool,
    /// The assumed settings that were read, as `KEY = VALUE`, and what the mechanic itself assumes.
    pub assumptions: Vec<String>,
}

/// What a nudge to a rule does to a case's figures.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Bearing {
    None,
    /// It moves them all alike.
    Level,
    /// It moves them against each other, and so changes the finding itself.
    Shape,
}

impl Grounds {
    /// The least certain origin of anything that the case rests on.
    pub fn basis(&self) -> Origin {
        let assumed = (!self.assumptions.is_empty()).then_some(Origin::Assumed);
        self.rules.iter().filter_map(|rule| rule.origin).chain(assumed).max().unwrap_or(Origin::Stated)
    }

    pub(super) fn of(case: &Case) -> Grounds {
        let Some(cells) = solve(case.witness.clone()) else { return Grounds::default() };
        let figures = figures(case, &cells);
        let narrowed = figures.iter().flatten().all(|figure| figure.exact.is_some());
        let mut read = IndexMap::new();
        for cell in cells.iter().map(|result| &result.cell) {
            for (key, value, is_set) in cell.rules_read(&case.witness) {
                let rule = Rule { key: key.name.clone(), value, origin: (!is_set).then_some(key.origin) };
                let dials = cell.rulebook.get(&key.name).map(|(_, value)| nudge::of_rule(key, value));
                read.entry(&key.name).or_insert((rule, dials.unwrap_or_default()));
            }
        }
        let read: Vec<_> = read.into_values().collect();
        let bearing = |(rule, dials): &(Rule, Vec<nudge::Dial>)| match narrowed {
            true => bearing(case, &figures, &rule.key, dials),
            false => Bearing::Shape,
        };
        let bearings: Vec<Bearing> = read.par_iter().map(bearing).collect();
        let most = bearings.iter().copied().fold(Bearing::Level, Bearing::max);
        let rules = read.into_iter().zip(bearings).filter(|(_, bearing)| *bearing == most);
        Grounds { rules: rules.map(|((rule, _), _)| rule).collect(), narrowed, assumptions: assumptions(case, &cells) }
    }
}

fn assumptions(case: &Case, cells: &[CellResult]) -> Vec<String> {
    let settings = cells.iter().flat_map(|result| &result.cell.reads.assumed);
    let named =
        settings.map(|(path, value)| if *path == case.lever { path.clone() } else { format!("{path} = {value}") });
    let sentences = cells.iter().flat_map(|result| result.cell.mechanic(&case.witness).assumes.clone());
    named.chain(sentences).collect::<IndexSet<_>>().into_iter().collect()
}

fn solve(scenario: Scenario) -> Option<Vec<CellResult>> {
    Some(Study::of(scenario, &Options::new(Engine::Exact)).ok()?.cells)
}

fn figures(case: &Case, cells: &[CellResult]) -> Vec<Option<Figure>> {
    cells.iter().map(|result| result.figure(&case.metric.name).copied()).collect()
}

fn bearing(case: &Case, before: &[Option<Figure>], key: &str, dials: &[nudge::Dial]) -> Bearing {
    let mut most = Bearing::None;
    for nudge in dials.iter().flat_map(|dial| &dial.nudges) {
        // A nudge that the game refuses, such as one to a divisor of 0, shows nothing.
        let Some(cells) = nudge::with_rule(case.witness.clone(), key, &nudge.value).ok().and_then(solve) else {
            continue;
        };
        let pairs = before.iter().zip(figures(case, &cells));
        let shifts: Vec<f64> = pairs.filter_map(|(before, after)| shift::between(before.as_ref()?, &after?)).collect();
        if shifts.iter().any(|shift| (shift - shifts[0]).abs() > shift::TOLERANCE) {
            return Bearing::Shape;
        } else if shifts.iter().any(|shift| *shift != 0.0) {
            most = Bearing::Level;
        }
    }
    most
}

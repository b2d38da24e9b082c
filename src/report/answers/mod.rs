//! Answers in sentences, computed from the results.
//!
//! The parts write clauses, with no capital and no full stop, so that they can be put together.

mod figures;
mod lead;
mod line;
mod plane;
mod rank_table;
mod ranking;
mod series;
mod topic;
mod trend;
mod variants;

pub use rank_table::rank_table;

use super::results::{
    assumptions,
    cube::Cube,
    view::{self, View},
    words,
};
use crate::{
    declare::Origin,
    mechanic::{Metric, Sense},
    scenario::Experiment,
    source::names,
    study::{CellResult, Study},
};
use figures::Figures;
use topic::{Topic, contenders, is_axis, scoped};

/// How many of the headline's sentences stand for an experiment.
const LEADING: usize = 4;
/// A scenario of more experiments gives each half as many.
const FEW_EXPERIMENTS: usize = 4;
/// The most metrics that get sentences. Each but the headline gets one.
const MOST_TOPICS: usize = 6;

/// An axis this short is told as separate lines along the other.
const SHORT_AXIS: usize = 3;
/// Characters in a list of choices, past which the table tells it better.
const LONGEST_LIST: usize = 240;
/// The most keys or metrics that a sentence names.
const MOST_NAMED: usize = 6;

/// One experiment's clauses, the most telling first.
#[derive(Default)]
struct Answer {
    leading: Vec<String>,
    further: Vec<String>,
}

/// What one experiment shows, the most telling first.
pub fn of_experiment(study: &Study, experiment: &Experiment, cells: &[CellResult]) -> Vec<String> {
    let Answer { leading, further } = answer(&View::new(study, experiment, cells));
    leading.iter().chain(&further).map(|clause| sentence(clause)).collect()
}

/// Each experiment's name with its few leading sentences, which are the first of `of_experiment`.
pub fn of_study(study: &Study) -> Vec<(String, Vec<String>)> {
    let leading = |(experiment, cells): (&Experiment, _)| {
        let clauses = answer(&View::new(study, experiment, cells)).leading;
        (experiment.name.clone(), clauses.iter().map(|clause| sentence(clause)).collect())
    };
    study.experiments().map(leading).collect()
}

/// Says that the figures rest on assumed rules, if they do.
pub fn caveat(study: &Study) -> Option<String> {
    let read = assumptions::read_by(&study.scenario, &study.cells);
    let keys: Vec<_> = read.iter().filter(|one| one.origin == Origin::Assumed).map(|one| one.key.to_owned()).collect();
    let count = words::counted(keys.len(), "assumed value");
    (!keys.is_empty()).then(|| {
        format!("These figures rest on {count} that the rulebook does not give: {}.", words::some_of(keys, MOST_NAMED))
    })
}

fn sentence(clause: &str) -> String {
    match clause.strip_prefix('“') {
        Some(rest) => format!("“{}.", words::capitalised(rest)),
        None => words::capitalised(clause) + ".",
    }
}

fn answer(view: &View) -> Answer {
    let keys: Vec<&str> = view.cells.dimensions.iter().map(|one| &*one.key).filter(|key| *key != "variant").collect();
    let by_variant = view.cells.slices(&keys);
    let (baseline, mut answer) = (&by_variant.values[0], Answer::default());

    for (index, topic) in topics(view).iter().enumerate() {
        let figures = by_variant.map(|cells| topic.figures(cells));
        let mut clauses = match baseline.values[..] {
            [only] => Vec::from_iter(single(view, only).filter(|_| index == 0)),
            _ => about(topic, &figures.values[0], index > 0),
        };
        if index == 0 {
            let (curves, variants) = (series::curves(topic, baseline), variants::findings(topic, &figures));
            let leading = if view.scenario.experiments.len() > FEW_EXPERIMENTS { LEADING / 2 } else { LEADING };
            answer.further = clauses.split_off(leading.min(clauses.len()));
            // With no verdict to upset, what the variants move is the answer.
            let moves_lead = variants.verdicts.is_empty();
            answer.leading.extend(
                clauses
                    .into_iter()
                    .chain(choices(view, baseline))
                    .chain(curves.first().cloned())
                    .chain(variants.verdicts),
            );
            let moves = if moves_lead { &mut answer.leading } else { &mut answer.further };
            moves.extend(variants.moves);
            answer.further.extend(curves.into_iter().skip(1));
        } else {
            answer.further.extend(clauses.into_iter().take(1));
        }
    }
    if let [only] = baseline.values[..] {
        answer.further.extend(series::spreads(&view.metrics, only));
    }
    answer.leading.extend(unfinished(view));
    answer.further.extend(illegal(view, baseline));
    answer
}

/// The metrics that the experiment shows; or else the headline and the first risk that there is.
fn topics<'a>(view: &'a View) -> Vec<Topic<'a>> {
    let happens =
        |name: &str| view.cells.values.iter().any(|result| result.value(name).is_some_and(|value| value != 0.0));
    let risk = view.metrics.iter().skip(1).find(|metric| metric.sense == Sense::Risk && happens(&metric.name));
    let metrics: Vec<_> = match view.experiment.show.is_empty() {
        true => view.metrics.first().into_iter().chain(risk).collect(),
        false => view.metrics.iter().take(MOST_TOPICS).collect(),
    };
    metrics.into_iter().map(|metric| Topic { view, metric }).collect()
}

/// Picks the sentences that suit the shape of the figures. With `is_brief`, the first must stand for them all.
fn about(topic: &Topic, figures: &Figures, is_brief: bool) -> Vec<String> {
    let mut axes: Vec<_> = figures.dimensions.iter().filter(|dimension| is_axis(dimension)).collect();
    axes.sort_by_key(|axis| axis.levels.len());
    match (&axes[..], contenders(&figures.dimensions)) {
        _ if ranking::is_pairing(figures) => ranking::pairings(topic, figures),
        ([], options) => options.map_or(Vec::new(), |options| ranking::standings(topic, figures, options)),
        ([.., second, longest], options) if second.levels.len() > SHORT_AXIS => {
            let leads = options.and_then(|options| lead::across(topic, &figures.slices(&[&options.key])));
            leads.into_iter().chain(plane::planes(topic, figures, [second, longest])).collect()
        }
        ([.., axis], None) => trend::lines(topic, figures, axis),
        ([.., axis], Some(options)) => {
            let ((leads, changes), lines) =
                (lead::along(topic, figures, options, axis), trend::lines(topic, figures, axis));
            // Among many options, and where one always leads, the lines themselves say more.
            let is_contest = is_brief || options.levels.len() <= MOST_NAMED && (changes || lines.len() >= LEADING);
            if is_contest { [leads, lines] } else { [lines, leads] }.concat()
        }
    }
}

/// A lone cell's figures.
fn single(view: &View, result: &CellResult) -> Option<String> {
    let each = view.metrics.iter().filter_map(|metric| {
        let (topic, figure) = (Topic { view, metric }, result.figure(&metric.name)?);
        figure.value().map(|_| format!("{} {}", topic.does("are"), topic.text(figure)))
    });
    let each: Vec<String> = each.take(MOST_NAMED).collect();
    (!each.is_empty()).then(|| names::listed(each, "and"))
}

/// The points that `best` chose.
fn choices(view: &View, cells: &Cube<&CellResult>) -> Option<String> {
    let best = view.experiment.best.as_ref()?;
    let choice = |result: &&CellResult| {
        let phrases = best.over.iter().filter_map(|key| Some(view.words.phrase(key, &result.cell.key.column(key)?)));
        result.illegal().is_none().then(|| names::listed(phrases, "with"))
    };
    let groups = view::grouped(cells, choice);
    let each =
        groups.iter().map(|(choice, cases)| format!("{choice} {}", view.region(cells, cases)).trim_end().to_owned());
    let list = each.take(LONGEST_LIST).collect::<Vec<_>>().join("; ");
    let aim = words::spaced(&best.metric);
    if list.len() <= LONGEST_LIST {
        return (!groups.is_empty()).then(|| format!("the best choice for {aim} is {list}"));
    }
    let (commonest, cases) = groups.iter().rev().max_by_key(|(_, cases)| cases.len())?;
    let share = format!("{} of {}", cases.len(), words::counted(cells.values.len(), "case"));
    Some(format!("the best choice for {aim} varies from case to case, and is most often {commonest} ({share})"))
}

/// Trials that cannot end bear on every other figure of their cell.
fn unfinished(view: &View) -> Option<String> {
    let cases = view.cells.matching(|result| result.value(Metric::UNFINISHED).is_some_and(|share| share > 0.0));
    cases.first()?;
    Some(scoped(&view.region(&view.cells, &cases), "trials can go on for ever, and those count as “unfinished”"))
}

fn illegal(view: &View, cells: &Cube<&CellResult>) -> Option<String> {
    let cases = cells.matching(|result| result.illegal().is_some());
    let (reason, region) = (cells.values[*cases.first()?].illegal()?, view.region(cells, &cases));
    let is_shared = cases.iter().all(|&case| cells.values[case].illegal() == Some(reason));
    Some(scoped(&region, &if is_shared { format!("this is not legal: {reason}") } else { "this is not legal".into() }))
}

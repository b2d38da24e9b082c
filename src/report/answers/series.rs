//! What curves over turns and histograms show.

use super::{
    Clauses,
    figures::Figures,
    lead,
    topic::{Topic, racers},
    trend,
};
use crate::{
    engine::{Axis, Series},
    mechanic::Metric,
    report::{
        numbers,
        results::{
            cube::Cube,
            histogram,
            layout::{self, Dimension},
            words,
        },
    },
    scenario::Point,
    study::CellResult,
};

/// Among more curves, the figures at the end say enough.
const MOST_CURVES: usize = 24;
/// The share at each end that the usual range of a total leaves out.
const TAIL: f64 = 0.05;

/// The curves as figures with the turn for their last dimension. A trial that is over keeps its total.
fn over_turns(metric: &Metric, cells: &Cube<&CellResult>) -> Option<Figures> {
    let curves: Vec<_> = cells.values.iter().map(|result| layout::series(result, metric, Axis::Turn)).collect();
    let turns = curves.iter().flatten().map(|curve| curve.points.len()).max().filter(|&turns| turns > 2)?;
    let levels = (1..=turns as i64).map(|turn| Point::Number { value: turn.into(), percent: false }).collect();
    let mut dimensions = cells.dimensions.clone();
    dimensions.push(Dimension { key: "turn".into(), levels });
    let at = |curve: Option<&Series>, turn: usize| Some(curve?.points.get(turn).or(curve?.points.last())?.1);
    let values = curves.iter().flat_map(|&curve| (0..turns).map(move |turn| at(curve, turn))).collect();
    Some(Cube { dimensions, values })
}

/// Where the lead changes hands over the turns, and where a total crosses 0 or a rate 50%.
pub fn curves(topic: &Topic, cells: &Cube<&CellResult>) -> Clauses {
    let mut clauses = Clauses::default();
    let figures = (cells.values.len() <= MOST_CURVES).then(|| over_turns(topic.metric, cells)).flatten();
    let Some((figures, turns)) = figures.as_ref().and_then(|figures| Some((figures, figures.dimensions.last()?)))
    else {
        return clauses;
    };
    let handovers = racers(&cells.dimensions).map(|options| lead::last_handovers(topic, figures, options, turns));
    let is_few = cells.values.len() <= trend::MOST_TOLD;
    let landmarks = is_few.then(|| trend::landmarks(topic, &figures.slices(&[&turns.key])));
    let mut all = handovers.into_iter().chain(landmarks).flatten().map(|clause| format!("turn by turn, {clause}"));
    // With more dimensions, the first clause is about some of the cases only.
    clauses.add(cells.dimensions.len() <= 1, all.next());
    clauses.further.extend(all);
    clauses
}

/// The middle and the usual range of each total that has a histogram.
pub fn spreads(metrics: &[&Metric], result: &CellResult) -> Vec<String> {
    let spread = |metric: &&Metric| {
        let points = &layout::series(result, metric, Axis::Value).filter(|series| series.points.len() > 2)?.points;
        let [low, median, high] =
            [TAIL, 0.5, 1.0 - TAIL].map(|share| numbers::value(false, points[histogram::quantile(points, share)].0));
        let range = if low == high { low } else { format!("{low} to {high}") };
        Some(format!(
            "the median for {} is {median}, and at least nine trials in ten give {range}",
            words::metric(metric)
        ))
    };
    metrics.iter().filter_map(spread).collect()
}

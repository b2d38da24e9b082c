//! A scenario's `[metrics]`: figures worked out from a cell's own, with intervals.

use crate::{
    declare::Parameters,
    engine::{Estimate, Figure, Moments, Pairs, statistics},
    formula::{Formula, Function, Number, Operator, Scalar},
    mechanic::Metric,
    scenario::{Cell, Scenario},
};
use std::{cmp::Ordering, collections::BTreeSet, ops::Neg};

/// The derived metrics of one cell. They are numbered on from the engine's columns.
pub struct Derived<'a> {
    metrics: &'a [Metric],
    parameters: &'a Parameters,
    /// Each one's formula, and the engine's columns that it rests on.
    formulas: Vec<(&'a Formula, Vec<usize>)>,
}

impl<'a> Derived<'a> {
    /// `metrics` are `Scenario::metrics_of` the cell's mechanic.
    pub fn new(scenario: &'a Scenario, cell: &'a Cell, metrics: &'a [Metric]) -> Self {
        let columns = cell.play.as_ref().map_or(metrics.len(), |play| play.metrics.len());
        let mut formulas: Vec<(&Formula, Vec<usize>)> = Vec::new();
        for (_, formula) in metrics[columns..]
            .iter()
            .filter_map(|metric| scenario.derived.iter().find(|(name, _)| *name == metric.name))
        {
            let used =
                formula.variables.iter().filter_map(|name| metrics.iter().position(|metric| metric.name == *name));
            let inputs = used.flat_map(|index| {
                index.checked_sub(columns).map_or(vec![index], |earlier| formulas[earlier].1.clone())
            });
            formulas.push((formula, inputs.collect::<BTreeSet<_>>().into_iter().collect()));
        }
        Derived { metrics, parameters: &cell.rulebook.parameters, formulas }
    }

    fn columns(&self) -> usize {
        self.metrics.len() - self.formulas.len()
    }

    /// The engine's columns that any metric rests on.
    pub fn inputs(&self, metric: usize) -> Vec<usize> {
        metric.checked_sub(self.columns()).map_or(vec![metric], |derived| self.formulas[derived].1.clone())
    }

    /// The covariances that the intervals need.
    pub fn pairs(&self) -> Pairs {
        pairs_within(self.formulas.iter().map(|(_, inputs)| &inputs[..]))
    }

    /// Any metric's value, from the mean totals of the engine's columns. `None` on a division by zero.
    pub fn value(&self, metric: usize, totals: &[f64]) -> Option<f64> {
        let mut values: Vec<Option<f64>> = totals
            .iter()
            .zip(&self.metrics[..self.columns()])
            .map(|(total, metric)| Some(total / metric.scale as f64))
            .collect();
        for (formula, _) in &self.formulas[..(metric + 1).saturating_sub(self.columns())] {
            let value = |name: &String| match self.metrics.iter().position(|metric| metric.name == *name) {
                Some(index) => values[index],
                None => self.parameters.get(name).map(|value| value.to_f64()),
            };
            let given = formula.variables.iter().map(value).collect::<Option<Vec<f64>>>();
            values
                .push(given.and_then(|given| Some(formula.tree.evaluate(&|index| Rough(given[index])).ok()?.0 + 0.0)));
        }
        values[metric]
    }

    /// From the figures of the engine's columns.
    pub fn figures(&self, own: &[Option<Figure>], sample: Option<&Moments>) -> Vec<Option<Figure>> {
        let totals = |part: &dyn Fn(&Figure) -> Option<f64>| -> Vec<f64> {
            let total = |(figure, metric): (&Option<Figure>, &Metric)| {
                figure.as_ref().and_then(part).unwrap_or(0.0) * metric.scale as f64
            };
            own.iter().zip(self.metrics).map(total).collect()
        };
        let figure = |metric: usize| {
            let inputs = self.inputs(metric);
            let figures = inputs.iter().map(|&column| own[column]).collect::<Option<Vec<Figure>>>()?;
            let solved = figures.iter().all(|figure| figure.exact.is_some());
            let exact = self.value(metric, &totals(&|figure| figure.exact)).filter(|_| solved);
            let ends = [totals(&|figure| Some(figure.sampled?.low)), totals(&|figure| Some(figure.sampled?.high))];
            let sampled =
                sample.and_then(|sample| estimate(sample, &inputs, &ends, &|totals| self.value(metric, totals)));
            Some(Figure { sampled, exact, certain: figures.iter().all(|figure| figure.certain) })
        };
        (self.columns()..self.metrics.len()).map(figure).collect()
    }
}

/// A figure whose last digits are only rounding, so that `1 - captured - safe` can be 0.
#[derive(Clone, Copy)]
struct Rough(f64);

impl PartialEq for Rough {
    fn eq(&self, other: &Rough) -> bool {
        (self.0 - other.0).abs() <= 1e-12 * self.0.abs().max(other.0.abs())
    }
}

impl PartialOrd for Rough {
    fn partial_cmp(&self, other: &Rough) -> Option<Ordering> {
        if self == other { Some(Ordering::Equal) } else { self.0.partial_cmp(&other.0) }
    }
}

impl From<bool> for Rough {
    fn from(flag: bool) -> Rough {
        Rough(flag.into())
    }
}

impl Neg for Rough {
    type Output = Rough;
    fn neg(self) -> Rough {
        Rough(-self.0)
    }
}

impl Scalar for Rough {
    fn literal(value: Number) -> Rough {
        Rough(value.to_f64())
    }

    fn arithmetic(self, operator: Operator, other: Rough) -> Option<Rough> {
        let cancels = operator == Operator::Subtract && self == other || operator == Operator::Add && self == -other;
        if cancels { Some(Rough(0.0)) } else { self.0.arithmetic(operator, other.0).map(Rough) }
    }

    fn rounded(self, how: Function) -> Rough {
        let nearest_half = Rough((self.0 * 2.0).round() / 2.0);
        Rough(if self == nearest_half { nearest_half } else { self }.0.rounded(how))
    }
}

/// Every pair of columns that stand in one group.
pub fn pairs_within<'a>(groups: impl Iterator<Item = &'a [usize]>) -> Pairs {
    let pairs = groups
        .flat_map(|group| group.iter().flat_map(move |&a| group.iter().filter(move |&&b| a < b).map(move |&b| (a, b))));
    pairs.collect::<BTreeSet<_>>().into_iter().collect()
}

/// A function of a sample's means with its 95% interval, by the delta method.
///
/// The interval is stretched to the function's own values at its two ends, which follows the skew
/// of a ratio, and is endless where a divisor may be 0. An input that never varied, and a function
/// that is flat here, fall back on `ends`: the low and high end of each column's own interval.
pub fn estimate(
    sample: &Moments,
    inputs: &[usize],
    ends: &[Vec<f64>; 2],
    function: &dyn Fn(&[f64]) -> Option<f64>,
) -> Option<Estimate> {
    let means: Vec<f64> = (0..ends[0].len()).map(|column| sample.mean(column)).collect();
    let value = function(&means)?;
    let moved = |shifts: &[(usize, f64)]| {
        let mut point = means.clone();
        shifts.iter().for_each(|&(column, shift)| point[column] += shift);
        function(&point)
    };
    let slope = |&column: &usize| {
        let step = 1e-6 * means[column].abs().max(1e-6);
        (
            column,
            moved(&[(column, step)])
                .zip(moved(&[(column, -step)]))
                .map_or(0.0, |(up, down)| (up - down) / (2.0 * step)),
        )
    };
    let slopes: Vec<(usize, f64)> = inputs.iter().map(slope).collect();
    let variance = sample.variance_of(&slopes);
    let margin = statistics::margin(variance, sample.trials);
    let mut estimate = Estimate::around(value, margin, sample.trials);
    let mut include = |end: Option<f64>| {
        estimate.low = estimate.low.min(end.unwrap_or(f64::NEG_INFINITY));
        estimate.high = estimate.high.max(end.unwrap_or(f64::INFINITY));
    };
    let noise = |&(column, slope): &(usize, f64)| slope * slope * sample.covariance(column, column);
    // Inputs that cancel leave only rounding in the variance, and no direction to follow.
    if variance > 1e-12 * slopes.iter().map(noise).sum::<f64>() {
        let lean = |a: usize| slopes.iter().map(|&(b, slope)| sample.covariance(a, b) * slope).sum::<f64>() / variance;
        for side in [-margin, margin] {
            let end = moved(&inputs.iter().map(|&column| (column, side * lean(column))).collect::<Vec<_>>());
            include(end.filter(|end| (end - value) * side >= 0.0));
        }
    }
    for &(column, _) in slopes.iter().filter(|input| noise(input) == 0.0) {
        ends.iter().for_each(|ends| include(moved(&[(column, ends[column] - means[column])])));
    }
    Some(estimate)
}

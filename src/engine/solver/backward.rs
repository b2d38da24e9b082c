//! Solves a graph with no horizon, from the ends of trials back to the start.

use super::{
    Budget, Range, Solution, Unsolved,
    components::Order,
    forward,
    graph::{END, Graph},
};
use crate::limits;

/// The most states in one cycle, which is solved as a square of numbers.
const LARGEST_CYCLE: usize = 3_000;

pub fn solve(graph: &Graph, order: &Order, budget: &mut Budget) -> Result<Solution, Unsolved> {
    budget.spend(graph.edges.len() * graph.columns)?;
    // One more column counts the steps.
    let (columns, width) = (graph.columns, graph.columns + 1);
    let mut values = vec![0.0; graph.states() * width];
    let mut ranges: Vec<Range> = Vec::new();
    let mut position = vec![0; graph.states()];
    let mut system = System::default();

    for (component, members) in order.components().enumerate() {
        if members.len() > LARGEST_CYCLE {
            return Err(Unsolved::Work);
        }
        members.iter().enumerate().for_each(|(index, &state)| position[state as usize] = index);
        system.reset(members.len(), width);
        ranges.resize((component + 1) * columns, Range::NONE);
        let (later_ranges, own_ranges) = ranges.split_at_mut(component * columns);
        for (index, &state) in members.iter().enumerate() {
            let gains = &mut system.gains[index * width..][..width];
            gains[columns] = 1.0;
            for edge in graph.row(state as usize) {
                let (tally, next) = (graph.tally(edge.tally), edge.next as usize);
                gains.iter_mut().zip(tally).for_each(|(gain, &amount)| *gain += edge.chance * amount as f64);
                let own = own_ranges.iter_mut().zip(tally);
                if edge.next == END {
                    system.leaving[index] += edge.chance;
                    own.for_each(|(range, &amount)| range.widen(Range::ZERO.shifted(amount)));
                } else if order.component[next] as usize == component {
                    system.inside[index * members.len() + position[next]] += edge.chance;
                    for (range, &amount) in own {
                        range.high = if amount > 0 { i64::MAX } else { range.high };
                        range.low = if amount < 0 { i64::MIN } else { range.low };
                    }
                } else {
                    system.leaving[index] += edge.chance;
                    gains
                        .iter_mut()
                        .zip(&values[next * width..][..width])
                        .for_each(|(gain, later)| *gain += edge.chance * later);
                    let later = &later_ranges[order.component[next] as usize * columns..][..columns];
                    own.zip(later).for_each(|((range, &amount), later)| range.widen(later.shifted(amount)));
                }
            }
        }
        system.solve(width, budget)?;
        for (&state, solved) in members.iter().zip(system.gains.chunks(width)) {
            values[state as usize * width..][..width].copy_from_slice(solved);
        }
    }

    let largest =
        |column: usize| values.iter().skip(column).step_by(width).fold(0.0f64, |most, value| most.max(value.abs()));
    check_step_limit(graph, &values, largest(columns), budget)?;
    // Totals in a cycle have geometric tails, so few trials pass twenty times the largest mean.
    let largest_amount =
        |column: usize| graph.tallies.iter().skip(column).step_by(columns).map(|a| a.unsigned_abs()).max();
    let reach =
        (0..columns).map(|column| 20.0 * largest(column) + largest_amount(column).unwrap_or(0) as f64).collect();
    let ranges = ranges[order.component[0] as usize * columns..][..columns].to_vec();
    Ok(Solution { means: values[..columns].to_vec(), ranges, reach })
}

/// Refuses a solution that the samplers' limit on steps would make them miss.
fn check_step_limit(graph: &Graph, values: &[f64], longest_mean: f64, budget: &mut Budget) -> Result<(), Unsolved> {
    // By Markov's inequality, at most 1/e of trials outlast each stretch of e times the longest mean.
    let stretches = f64::from(limits::STEPS) / (std::f64::consts::E * longest_mean + 1.0);
    let fits = values.iter().all(|value| value.is_finite())
        && (stretches >= 36.0
            || forward::spread(graph, limits::STEPS, 1e-15, budget, |_| {}).is_ok_and(|left| left < 1e-15));
    if fits { Ok(()) } else { Err(Unsolved::StepLimit) }
}

/// The equations of one component: value = gains + inside × value.
#[derive(Default)]
struct System {
    inside: Vec<f64>,
    leaving: Vec<f64>,
    gains: Vec<f64>,
}

impl System {
    fn reset(&mut self, size: usize, width: usize) {
        for (numbers, len) in
            [(&mut self.inside, size * size), (&mut self.leaving, size), (&mut self.gains, size * width)]
        {
            numbers.clear();
            numbers.resize(len, 0.0);
        }
    }

    /// Eliminates one state after another, and leaves the values in `gains`. Each pivot is a sum of
    /// chances and never `1 - p` (Grassmann, Taksar and Heyman, 1985), so no digits cancel.
    fn solve(&mut self, width: usize, budget: &mut Budget) -> Result<(), Unsolved> {
        let size = self.leaving.len();
        for state in 0..size {
            let (row, rows_below) = self.inside[state * size..].split_at_mut(size);
            let (gains, gains_below) = self.gains[state * width..].split_at_mut(width);
            let onward = &mut row[state + 1..];
            let pivot = self.leaving[state] + onward.iter().sum::<f64>();
            onward.iter_mut().chain(gains.iter_mut()).for_each(|number| *number /= pivot);
            let leaving = self.leaving[state] / pivot;
            let below =
                rows_below.chunks_mut(size).zip(gains_below.chunks_mut(width)).zip(&mut self.leaving[state + 1..]);
            for ((other, other_gains), other_leaving) in below.filter(|((other, _), _)| other[state] != 0.0) {
                budget.spend((size - state + width) / 2)?;
                let through = other[state];
                other[state + 1..].iter_mut().zip(&*onward).for_each(|(sum, chance)| *sum += through * chance);
                other_gains.iter_mut().zip(&*gains).for_each(|(sum, gain)| *sum += through * gain);
                *other_leaving += through * leaving;
            }
        }
        for state in (0..size).rev() {
            let (gains, solved) = self.gains[state * width..].split_at_mut(width);
            let onward = self.inside[state * size..][state + 1..size].iter().zip(solved.chunks(width));
            for (chance, later) in onward.filter(|(chance, _)| **chance != 0.0) {
                gains.iter_mut().zip(later).for_each(|(gain, later)| *gain += chance * later);
            }
        }
        Ok(())
    }
}

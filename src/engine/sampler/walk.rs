//! Walks a graph of many steps, with one trial in each lane.
//!
//! A trial's totals are bit fields of `WORDS` words, so a step tallies every metric with one
//! addition. The lowest bits count the steps and flag the trial's end.

use super::{
    alias,
    lanes::{Generators, LANES},
    table::Numbers,
};
use crate::{
    engine::{
        Moments, Solution,
        moments::Batch,
        solver::{END, Edge, Graph},
    },
    limits,
};
use fearless_simd::Simd;

const COUNTER_BITS: u32 = 17;
/// Set when the step counter overflows, at the horizon.
const CUT: u64 = 1 << COUNTER_BITS;
const DONE: u64 = CUT << 1;
const _: () = assert!((limits::STEPS as u64) < CUT);
const MOST_SLOTS: usize = 1 << 22;

/// Where one metric's total stands, less its lowest value.
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
    low: i64,
}

/// A state's slots: where they begin, and in the low six bits the shift that picks one.
type Row = u32;

#[derive(Clone, Copy)]
struct Move<const WORDS: usize> {
    amount: [u64; WORDS],
    /// The start's row after a move that ends the trial, which refills the lane.
    row: Row,
    state: u32,
}

struct Slot<const WORDS: usize> {
    moves: [Move<WORDS>; 2],
    split: u32,
}

pub struct Walk<const WORDS: usize> {
    fields: Vec<Field>,
    slots: Vec<Slot<WORDS>>,
    at_horizon: Vec<[u64; WORDS]>,
    fresh: [u64; WORDS],
    start: Row,
}

fn fields(graph: &Graph, solution: &Solution, words: usize) -> Option<Vec<Field>> {
    let mut used = vec![0; words];
    used[0] = COUNTER_BITS + 2;
    let field = |(column, range): (usize, &crate::engine::Range)| {
        let amounts = graph.tallies.iter().skip(column).step_by(graph.columns);
        let bound = || amounts.clone().map(|amount| amount.saturating_abs()).max()?.checked_mul(limits::STEPS.into());
        let low = if range.low == i64::MIN { -bound()? } else { range.low };
        let high = if range.high == i64::MAX { bound()? } else { range.high };
        let bits = 64 - high.checked_sub(low)?.leading_zeros();
        let word = used.iter().position(|used| used + bits <= 64)?;
        let shift = if bits == 0 { 0 } else { used[word] };
        used[word] += bits;
        Some(Field { word, shift, mask: (1 << bits) - 1, low })
    };
    solution.ranges.iter().enumerate().map(field).collect()
}

#[inline(always)]
fn sum<const WORDS: usize>(mut left: [u64; WORDS], right: &[u64; WORDS]) -> [u64; WORDS] {
    for word in 0..WORDS {
        left[word] = left[word].wrapping_add(right[word]);
    }
    left
}

impl<const WORDS: usize> Walk<WORDS> {
    /// `None` if the totals need more words, or the table is too large.
    pub fn new(graph: &Graph, solution: &Solution) -> Option<Self> {
        let fields = fields(graph, solution, WORDS)?;
        // Fields may borrow from each other on the way. A finished trial has each within its range.
        let pack = |amounts: &[i64], lowest: u64| {
            let mut words = [0u64; WORDS];
            words[0] = lowest;
            for (field, &amount) in fields.iter().zip(amounts).filter(|(field, _)| field.mask != 0) {
                words[field.word] = words[field.word].wrapping_add((amount as u64) << field.shift);
            }
            words
        };
        let amounts: Vec<_> = graph.tallies.chunks(graph.columns).map(|tally| pack(tally, 1)).collect();
        let (mut rows, mut slots) = (Vec::new(), Vec::new());
        for state in 0..graph.states() {
            let edges = graph.row(state);
            let own = if edges.is_empty() {
                Vec::new()
            } else {
                alias::slots(&alias::shares(edges.iter().map(|edge| edge.chance)))
            };
            rows.push((slots.len() as u32) << 6 | alias::shift(own.len().max(1)));
            let to_move = |edge: Edge| {
                let mut amount = amounts[edge.tally as usize];
                amount[0] = amount[0].wrapping_add(if edge.next == END { DONE } else { 0 });
                Move { amount, row: 0, state: if edge.next == END { 0 } else { edge.next } }
            };
            slots.extend(own.iter().map(|slot| Slot {
                moves: slot.outcomes.map(|edge| to_move(edges[edge as usize])),
                split: slot.split,
            }));
            if slots.len() > MOST_SLOTS {
                return None;
            }
        }
        slots.iter_mut().flat_map(|slot| &mut slot.moves).for_each(|step| step.row = rows[step.state as usize]);
        let at_horizon = graph.at_horizon.iter().map(|&tally| pack(graph.tally(tally), 0)).collect();
        let offsets: Vec<i64> = fields.iter().map(|field| field.low.wrapping_neg()).collect();
        let fresh = pack(&offsets, CUT.checked_sub(graph.horizon.unwrap_or(limits::STEPS).into())?);
        Some(Walk { fields, slots, at_horizon, fresh, start: rows[0] })
    }

    /// Plays one step of a lane. Writes its totals to `out`, and says whether its trial ended.
    #[inline(always)]
    fn step(&self, number: u32, row: &mut Row, totals: &mut [u64; WORDS], out: &mut [u64; WORDS]) -> bool {
        let slot = &self.slots[(*row >> 6) as usize + (u64::from(number) >> (*row & 63)) as usize];
        let step = &slot.moves[usize::from(number >= slot.split)];
        let mut after = sum(*totals, &step.amount);
        let flags = after[0] & (CUT | DONE);
        *row = step.row;
        if flags == CUT {
            std::hint::cold_path();
            after = sum(after, self.at_horizon.get(step.state as usize).unwrap_or(&[0; WORDS]));
            *row = self.start;
        }
        *out = after;
        *totals = std::hint::select_unpredictable(flags == 0, after, self.fresh);
        flags != 0
    }

    /// Starts exactly `trials` trials and plays each to its end, so long ones are not left out.
    #[inline(always)]
    pub fn play<S: Simd>(
        &self,
        simd: S,
        generators: &mut Generators,
        trials: usize,
        numbers: &mut Numbers,
        batch: &mut Batch,
        moments: &mut Moments,
    ) {
        let (mut rows, mut totals) = ([self.start; LANES], [self.fresh; LANES]);
        let (mut ended, mut waiting) = ([[0; WORDS]; Batch::ROWS], 0);
        let mut busy = trials.min(LANES);
        let mut unstarted = trials - busy;
        while busy > 0 {
            let drawn = ((unstarted + 8 * LANES) / LANES).min(numbers.len());
            generators.fill(simd, &mut numbers[..drawn]);
            for numbers in &numbers[..drawn] {
                if unstarted >= LANES {
                    let before = waiting;
                    for lane in 0..LANES {
                        let out = &mut ended[waiting % Batch::ROWS];
                        waiting += usize::from(self.step(numbers[lane], &mut rows[lane], &mut totals[lane], out));
                    }
                    unstarted -= waiting - before;
                } else {
                    for lane in (0..busy).rev() {
                        if self.step(numbers[lane], &mut rows[lane], &mut totals[lane], &mut ended[waiting]) {
                            waiting += 1;
                            if unstarted > 0 {
                                unstarted -= 1;
                            } else {
                                busy -= 1;
                                (rows[lane], totals[lane]) = (rows[busy], totals[busy]);
                            }
                        }
                    }
                }
                if waiting > Batch::ROWS - LANES || busy == 0 {
                    for (field, column) in self.fields.iter().zip(&mut batch.columns) {
                        let word = field.word.min(WORDS - 1);
                        for (total, words) in column.iter_mut().zip(&ended[..waiting]) {
                            *total = field.low.wrapping_add((words[word] >> field.shift & field.mask) as i64);
                        }
                    }
                    moments.absorb(&batch.columns, waiting);
                    waiting = 0;
                    if busy == 0 {
                        return;
                    }
                }
            }
        }
    }
}

//! A trial in progress as bit fields of a few words, so that one addition to each word moves it to
//! its next state and tallies every metric.
//!
//! The first word starts with the control fields. The totals stand above them, where a total that
//! is below zero on the way cannot borrow from them.

use crate::{
    engine::{Range, Solution, solver::Graph},
    limits,
};

/// The lowest bits hold the shift that turns a number into one of the state's slots.
pub const SHIFT_BITS: u32 = 6;

/// Where one metric's total stands, less its lowest value.
pub struct Field {
    pub word: usize,
    pub shift: u32,
    pub mask: u64,
    pub low: i64,
}

pub struct Packing {
    pub words: usize,
    pub fields: Vec<Field>,
    /// Masks the index of the state's first slot, once it is shifted down past `SHIFT_BITS`.
    pub slot_mask: u64,
    /// One step on the counter, which overflows into `cut` at the horizon. Both are 0 without one.
    pub step: u64,
    pub cut: u64,
    pub done: u64,
}

fn bits_for(most: u64) -> u32 {
    u64::BITS - most.leading_zeros()
}

impl Packing {
    /// `None` if a total does not fit a word.
    pub fn new(graph: &Graph, solution: &Solution, slots: usize) -> Option<Packing> {
        let counter_at = SHIFT_BITS + bits_for(slots as u64);
        let cut_at = counter_at + graph.horizon.map_or(0, |horizon| bits_for(horizon.into()));
        let mut used = vec![cut_at + 2];
        let field = |(column, range): (usize, &Range)| {
            let amounts = graph.tallies.iter().skip(column).step_by(graph.columns);
            let bound =
                || amounts.clone().map(|amount| amount.saturating_abs()).max()?.checked_mul(limits::STEPS.into());
            let low = if range.low == i64::MIN { -bound()? } else { range.low };
            let high = if range.high == i64::MAX { bound()? } else { range.high };
            let bits = bits_for(high.checked_sub(low)? as u64);
            let word = used.iter().position(|used| used + bits <= u64::BITS).unwrap_or(used.len());
            used.resize(used.len().max(word + 1), 0);
            let shift = if bits == 0 { 0 } else { used[word] };
            used[word] += bits;
            Some(Field { word, shift, mask: (1 << bits) - 1, low })
        };
        let fields = solution.ranges.iter().enumerate().map(field).collect::<Option<_>>()?;
        let [step, cut] = [counter_at, cut_at].map(|at| u64::from(graph.horizon.is_some()) << at);
        let slot_mask = (1 << (counter_at - SHIFT_BITS)) - 1;
        Some(Packing { words: used.len(), fields, slot_mask, step, cut, done: 2 << cut_at })
    }

    /// What adding `amounts` to the totals adds to one word.
    pub fn pack(&self, word: usize, amounts: &[i64]) -> u64 {
        let own = self.fields.iter().zip(amounts).filter(|(field, _)| field.word == word && field.mask != 0);
        own.fold(0, |sum, (field, &amount)| sum.wrapping_add((amount as u64) << field.shift))
    }
}

//! The direct sampler: runs `step` on each trial's own luck.

use super::Sampling;
use crate::engine::{
    Moments, Play,
    luck::{Luck, Stream},
    moments::Batch,
    solver::Guide,
    trial::{Line, Watcher},
};
use fearless_simd::dispatch;

/// Trials in one piece of work. Unlike the table sampler's block, it changes no figure.
const PIECE: u64 = 2_048;

/// A play, with the solver's guide for each draw if it needs one.
#[derive(Clone, Copy)]
pub struct Guided<'a> {
    pub play: &'a Play,
    pub guides: &'a [Guide],
}

impl Guided<'_> {
    /// Plays one trial at leisure, and hands `after_step` the totals after each step. With `tell`,
    /// returns what happened in each step.
    pub fn watch(
        &self,
        seed: u64,
        trial: u64,
        tell: bool,
        totals: &mut [i64],
        after_step: &mut dyn FnMut(&[i64]),
    ) -> Vec<Vec<Line>> {
        let (draw, unguided) = (self.play.draw_of(seed, trial), Guide::default());
        let mut watcher =
            Watcher::new(Luck::new(Stream::Trials.of(seed), trial), self.guides.get(draw).unwrap_or(&unguided));
        watcher.lines = tell.then(Vec::new);
        totals.fill(0);
        self.play.draws[draw].prepared.drivers.watch(self.play.shape, &mut watcher, totals, after_step);
        watcher.lines.unwrap_or_default()
    }

    fn fill(&self, seed: u64, first: u64, rows: usize, batch: &mut Batch) {
        let (play, stream) = (self.play, Stream::Trials.of(seed));
        batch.clear();
        if !self.guides.is_empty() {
            let mut totals = vec![0; play.shape.columns];
            for row in 0..rows {
                self.watch(seed, first + row as u64, false, &mut totals, &mut |_| {});
                batch.columns.iter_mut().zip(&totals).for_each(|(column, total)| column[row] = *total);
            }
        } else if let [only] = &play.draws[..] {
            only.prepared.drivers.play(play.shape, stream, first, 0..rows, batch);
        } else {
            for row in 0..rows {
                let draw = &play.draws[play.draw_of(seed, first + row as u64)];
                draw.prepared.drivers.play(play.shape, stream, first, row..row + 1, batch);
            }
        }
    }
}

/// Plays every side on the same luck. Their columns stand side by side in the result.
pub fn sample(sides: &[Guided], sampling: &Sampling) -> Moments {
    let columns = sides.iter().map(|side| side.play.shape.columns).sum();
    let scratch = || (sides.iter().map(|side| Batch::new(side.play.shape.columns)).collect::<Vec<_>>(), Vec::new());
    sampling.in_blocks(PIECE, columns, scratch, |trials, (batches, joined), moments| {
        for first in trials.clone().step_by(Batch::ROWS) {
            let rows = Batch::ROWS.min((trials.end - first) as usize);
            sides.iter().zip(&mut *batches).for_each(|(side, batch)| side.fill(sampling.seed, first, rows, batch));
            let columns = match &batches[..] {
                [only] => &only.columns,
                several => {
                    joined.clear();
                    several.iter().for_each(|batch| joined.extend_from_slice(&batch.columns));
                    &*joined
                }
            };
            dispatch!(sampling.width.level, _simd => moments.absorb(columns, rows));
        }
    })
}

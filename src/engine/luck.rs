//! The direct sampler's randomness: a SplitMix64 stream addressed by trial, step and draw.
//!
//! A draw's number depends on its address alone. So two variants meet the same luck, however many
//! numbers an earlier draw or step took.

use crate::mechanic::{Chance, Dice, Weights};
use std::hash::{Hash, Hasher};

const PER_DIE: u64 = 0x9e37_79b9_7f4a_7c15;
const PER_DRAW: u64 = 0xd1b5_4a32_d192_ed03;
const PER_TRIAL: u64 = 0xdb4f_0b91_75ae_2165;
const PER_STEP: u64 = 0xaef1_7502_108e_f2d9;

/// The output function of SplitMix64 (Steele, Lea and Flood, 2014).
#[inline(always)]
pub fn mix(mut word: u64) -> u64 {
    word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// The stream numbered `index` below `key`.
#[inline(always)]
pub fn branch(key: u64, index: u64) -> u64 {
    mix(key.wrapping_add(index.wrapping_add(1).wrapping_mul(PER_DIE)))
}

/// What a seed's streams are for. Each use has streams of its own.
#[derive(Clone, Copy)]
pub enum Stream {
    Trials,
    UncertainSettings,
    Blocks,
}

impl Stream {
    pub fn of(self, seed: u64) -> u64 {
        branch(mix(seed), self as u64)
    }
}

/// A 64-bit name for a state, strong enough to stand in for the state itself.
pub fn fingerprint(state: &impl Hash) -> u64 {
    struct Mixer(u64);
    impl Hasher for Mixer {
        fn finish(&self) -> u64 {
            self.0
        }
        fn write(&mut self, bytes: &[u8]) {
            for chunk in bytes.chunks(8) {
                self.0 = branch(self.0, chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
            }
        }
    }
    let mut mixer = Mixer(0);
    state.hash(&mut mixer);
    mixer.finish()
}

/// The dice of one trial.
pub struct Luck {
    step: u64,
    draw: u64,
}

impl Luck {
    /// `trials` is `Stream::Trials` of the seed.
    #[inline(always)]
    pub fn new(trials: u64, trial: u64) -> Luck {
        let key = trials.wrapping_add(trial.wrapping_mul(PER_TRIAL));
        Luck { step: key, draw: key }
    }

    #[inline(always)]
    pub fn next_step(&mut self) {
        self.step = self.step.wrapping_add(PER_STEP);
        self.draw = self.step;
    }

    #[inline(always)]
    fn next_draw(&mut self) -> u64 {
        self.draw = self.draw.wrapping_add(PER_DRAW);
        self.draw
    }
}

impl Dice for Luck {
    #[inline(always)]
    fn chance(&mut self, _: &str, chance: Chance) -> bool {
        chance.happens(mix(self.next_draw()))
    }

    #[inline(always)]
    fn pick(&mut self, _: &str, weights: &Weights) -> usize {
        weights.draw(mix(self.next_draw()))
    }

    #[inline(always)]
    fn uniform(&mut self, _: &str, options: u32) -> u32 {
        ((u128::from(mix(self.next_draw())) * u128::from(options)) >> 64) as u32
    }

    #[inline(always)]
    fn hits(&mut self, _: &str, dice: u32, each: Chance) -> u32 {
        let (mut address, mut hits) = (self.next_draw(), 0);
        for pair in 0..dice.div_ceil(2) {
            let number = mix(address);
            hits += u32::from(each.happens_on_half(number as u32));
            hits += u32::from(each.happens_on_half((number >> 32) as u32) & (pair < dice / 2));
            address = address.wrapping_add(PER_DIE);
        }
        hits
    }

    #[inline(always)]
    fn choose(&mut self, _: &str, _: u32, fallback: u32) -> u32 {
        fallback
    }
}

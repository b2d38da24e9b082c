//! Eight xoshiro256++ generators in vector lanes, and the choice of vector instructions.

use crate::engine::luck::{self, Stream};
use fearless_simd::{Level, Simd, prelude::*, u32x16, u64x8};

/// Logical lanes of 32 bits. The count is fixed, so that every CPU draws the same numbers.
pub const LANES: usize = 16;

/// A set of vector instructions that this CPU has.
#[derive(Clone, Copy, Debug)]
pub struct VectorWidth {
    pub name: &'static str,
    pub(super) level: Level,
}

impl VectorWidth {
    /// The widest first, and the plain fallback last.
    pub fn offered() -> Vec<VectorWidth> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            ("avx512", best.as_avx512().map(Level::Avx512)),
            ("avx2", best.as_avx2().map(Level::Avx2)),
            ("sse4", best.as_sse4_2().map(Level::Sse4_2)),
            ("sse2", best.as_sse2().map(Level::Sse2)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [("native", Some(best))];
        let levels = levels.into_iter().chain([("fallback", Some(Level::fallback()))]);
        levels.filter_map(|(name, level)| Some(VectorWidth { name, level: level? })).collect()
    }

    pub fn widest() -> VectorWidth {
        VectorWidth::offered()[0]
    }
}

/// The four words of state of each generator.
pub struct Generators([[u64; LANES / 2]; 4]);

impl Generators {
    pub fn for_block(seed: u64, block: u64) -> Generators {
        let key = luck::branch(Stream::Blocks.of(seed), block);
        Generators(std::array::from_fn(|word| std::array::from_fn(|lane| luck::branch(key, (lane * 4 + word) as u64))))
    }

    /// Fills `rows` with numbers: each generator's next word, low half first.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, rows: &mut [[u32; LANES]]) {
        let [a, b, c, d] = &self.0;
        let (mut a, mut b) = (u64x8::from_slice(simd, a), u64x8::from_slice(simd, b));
        let (mut c, mut d) = (u64x8::from_slice(simd, c), u64x8::from_slice(simd, d));
        for row in rows {
            let sum = a + d;
            let words = ((sum << 23) | (sum >> 41)) + a;
            words.bitcast::<u32x16<S>>().store_slice(row);
            let shifted = b << 17;
            c ^= a;
            d ^= b;
            b ^= c;
            a ^= d;
            c ^= shifted;
            d = (d << 45) | (d >> 19);
        }
        self.0 = [a.to_array(), b.to_array(), c.to_array(), d.to_array()];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fearless_simd::dispatch;
    use rand_xoshiro::{
        Xoshiro256PlusPlus,
        rand_core::{Rng, SeedableRng},
    };

    #[test]
    fn each_lane_is_xoshiro256_plus_plus_at_every_width() {
        for width in VectorWidth::offered() {
            let mut generators = Generators::for_block(7, 3);
            let seed = |lane: usize| std::array::from_fn(|byte| generators.0[byte / 8][lane].to_le_bytes()[byte % 8]);
            let mut references: Vec<_> = (0..LANES / 2).map(|lane| Xoshiro256PlusPlus::from_seed(seed(lane))).collect();
            let mut rows = [[0; LANES]; 100];
            for part in rows.chunks_mut(30) {
                dispatch!(width.level, simd => generators.fill(simd, part));
            }
            for row in rows {
                for (halves, reference) in row.chunks(2).zip(&mut references) {
                    assert_eq!(
                        u64::from(halves[1]) << 32 | u64::from(halves[0]),
                        reference.next_u64(),
                        "{}",
                        width.name
                    );
                }
            }
        }
    }
}

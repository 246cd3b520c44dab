//! The operations of Java's `RowKernel`, which says what each computes (docs/protocol.md, 4.2 and
//! 4.3). Branches and indices follow only the curve and the number of rows.

use crate::field::Field;
use crate::lanes::{LANES, Lanes, ZERO, load, splat, store};
use crate::limbs::{BITS, Limbs, cut, decode, encode};
use crate::sha2::{sha256, sha512};
use std::arch::x86_64::*;
use std::array::from_fn;

/// The pairs of eight rows, as they rest in a Java array.
pub type Pairs<const N: usize> = [[[u64; LANES]; N]; 2];

/// For scalars of `N` limbs and `L` bytes.
pub struct Rows<const N: usize, const L: usize>(pub Field<N>);

impl<const N: usize, const L: usize> Rows<N, L> {
    pub const HASH_WORDS: usize = if L == 32 { 4 } else { 8 };
    pub const ROW_WORDS: usize = Self::HASH_WORDS / 2;
    const WIDE_BITS: usize = 8 * (L + 16);
    const HASHES: usize = (2 * Self::WIDE_BITS).div_ceil(64 * Self::HASH_WORDS);

    #[target_feature(enable = "avx512f,avx512ifma")]
    pub fn pad(&self, context: &[u8], first: u64, rows: &[u64], pairs: &mut [Pairs<N>]) {
        let r = self.0.times_r(&from_fn(|i| splat(u64::from(i == 0))));
        let end = 64 * Self::HASHES * Self::HASH_WORDS;
        let sixteens =
            rows.chunks_exact(2 * LANES * Self::ROW_WORDS).zip(pairs.chunks_exact_mut(2));
        for ((rows, pairs), j) in sixteens.zip((first..).step_by(2 * LANES)) {
            for (stream, pair) in Self::streams(context, j, rows).iter().zip(pairs) {
                pair[0] = self.reduce(stream, end - Self::WIDE_BITS, &r).map(store);
                pair[1] = self.reduce(stream, end - 2 * Self::WIDE_BITS, &r).map(store);
            }
        }
    }

    /// For sixteen rows, the hashes of (pc, row, j, counter) as one big-endian integer.
    #[inline]
    #[target_feature(enable = "avx512f")]
    fn streams(context: &[u8], j: u64, rows: &[u64]) -> [[Lanes; 24]; 2] {
        let (hash, row) = (Self::HASH_WORDS, Self::ROW_WORDS);
        let mut blocks = [[ZERO; 16]; 2];
        for (block, rows) in blocks.iter_mut().zip(rows.chunks_exact(LANES * row)) {
            for (word, bytes) in block.iter_mut().zip(&context.as_chunks().0[..hash]) {
                *word = splat(u64::from_be_bytes(*bytes));
            }
            for word in 0..row {
                block[hash + word] = load(from_fn(|lane| rows[lane * row + word].swap_bytes()));
            }
            block[2 * hash - 1] = splat(64 * (hash + row) as u64 + 40);
        }
        let mut streams = [[ZERO; 24]; 2];
        for counter in 0..Self::HASHES {
            // j, the counter, and the bit that begins SHA-2's padding.
            let last = |l: usize| (j + l as u64) << 32 | (counter as u64) << 24 | 1 << 23;
            blocks[0][hash + row] = load(from_fn(last));
            blocks[1][hash + row] = load(from_fn(|lane| last(LANES + lane)));
            let hashes = if L == 32 { sha256(&blocks) } else { sha512(&blocks) };
            for (stream, words) in streams.iter_mut().zip(&hashes) {
                for (i, &word) in words[..hash].iter().enumerate() {
                    stream[(Self::HASHES - counter) * hash - 1 - i] = word;
                }
            }
        }
        streams
    }

    /// The wide integer at bit `from`, mod q. `r` is R mod q.
    #[inline]
    #[target_feature(enable = "avx512f,avx512ifma")]
    fn reduce(&self, stream: &[Lanes], from: usize, r: &Limbs<N>) -> Limbs<N> {
        let low = cut(stream, from, from + BITS * N);
        let high = cut(stream, from + BITS * N, from + Self::WIDE_BITS);
        self.0.add(&self.0.multiply(&low, r), &self.0.times_r(&high))
    }

    #[target_feature(enable = "avx512f")]
    pub fn correct(&self, p0: &[Pairs<N>], p1: &[Pairs<N>], inputs: &[u8], y: &mut [u8]) {
        let inputs = [decode::<N, L>(inputs, 0), decode::<N, L>(&inputs[L..], 0)];
        for ((p0, p1), y) in p0.iter().zip(p1).zip(y.chunks_exact_mut(LANES * 2 * L)) {
            for half in 0..2 {
                let difference = self.0.subtract(&p0[half].map(load), &p1[half].map(load));
                encode::<N, L>(&self.0.add(&difference, &inputs[half]), &mut y[half * L..], 2 * L);
            }
        }
    }

    #[target_feature(enable = "avx512f")]
    pub fn collect(&self, choices: &[[u64; LANES]], y: &[u8], v: &[u8], pairs: &mut [Pairs<N>]) {
        let less = [[ZERO; N], decode::<N, L>(v, 0)];
        for ((pair, &w), y) in pairs.iter_mut().zip(choices).zip(y.chunks_exact(LANES * 2 * L)) {
            for half in 0..2 {
                let mut term = self.0.subtract(&decode::<N, L>(&y[half * L..], 2 * L), &less[half]);
                for limb in &mut term {
                    *limb = _mm512_and_si512(*limb, load(w));
                }
                pair[half] = self.0.add(&pair[half].map(load), &term).map(store);
            }
        }
    }

    #[target_feature(enable = "avx512f,avx512ifma")]
    pub fn check_values(&self, theta: &[u8], pairs: &[Pairs<N>], values: &mut [u8]) {
        let theta = self.0.times_r(&decode::<N, L>(theta, 0));
        for (pair, values) in pairs.iter().zip(values.chunks_exact_mut(LANES * L)) {
            let product = self.0.multiply(&pair[0].map(load), &theta);
            encode::<N, L>(&self.0.add(&product, &pair[1].map(load)), values, L);
        }
    }

    #[target_feature(enable = "avx512f,avx512ifma")]
    pub fn gadget_sum(&self, gadget: &[u8], pairs: &[Pairs<N>], result: &mut [u8]) {
        let mut sum = [ZERO; N];
        for (pair, g) in pairs.iter().zip(gadget.chunks_exact(LANES * L)) {
            sum = self.0.add(&sum, &self.0.multiply(&pair[0].map(load), &decode::<N, L>(g, L)));
        }
        // Every lane comes to hold the sum of all eight.
        for distance in [4, 2, 1] {
            let partner = load(from_fn(|lane| lane as u64 ^ distance));
            sum = self.0.add(&sum, &sum.map(|limb| _mm512_permutexvar_epi64(partner, limb)));
        }
        encode::<N, L>(&self.0.times_r(&sum), result, 0);
    }
}

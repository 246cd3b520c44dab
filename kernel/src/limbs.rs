//! Eight integers at once in 52-bit limbs, least significant first, and their way to and from bytes.

use crate::lanes::{LANES, Lanes, ZERO, load, splat, store};
use std::arch::x86_64::*;

pub const BITS: usize = 52;
pub type Limbs<const N: usize> = [Lanes; N];

/// Enough 64-bit words for a scalar of P-521.
const WORDS: usize = 9;

/// The bits `from..to` of an integer whose 64-bit words come least significant first.
#[inline]
#[target_feature(enable = "avx512f")]
pub fn cut<const N: usize>(words: &[Lanes], from: usize, to: usize) -> Limbs<N> {
    let mut limbs = [ZERO; N];
    for (limb, bit) in limbs.iter_mut().zip((from..to).step_by(BITS)) {
        let next = words.get(bit / 64 + 1).unwrap_or(&ZERO);
        let low = _mm512_srlv_epi64(words[bit / 64], splat(bit as u64 % 64));
        let high = _mm512_sllv_epi64(*next, splat(64 - bit as u64 % 64));
        *limb = _mm512_and_si512(_mm512_or_si512(low, high), splat((1 << BITS.min(to - bit)) - 1));
    }
    limbs
}

/// Reads big-endian integers of `L` bytes, which begin `stride` bytes apart.
#[inline]
#[target_feature(enable = "avx512f")]
pub fn decode<const N: usize, const L: usize>(bytes: &[u8], stride: usize) -> Limbs<N> {
    let mut words = [[0; LANES]; WORDS];
    for lane in 0..LANES {
        for (word, chunk) in words.iter_mut().zip(bytes[lane * stride..][..L].rchunks(8)) {
            let mut whole = [0; 8];
            whole[8 - chunk.len()..].copy_from_slice(chunk);
            word[lane] = u64::from_be_bytes(whole);
        }
    }
    cut(&words.map(load), 0, 8 * L)
}

/// The inverse of [`decode`].
#[inline]
#[target_feature(enable = "avx512f")]
pub fn encode<const N: usize, const L: usize>(limbs: &Limbs<N>, bytes: &mut [u8], stride: usize) {
    let mut words = [ZERO; WORDS + 1];
    for (k, &limb) in limbs.iter().enumerate() {
        let (word, shift) = (BITS * k / 64, (BITS * k) as u64 % 64);
        words[word] = _mm512_or_si512(words[word], _mm512_sllv_epi64(limb, splat(shift)));
        words[word + 1] = _mm512_srlv_epi64(limb, splat(64 - shift));
    }
    let words = words.map(store);
    for lane in 0..LANES {
        for (word, chunk) in words.iter().zip(bytes[lane * stride..][..L].rchunks_mut(8)) {
            chunk.copy_from_slice(&word[lane].to_be_bytes()[8 - chunk.len()..]);
        }
    }
}

//! SHA-2 (FIPS 180-4) of sixteen padded, one-block messages at once, as big-endian 64-bit words.

use crate::lanes::{Lanes, ZERO, splat, splat_half};
use std::arch::x86_64::*;

/// SHA-512's constants. SHA-256's are their upper halves.
#[rustfmt::skip]
const INITIAL: [u64; 8] = [
    0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
    0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
];
#[rustfmt::skip]
const ROUND: [u64; 80] = [
    0x428a2f98d728ae22, 0x7137449123ef65cd, 0xb5c0fbcfec4d3b2f, 0xe9b5dba58189dbbc,
    0x3956c25bf348b538, 0x59f111f1b605d019, 0x923f82a4af194f9b, 0xab1c5ed5da6d8118,
    0xd807aa98a3030242, 0x12835b0145706fbe, 0x243185be4ee4b28c, 0x550c7dc3d5ffb4e2,
    0x72be5d74f27b896f, 0x80deb1fe3b1696b1, 0x9bdc06a725c71235, 0xc19bf174cf692694,
    0xe49b69c19ef14ad2, 0xefbe4786384f25e3, 0x0fc19dc68b8cd5b5, 0x240ca1cc77ac9c65,
    0x2de92c6f592b0275, 0x4a7484aa6ea6e483, 0x5cb0a9dcbd41fbd4, 0x76f988da831153b5,
    0x983e5152ee66dfab, 0xa831c66d2db43210, 0xb00327c898fb213f, 0xbf597fc7beef0ee4,
    0xc6e00bf33da88fc2, 0xd5a79147930aa725, 0x06ca6351e003826f, 0x142929670a0e6e70,
    0x27b70a8546d22ffc, 0x2e1b21385c26c926, 0x4d2c6dfc5ac42aed, 0x53380d139d95b3df,
    0x650a73548baf63de, 0x766a0abb3c77b2a8, 0x81c2c92e47edaee6, 0x92722c851482353b,
    0xa2bfe8a14cf10364, 0xa81a664bbc423001, 0xc24b8b70d0f89791, 0xc76c51a30654be30,
    0xd192e819d6ef5218, 0xd69906245565a910, 0xf40e35855771202a, 0x106aa07032bbd1b8,
    0x19a4c116b8d2d0c8, 0x1e376c085141ab53, 0x2748774cdf8eeb99, 0x34b0bcb5e19b48a8,
    0x391c0cb3c5c95a63, 0x4ed8aa4ae3418acb, 0x5b9cca4f7763e373, 0x682e6ff3d6b2b8a3,
    0x748f82ee5defb2fc, 0x78a5636f43172f60, 0x84c87814a1f0ab72, 0x8cc702081a6439ec,
    0x90befffa23631e28, 0xa4506cebde82bde9, 0xbef9a3f7b2c67915, 0xc67178f2e372532b,
    0xca273eceea26619c, 0xd186b8c721c0c207, 0xeada7dd6cde0eb1e, 0xf57d4f7fee6ed178,
    0x06f067aa72176fba, 0x0a637dc5a2c898a6, 0x113f9804bef90dae, 0x1b710b35131c471b,
    0x28db77f523047d84, 0x32caab7b40c72493, 0x3c9ebe0a15c9bebc, 0x431d67c49c100d4c,
    0x4cc5d4becb3e42b6, 0x597f299cfc657e2a, 0x5fcb6fab3ad6faec, 0x6c44198c4a475817,
];

macro_rules! compression {
    ($name:ident: $rounds:literal, $constant:ident, $add:ident, $rotate:ident, $shift:ident,
     $of_a:tt, $of_e:tt, $of_older:tt, $of_newer:tt) => {
        #[inline]
        #[target_feature(enable = "avx512f")]
        fn $name(block: &[Lanes; 16]) -> [Lanes; 8] {
            let mut w = *block;
            let mut state = INITIAL.map($constant);
            sixteen_at_a_time!(t in 0..$rounds, {
                if t >= 16 {
                    let older = sigma!(w[(t - 15) % 16], $rotate, $shift, $of_older);
                    let newer = sigma!(w[(t - 2) % 16], $rotate, $shift, $of_newer);
                    w[t % 16] = $add($add(w[t % 16], older), $add(w[(t - 7) % 16], newer));
                }
                let [a, b, c, d, e, f, g, h] = state;
                let choice = _mm512_ternarylogic_epi64::<0xca>(e, f, g);
                let majority = _mm512_ternarylogic_epi64::<0xe8>(a, b, c);
                let known = $add(h, $add(w[t % 16], $constant(ROUND[t])));
                let t1 = $add($add(known, choice), sigma!(e, $rotate, $rotate, $of_e));
                let t2 = $add(majority, sigma!(a, $rotate, $rotate, $of_a));
                state = [$add(t1, t2), a, b, c, $add(d, t1), e, f, g];
            });
            for (word, initial) in state.iter_mut().zip(INITIAL) {
                *word = $add(*word, $constant(initial));
            }
            state
        }
    };
}

/// With constant indices, the sixteen words of the schedule stay in registers.
macro_rules! sixteen_at_a_time {
    ($t:ident in 0..$end:literal, $body:block) => {
        for sixteens in 0..$end / 16 {
            sixteen_at_a_time!($t = 16 * sixteens, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
        }
    };
    ($t:ident = $first:expr, $body:block, $($i:literal)*) => {
        $({ let $t = $first + $i; $body })*
    };
}

macro_rules! sigma {
    ($x:expr, $rotate:ident, $last:ident, [$i:literal, $j:literal, $k:literal]) => {
        _mm512_ternarylogic_epi64::<0x96>($rotate::<$i>($x), $rotate::<$j>($x), $last::<$k>($x))
    };
}

compression!(compress_256: 64, upper_half, _mm512_add_epi32, _mm512_ror_epi32, _mm512_srli_epi32,
    [2, 13, 22], [6, 11, 25], [7, 18, 3], [17, 19, 10]);
compression!(compress_512: 80, splat, _mm512_add_epi64, _mm512_ror_epi64, _mm512_srli_epi64,
    [28, 34, 39], [14, 18, 41], [1, 8, 7], [19, 61, 6]);

#[target_feature(enable = "avx512f")]
pub fn sha512(blocks: &[[Lanes; 16]; 2]) -> [[Lanes; 8]; 2] {
    [compress_512(&blocks[0]), compress_512(&blocks[1])]
}

/// Reads the first eight words of each block, and fills the first four of each hash.
#[target_feature(enable = "avx512f")]
pub fn sha256(blocks: &[[Lanes; 16]; 2]) -> [[Lanes; 8]; 2] {
    let mut block = [ZERO; 16];
    for i in 0..8 {
        (block[2 * i], block[2 * i + 1]) = transpose(blocks[0][i], blocks[1][i]);
    }
    let state = compress_256(&block);
    let mut hashes = [[ZERO; 8]; 2];
    for i in 0..4 {
        (hashes[0][i], hashes[1][i]) = transpose(state[2 * i], state[2 * i + 1]);
    }
    hashes
}

/// The upper halves of two words side by side, and their lower halves. It is its own inverse.
#[inline]
#[target_feature(enable = "avx512f")]
fn transpose(a: Lanes, b: Lanes) -> (Lanes, Lanes) {
    const UPPER: u16 = 0xaaaa;
    (
        _mm512_mask_blend_epi32(UPPER, _mm512_srli_epi64::<32>(b), a),
        _mm512_mask_blend_epi32(UPPER, b, _mm512_slli_epi64::<32>(a)),
    )
}

#[inline]
fn upper_half(word: u64) -> Lanes {
    splat_half((word >> 32) as u32)
}

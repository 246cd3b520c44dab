//! Eight 64-bit words in one register: the same word of eight rows.
#![allow(unsafe_code)]

use std::arch::x86_64::__m512i;
use std::mem::transmute;

pub type Lanes = __m512i;
pub const LANES: usize = 8;
pub const ZERO: Lanes = splat(0);

#[inline]
pub const fn load(words: [u64; LANES]) -> Lanes {
    // SAFETY: the sizes are equal, and both types allow any bits.
    unsafe { transmute(words) }
}

#[inline]
pub const fn store(lanes: Lanes) -> [u64; LANES] {
    // SAFETY: as above.
    unsafe { transmute(lanes) }
}

#[inline]
pub const fn splat(word: u64) -> Lanes {
    load([word; LANES])
}

#[inline]
pub const fn splat_half(word: u32) -> Lanes {
    // SAFETY: as above.
    unsafe { transmute([word; 2 * LANES]) }
}

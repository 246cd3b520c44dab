//! The C functions that `NativeKernel` calls.
//!
//! Each needs a processor for which `splitpen_is_usable` says 1. Each takes a scalar's `width` in
//! bytes, the constants of `Field::new` and a count of rows that 16 divides, and then arrays that
//! do not overlap and have the lengths that are read here.
#![allow(unsafe_code)]

use crate::field::Field;
use crate::lanes::LANES;
use crate::rows::Rows;
use std::slice::{from_raw_parts as array, from_raw_parts_mut as array_mut};

#[unsafe(no_mangle)]
extern "C" fn splitpen_is_usable() -> u32 {
    (is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512ifma")).into()
}

/// Exports `$body`, in which `$rows` is for the curve whose scalars have `N` limbs and `$L` bytes.
macro_rules! export {
    ($name:ident($($argument:ident: $type:ty),*) |$rows:ident<$L:ident>, $xi:ident| $body:expr) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(width: u32, q: *const u64, xi: usize, $($argument: $type),*) {
            #[inline(never)]
            unsafe fn run<const N: usize, const $L: usize>(q: *const u64, $xi: usize, $($argument: $type),*) {
                // SAFETY: the caller's promises, above.
                unsafe {
                    let $rows = Rows::<N, $L>(Field::new(array(q, 2 * N + 1)));
                    $body
                }
            }
            // SAFETY: the same.
            unsafe {
                match width {
                    32 => run::<5, 32>(q, xi, $($argument),*),
                    48 => run::<8, 48>(q, xi, $($argument),*),
                    66 => run::<11, 66>(q, xi, $($argument),*),
                    _ => unreachable!("no curve has scalars of {width} bytes"),
                }
            }
            wipe_stack();
        }
    };
}

export!(splitpen_pad(context: *const u8, first: u64, words: *const u64, pairs: *mut u64)
    |rows<L>, xi| rows.pad(
        array(context, 8 * Rows::<N, L>::HASH_WORDS),
        first,
        array(words, xi * Rows::<N, L>::ROW_WORDS),
        array_mut(pairs.cast(), xi / LANES),
));

export!(splitpen_correct(p0: *const u64, p1: *const u64, inputs: *const u8, y: *mut u8)
    |rows<L>, xi| rows.correct(
        array(p0.cast(), xi / LANES),
        array(p1.cast(), xi / LANES),
        array(inputs, 2 * L),
        array_mut(y, xi * 2 * L),
));

export!(splitpen_collect(choices: *const u64, y: *const u8, v: *const u8, pairs: *mut u64)
    |rows<L>, xi| rows.collect(
        array(choices.cast(), xi / LANES),
        array(y, xi * 2 * L),
        array(v, L),
        array_mut(pairs.cast(), xi / LANES),
));

export!(splitpen_check_values(theta: *const u8, pairs: *const u64, values: *mut u8)
    |rows<L>, xi| rows.check_values(
        array(theta, L),
        array(pairs.cast(), xi / LANES),
        array_mut(values, xi * L),
));

export!(splitpen_gadget_sum(gadget: *const u8, pairs: *const u64, sum: *mut u8)
    |rows<L>, xi| rows.gadget_sum(
        array(gadget, xi * L),
        array(pairs.cast(), xi / LANES),
        array_mut(sum, L),
));

/// Overwrites the pads and rows that the call before it left below this frame.
#[inline(never)]
fn wipe_stack() {
    std::hint::black_box(&mut [0u8; 32 << 10]);
}

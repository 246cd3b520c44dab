//! Arithmetic modulo q, as `Modulus` does it in Java. R is 2^(52 N), and every result is below q.

use crate::lanes::{Lanes, ZERO, splat};
use crate::limbs::{BITS, Limbs};
use std::arch::x86_64::{
    _mm512_add_epi64 as add, _mm512_and_si512 as and, _mm512_madd52hi_epu64 as add_high,
    _mm512_madd52lo_epu64 as add_low, _mm512_srai_epi64 as shift_down, _mm512_sub_epi64 as sub,
};

pub struct Field<const N: usize> {
    q: Limbs<N>,
    r_squared: Limbs<N>,
    /// -1/q mod 2^52.
    negated_inverse: Lanes,
}

impl<const N: usize> Field<N> {
    /// From the limbs of q, those of R^2 mod q, and -1/q.
    #[inline]
    pub fn new(constants: &[u64]) -> Self {
        Self {
            q: std::array::from_fn(|i| splat(constants[i])),
            r_squared: std::array::from_fn(|i| splat(constants[N + i])),
            negated_inverse: splat(constants[2 * N]),
        }
    }

    /// a b / R, for a below R and b below q.
    #[inline]
    #[target_feature(enable = "avx512f,avx512ifma")]
    pub fn multiply(&self, a: &Limbs<N>, b: &Limbs<N>) -> Limbs<N> {
        let (mut sum, q) = ([ZERO; N], &self.q);
        for &x in a {
            let lowest = add_low(sum[0], x, b[0]);
            let y = add_low(ZERO, lowest, self.negated_inverse);
            for j in 1..N {
                let of_x = add_high(add_low(sum[j], x, b[j]), x, b[j - 1]);
                sum[j - 1] = add_high(add_low(of_x, y, q[j]), y, q[j - 1]);
            }
            sum[0] = add(sum[0], shift_down::<52>(add_low(lowest, y, q[0])));
            sum[N - 1] = add_high(add_high(ZERO, x, b[N - 1]), y, q[N - 1]);
        }
        self.subtract(&sum, q)
    }

    /// a R, for a below R.
    #[inline]
    #[target_feature(enable = "avx512f,avx512ifma")]
    pub fn times_r(&self, a: &Limbs<N>) -> Limbs<N> {
        self.multiply(a, &self.r_squared)
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    pub fn add(&self, a: &Limbs<N>, b: &Limbs<N>) -> Limbs<N> {
        let mut sum = *a;
        for i in 0..N {
            sum[i] = add(a[i], b[i]);
        }
        self.subtract(&sum, &self.q)
    }

    /// For a difference in [-q, q). The limbs of `a` need not be carried.
    #[inline]
    #[target_feature(enable = "avx512f")]
    pub fn subtract(&self, a: &Limbs<N>, b: &Limbs<N>) -> Limbs<N> {
        let (mut result, mut sign, mut carry) = (*a, ZERO, ZERO);
        for i in 0..N {
            result[i] = sub(a[i], b[i]);
            sign = add(shift_down::<52>(sign), result[i]);
        }
        let negative = shift_down::<63>(sign);
        for (limb, q) in result.iter_mut().zip(self.q) {
            carry = add(shift_down::<52>(carry), add(*limb, and(q, negative)));
            *limb = and(carry, splat((1 << BITS) - 1));
        }
        result
    }
}

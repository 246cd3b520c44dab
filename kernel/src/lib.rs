//! The multiplier's arithmetic on rows, for processors with AVX-512 IFMA. Elsewhere the servers use
//! its Java twin. It allocates nothing, and keeps nothing between calls.
// On other architectures the library is empty.
#![cfg(target_arch = "x86_64")]

mod edge;
mod field;
mod lanes;
mod limbs;
mod rows;
mod sha2;

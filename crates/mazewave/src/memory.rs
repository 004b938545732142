//! Allocation that reports failure instead of aborting.

use bytemuck::Zeroable;

use crate::Error;

fn refused<T>(len: u128) -> Error {
    Error::OutOfMemory { bytes: len.saturating_mul(size_of::<T>() as u128) }
}

/// `rows * cols` zeros. The system maps their pages only once they are touched.
pub(crate) fn zeroed<T: Zeroable>(rows: usize, cols: usize) -> Result<Vec<T>, Error> {
    let zeros = |len| match len {
        // For small sizes `malloc` has a cache that `calloc` goes past.
        0..=64 => {
            let mut zeros = std::hint::black_box(Vec::with_capacity(len));
            zeros.resize_with(len, T::zeroed);
            Some(zeros)
        }
        _ => bytemuck::try_zeroed_vec(len).ok(),
    };
    rows.checked_mul(cols).and_then(zeros).ok_or_else(|| refused::<T>(rows as u128 * cols as u128))
}

/// Makes a buffer at least `len` long, replacing a shorter one with zeros.
#[inline]
pub(crate) fn fit<T: Zeroable>(buffer: &mut Vec<T>, len: usize) -> Result<(), Error> {
    if buffer.len() < len {
        *buffer = Vec::new();
        *buffer = zeroed(1, len)?;
    }
    Ok(())
}

#[inline]
pub(crate) fn reserve<T>(buffer: &mut Vec<T>, more: usize) -> Result<(), Error> {
    buffer.try_reserve(more).map_err(|_| refused::<T>(buffer.len() as u128 + more as u128))
}

/// Makes a buffer at least `len` long, keeping what it holds.
#[inline]
pub(crate) fn grow<T: Zeroable + Clone>(buffer: &mut Vec<T>, len: usize) -> Result<(), Error> {
    if buffer.len() < len {
        let more = len + len / 4 - buffer.len();
        reserve(buffer, more)?;
        buffer.resize(buffer.len() + more, T::zeroed());
    }
    Ok(())
}

/// Starts loading an item's cache line, where the CPU has a way to ask. Any index is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(sse2: Sse2, address: *const i8) {
                std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
            }
        );
        fetch(sse2, items.as_ptr().wrapping_add(index).cast());
    }
    let _ = (items, index);
}

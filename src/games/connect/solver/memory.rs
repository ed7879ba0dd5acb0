//! Two hints that make a large table faster. Where the system has neither, they do nothing.
#![allow(unsafe_code)]

/// `len` default values, on huge pages if Linux has them: random look-ups miss the TLB otherwise.
pub fn on_huge_pages<T: Default>(len: usize) -> Vec<T> {
    let mut values: Vec<T> = Vec::with_capacity(len);
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = values.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let bytes = (len * size_of::<T>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if bytes > 0 {
            let advice = rustix::mm::Advice::LinuxHugepage;
            // SAFETY: the range lies inside the allocation, and this advice changes no contents.
            let _ = unsafe { rustix::mm::madvise(start.add(skipped).cast(), bytes, advice) };
        }
    }
    values.resize_with(len, T::default);
    values
}

/// Starts to bring `value` into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect but on timing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

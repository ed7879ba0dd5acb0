//! Hints that make large tables faster. None of them changes what a program computes.
#![allow(unsafe_code)]

/// `len` default values, on huge pages if the system has them.
pub fn on_huge_pages<T: Default>(len: usize) -> Vec<T> {
    let mut values = Vec::with_capacity(len);
    prefer_huge_pages(values.spare_capacity_mut());
    values.resize_with(len, T::default);
    values
}

/// Asks for huge pages behind `memory`, which spares random access most of its page-table walks.
pub fn prefer_huge_pages<T>(memory: &[T]) {
    #[cfg(target_os = "linux")]
    {
        use rustix::mm::{Advice, madvise};
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        let first_page = start.wrapping_add(skipped).cast_mut().cast();
        // SAFETY: the range lies within `memory`, and this advice leaves its contents alone.
        let _ = unsafe { madvise(first_page, length, Advice::LinuxHugepage) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = memory;
}

/// Starts to bring `value` into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has the instruction, and it cannot fault.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

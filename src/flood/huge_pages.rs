//! Large buffers that are quick to touch for the first time.
//!
//! On Linux they are backed by huge pages where the system allows it, because faulting in small
//! ones can take longer than the labelling itself.

pub fn zeros(len: usize) -> Vec<u32> {
    let mut buffer = vec![0; len];
    advise(&mut buffer);
    buffer
}

pub fn with_capacity<T>(capacity: usize) -> Vec<T> {
    let mut buffer = Vec::with_capacity(capacity);
    advise(buffer.spare_capacity_mut());
    buffer
}

#[cfg(all(target_os = "linux", not(miri)))]
#[allow(unsafe_code)]
fn advise<T>(buffer: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;

    let span = buffer.as_mut_ptr_range();
    let start = span
        .start
        .map_addr(|start| start.next_multiple_of(HUGE_PAGE));
    let bytes = span.end.addr().saturating_sub(start.addr()) / HUGE_PAGE * HUGE_PAGE;
    if bytes > 0 {
        // SAFETY: the range lies within `buffer`, and this advice never changes what memory holds.
        // If it is refused, the buffer merely keeps its small pages.
        unsafe { libc::madvise(start.cast(), bytes, libc::MADV_HUGEPAGE) };
    }
}

#[cfg(not(all(target_os = "linux", not(miri))))]
fn advise<T>(_: &mut [T]) {}

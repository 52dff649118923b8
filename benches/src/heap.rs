//! How much heap a piece of work asks for. Stacks are not counted.

use std::alloc::System;
use std::hint::black_box;

use cap::Cap;

#[global_allocator]
static HEAP: Cap<System> = Cap::new(System, usize::MAX);

/// The most bytes that `work` has allocated at any one time.
pub fn peak(work: impl FnOnce()) -> usize {
    // The high-water mark cannot be reset, so the heap is filled up to it, with pages never touched.
    let mark = HEAP.max_allocated();
    let _ballast = black_box(Vec::<u8>::with_capacity(mark - HEAP.allocated()));
    work();
    HEAP.max_allocated() - mark
}

/// The bytes that the result of `make` holds on to, spare capacity included.
pub fn retained<T>(make: impl FnOnce() -> T) -> usize {
    let value = black_box(make());
    let with_value = HEAP.allocated();
    drop(value);
    with_value - HEAP.allocated()
}

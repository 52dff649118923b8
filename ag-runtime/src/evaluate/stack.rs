//! Lets an evaluator recurse to any depth, by going on in new segments of stack.

use std::cell::{Cell, RefCell};

use corosensei::stack::{DefaultStack, Stack as _};

/// How much of the caller's own stack an evaluation uses, since its size is not known.
const BORROWED: usize = 128 << 10;
const SEGMENT: usize = 16 << 20;
/// The end of a segment that is left for the equations, and for whatever they call.
const RESERVE: usize = 2 << 20;

thread_local! {
    /// The limit of the segment in use, so that an evaluation inside an equation heeds it too.
    static LIMIT: Cell<Option<usize>> = const { Cell::new(None) };
    /// Mapping a segment is slow, and a wide tree may cross one boundary very often.
    static SPARE: RefCell<Option<DefaultStack>> = const { RefCell::new(None) };
}

/// The lowest address at which an evaluator may start on another node.
#[derive(Clone, Copy)]
pub struct Stack(usize);

impl Stack {
    /// The limit for an evaluation that starts at the caller.
    pub fn here() -> Stack {
        Stack(LIMIT.get().unwrap_or(position().saturating_sub(BORROWED)))
    }

    #[inline(always)]
    pub fn is_low(self) -> bool {
        position() < self.0
    }

    /// Runs `work` on a new segment, and tells it the limit there.
    #[cold]
    #[inline(never)]
    pub fn deeper<R>(work: impl FnOnce(Stack) -> R) -> R {
        let (mut work, mut result) = (Some(work), None);
        on_segment(&mut |stack| result = work.take().map(|work| work(stack)));
        result.expect("the work was run")
    }
}

#[inline(always)]
fn position() -> usize {
    let marker = 0u8;
    (&raw const marker).addr()
}

/// Puts the outer limit back, also if an equation panics.
struct Outer(Option<usize>);

impl Drop for Outer {
    fn drop(&mut self) {
        LIMIT.set(self.0);
    }
}

fn on_segment(work: &mut dyn FnMut(Stack)) {
    let new = || DefaultStack::new(SEGMENT).expect("there is memory for more stack");
    let mut segment = SPARE.try_with(RefCell::take).ok().flatten().unwrap_or_else(new);
    let limit = segment.limit().get() + RESERVE;
    let _outer = Outer(LIMIT.replace(Some(limit)));
    corosensei::on_stack(&mut segment, || work(Stack(limit)));
    // While the thread ends there is no spare to keep.
    let _ = SPARE.try_with(|spare| spare.replace(Some(segment)));
}

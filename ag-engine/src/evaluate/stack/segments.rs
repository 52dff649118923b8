//! Lets an evaluator recurse to any depth, by going on in new segments of stack.

use std::cell::RefCell;

use corosensei::stack::{DefaultStack, Stack as _};

/// How much of the caller's own stack an evaluation uses, since its size is not known.
const BORROWED: usize = 32 << 10;
/// How far above its start an evaluation may be, having returned from the call that set it up. No
/// other stack is that near, since a guard page lies between.
const SLACK: usize = 4 << 10;
const SEGMENT: usize = 16 << 20;
/// The end of a segment that is left for the equations, and for whatever they call.
const RESERVE: usize = 2 << 20;

thread_local! {
    /// The segments in use, so that an evaluation inside an equation can go on in its segment.
    static IN_USE: RefCell<Vec<Stack>> = const { RefCell::new(Vec::new()) };
    /// Mapping a segment is slow, and a wide tree may cross one boundary very often.
    static SPARE: RefCell<Option<DefaultStack>> = const { RefCell::new(None) };
}

/// The addresses at which an evaluator may start on another node.
///
/// It has an upper end too, since an equation may switch to a stack of another library's.
#[derive(Clone, Copy, PartialEq)]
pub struct Stack {
    limit: usize,
    room: usize,
}

/// Never made here, so a `Result` with it as the error costs nothing.
#[derive(Clone, Copy)]
pub struct TooDeep(#[allow(dead_code, reason = "it has no values")] std::convert::Infallible);

impl Stack {
    /// The room for an evaluation that starts at the caller.
    #[inline(always)]
    pub fn here() -> Stack {
        Stack::around(position())
    }

    fn around(position: usize) -> Stack {
        let holds =
            |stack: &Stack| (stack.limit - RESERVE..stack.limit + stack.room).contains(&position);
        let segment = IN_USE.try_with(|in_use| in_use.borrow().iter().copied().rfind(holds));
        let borrowed = Stack { limit: position.saturating_sub(BORROWED), room: BORROWED + SLACK };
        segment.ok().flatten().unwrap_or(borrowed)
    }

    /// Whether the caller is out of room, or on some other stack.
    #[inline(always)]
    pub fn is_low(self) -> bool {
        position().wrapping_sub(self.limit) > self.room
    }

    /// Runs `work` on a new segment, and tells it the room there.
    #[cold]
    #[inline(never)]
    pub fn deeper<R>(work: impl FnOnce(Stack) -> R) -> Result<R, TooDeep> {
        let mut work = Some(work);
        let mut result = None;
        on_segment(&mut |stack| result = work.take().map(|work| work(stack)));
        Ok(result.expect("the work was run"))
    }
}

#[inline(always)]
fn position() -> usize {
    let marker = 0u8;
    (&raw const marker).addr()
}

/// Lists a segment as in use until it is dropped, also if an equation panics.
struct Listed(Stack);

impl Listed {
    fn new(stack: Stack) -> Listed {
        // While the thread ends there is no list, and an inner evaluation borrows as on any stack.
        let _ = IN_USE.try_with(|in_use| in_use.borrow_mut().push(stack));
        Listed(stack)
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        let _ = IN_USE.try_with(|in_use| {
            let mut in_use = in_use.borrow_mut();
            // It need not be the last: evaluations in coroutines end in any order.
            if let Some(index) = in_use.iter().rposition(|&stack| stack == self.0) {
                in_use.remove(index);
            }
        });
    }
}

fn on_segment(work: &mut dyn FnMut(Stack)) {
    let new = || DefaultStack::new(SEGMENT).expect("there is memory for more stack");
    let mut segment = SPARE.try_with(RefCell::take).ok().flatten().unwrap_or_else(new);
    let limit = segment.limit().get() + RESERVE;
    let stack = Stack { limit, room: segment.base().get() - limit };
    let _listed = Listed::new(stack);
    corosensei::on_stack(&mut segment, || work(stack));
    // While the thread ends there is no spare to keep.
    let _ = SPARE.try_with(|spare| spare.replace(Some(segment)));
}

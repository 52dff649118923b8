//! Ends an evaluation before it overflows a stack that cannot be switched.

/// How much of the stack an evaluation may use. A main thread on Windows has 1 MiB, and so has a
/// WebAssembly module. That also has a second stack, the host's, which it cannot measure.
const ROOM: usize = if cfg!(target_family = "wasm") { 192 << 10 } else { 512 << 10 };
/// The least that each level of recursion takes of the stack that is measured. An optimised
/// WebAssembly function may otherwise take none of it, and only the host's.
const LEAST_FRAME: usize = if cfg!(target_family = "wasm") { 64 } else { 1 };

/// The lowest address at which an evaluator may start on another node.
#[derive(Clone, Copy)]
pub struct Stack {
    limit: usize,
}

/// The evaluation has no more stack.
#[derive(Clone, Copy)]
pub struct TooDeep(());

impl Stack {
    /// The room for an evaluation that starts at the caller.
    #[inline(always)]
    pub fn here() -> Stack {
        let start = position();
        // A WebAssembly stack ends at address 0, and an outer evaluation may have used some of it.
        Stack { limit: start.saturating_sub(ROOM).max(ROOM.min(start / 2)) }
    }

    /// Whether the caller is out of room.
    #[inline(always)]
    pub fn is_low(self) -> bool {
        position() < self.limit
    }

    /// Would run some work on more stack, if there were any.
    #[cold]
    pub fn deeper<R>(_work: impl FnOnce(Stack) -> R) -> Result<R, TooDeep> {
        Err(TooDeep(()))
    }
}

#[inline(always)]
fn position() -> usize {
    let marker = std::mem::MaybeUninit::<[u8; LEAST_FRAME]>::uninit();
    std::hint::black_box(&raw const marker).addr()
}

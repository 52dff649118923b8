//! Leaves an equation whose read has failed.
//!
//! A read may stand in a closure of the user's, from which only unwinding can get out. It goes no
//! further than the equation, and runs no panic hook.

use std::panic::{self, AssertUnwindSafe};

struct Abandoned;

/// The value of a read inside an equation.
#[inline]
pub fn or_unwind<T>(read: impl FnOnce() -> Option<T>) -> T {
    read().unwrap_or_else(|| abandon())
}

#[cold]
fn abandon() -> ! {
    if cfg!(panic = "abort") {
        panic!(
            "an on-demand attribute failed; reporting that as an error needs `panic = \"unwind\"`"
        );
    }
    panic::resume_unwind(Box::new(Abandoned))
}

/// The value of an equation, or `None` if one of its reads failed.
#[inline]
pub fn attempt<T>(equation: impl FnOnce() -> T) -> Option<T> {
    match panic::catch_unwind(AssertUnwindSafe(equation)) {
        Ok(value) => Some(value),
        Err(payload) if payload.is::<Abandoned>() => None,
        Err(payload) => panic::resume_unwind(payload),
    }
}

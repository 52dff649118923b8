//! Leaves an equation whose read has failed.
//!
//! A read may stand in a closure of the user's, from which only unwinding can get out. It goes no
//! further than the equation, and runs no panic hook. Under `panic = "abort"` nothing unwinds, so
//! there an equation gives a `Result`, and a read that is in no closure returns from it.

use std::panic::{self, AssertUnwindSafe};

use crate::evaluate::Failure;

struct Abandoned;

/// The value of a read inside a closure.
#[inline]
pub fn or_unwind<T>(read: Option<T>) -> T {
    read.unwrap_or_else(|| unwind())
}

#[cold]
fn unwind() -> ! {
    if cfg!(panic = "abort") {
        panic!(
            "an attribute that is read inside a closure failed; to get that as an error, read it in a `for` loop, or build with `panic = \"unwind\"`"
        );
    }
    panic::resume_unwind(Box::new(Abandoned))
}

cfg_select! {
    panic = "abort" => {
        /// What an equation without a `?` gives, if it reads on demand.
        pub type Attempt<T> = Result<T, Failure>;

        /// What it gives for its value.
        #[inline(always)]
        pub fn done<T>(value: T) -> Attempt<T> {
            Ok(value)
        }

        /// What any equation gives after a failed read.
        #[cold]
        pub fn abandon<T>() -> Result<T, Failure> {
            Err(Failure::of_a_read())
        }

        /// The value of an equation without a `?`, or `None` if one of its reads failed.
        #[inline]
        pub fn attempt<T>(equation: impl FnOnce() -> Attempt<T>) -> Option<T> {
            equation().ok()
        }
    }
    _ => {
        /// What an equation without a `?` gives, if it reads on demand.
        pub type Attempt<T> = T;

        /// What it gives for its value.
        #[inline(always)]
        pub fn done<T>(value: T) -> Attempt<T> {
            value
        }

        /// Stands for what any equation gives after a failed read, and unwinds.
        #[cold]
        pub fn abandon<T>() -> T {
            unwind()
        }

        /// The value of an equation without a `?`, or `None` if one of its reads failed.
        #[inline]
        pub fn attempt<T>(equation: impl FnOnce() -> Attempt<T>) -> Option<T> {
            catch(equation)
        }
    }
}

/// The result of an equation with a `?`, or `None` if one of its reads failed.
#[inline]
pub fn attempt_fallible<T>(
    equation: impl FnOnce() -> Result<T, Failure>,
) -> Option<Result<T, Failure>> {
    match catch(equation)? {
        Err(failure) if failure.is_of_a_read() => None,
        result => Some(result),
    }
}

#[inline]
fn catch<T>(equation: impl FnOnce() -> T) -> Option<T> {
    match panic::catch_unwind(AssertUnwindSafe(equation)) {
        Ok(value) => Some(value),
        Err(payload) if payload.is::<Abandoned>() => None,
        Err(payload) => panic::resume_unwind(payload),
    }
}

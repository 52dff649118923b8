//! `grade`: runs a file of cases on many specs, and reports on each.
//!
//! A submission is a stranger's code, so it runs in processes of its own. Those are the caller's
//! business: [`submission`] asks it for each [`Step`], and is told what the [`Run`] printed.
//!
//! ```text
//! read ──► cases ──┐
//!                  ├──► judge ──► marks ──► report
//! run ──► answer ──┘      └── compare
//! ```

mod answer;
mod cases;
mod compare;
mod judge;
mod marks;
mod read;
pub mod report;
mod run;

pub use cases::{Case, Cases};
pub use judge::submission;
pub use marks::{Marks, Verdict};
pub use read::read;
pub use run::{Ending, Run, Step};

//! The marks, for people, programs and spreadsheets.

mod csv;
mod json;
mod text;

pub use self::csv::csv;
pub use json::json;
pub use text::{list, table};

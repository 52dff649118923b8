//! What rules compute. Values share their parts, and nothing here recurses on their depth.

mod ast;
mod compare;
mod data;
mod number;
mod print;
mod text;

pub use data::{Kind, Value};
pub use number::Number;
pub use print::brief;
pub use text::Text;

//! Random specs in which the features of the notation meet, and what the manual says they mean.

pub mod equations;
pub mod grammar;
pub mod naive;
pub mod source;
pub mod spec;
pub mod tree;
pub mod value;

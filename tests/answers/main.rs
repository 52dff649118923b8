//! The values that specs give where two features meet.

mod chains;
mod collections;
mod copies;
mod failures;
mod forwarding;
mod merges;
mod places;
mod provisional;
mod texts;

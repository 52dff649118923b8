//! A `then` of the wrong type is one error, at its path. The modules after the first are right.

use attrgram::grammar;

#[grammar]
mod wrong {
    pub struct Silent;

    fn no_result(_opener: &str, _rest: &str) -> Option<usize> {
        None
    }

    fn one_argument(_rest: &str) -> Result<Option<usize>, String> {
        Ok(None)
    }

    fn no_display(_opener: &str, _rest: &str) -> Result<Option<usize>, Silent> {
        Err(Silent)
    }

    rules! {
        token a = "a" then no_result;
        token b = "b" then one_argument;
        skip "c" then no_display;
        skip "d" then missing;

        S -> a b
    }
}

mod ends {
    pub fn parse(_opener: &str, rest: &str) -> Result<Option<usize>, String> {
        Ok(rest.find(';'))
    }

    pub mod build {
        pub use super::parse as tree;
    }
}

#[grammar(extensible)]
mod shadowed {
    use crate::ends::*;

    rules! {
        token a = "a" then parse;
        skip "b" then build::tree;

        S -> a
    }
}

#[grammar(extends(shadowed))]
mod inherited {
    rules! {
        token c = "c" then crate::ends::parse;

        S -> c a
    }
}

fn main() {}

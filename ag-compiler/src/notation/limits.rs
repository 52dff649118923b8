//! The option `limits(...)`, which says when on-demand evaluation gives up.

use syn::Token;
use syn::parse::{Parse, ParseStream};

use super::name;
use crate::fault::listed;

/// One of the limits of on-demand evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Rounds,
    Arguments,
    Nesting,
    Nodes,
    Growth,
}

impl Limit {
    pub const ALL: [Limit; 5] =
        [Limit::Rounds, Limit::Arguments, Limit::Nesting, Limit::Nodes, Limit::Growth];

    /// Its name in the option, and that of its field in the engine's `Limits`.
    pub fn name(self) -> &'static str {
        match self {
            Limit::Rounds => "rounds",
            Limit::Arguments => "arguments",
            Limit::Nesting => "nesting",
            Limit::Nodes => "nodes",
            Limit::Growth => "growth",
        }
    }

    fn default_value(self) -> u32 {
        match self {
            Limit::Rounds | Limit::Nesting => 1000,
            Limit::Arguments => 10_000,
            Limit::Nodes => 1_000_000,
            Limit::Growth => 20,
        }
    }
}

/// An entry such as `rounds = 50`.
#[derive(Clone, Copy)]
pub struct StatedLimit {
    limit: Limit,
    value: u32,
}

impl Parse for StatedLimit {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let key = name(input, "the name of a limit")?;
        let Some(limit) = Limit::ALL.into_iter().find(|limit| limit.name() == key.text) else {
            let names = listed(Limit::ALL.map(Limit::name));
            return Err(syn::Error::new(key.span, format!("expected one of {names}")));
        };
        input.parse::<Token![=]>()?;
        let value = input.parse::<syn::LitInt>()?.base10_parse()?;
        Ok(StatedLimit { limit, value })
    }
}

/// The limits that a spec states. Of two entries for one limit, the first counts.
pub struct Limits(pub Vec<StatedLimit>);

impl Limits {
    /// The stated value, or else the default.
    pub fn get(&self, limit: Limit) -> u32 {
        let stated = self.0.iter().find(|stated| stated.limit == limit);
        stated.map_or(limit.default_value(), |stated| stated.value)
    }
}

//! How a person names an attribute. Every command takes each spelling that any command prints:
//!
//! ```text
//! val    E.val                      an attribute, of any symbol or of one
//! n.in   E.n.in   E.n↓   ↓E.n       what enters a node
//! n.out  E.n.out  E.n↑   ↑E.n       what leaves it
//! ```

use crate::escape::{name_list, quoted};
use crate::schema::{Attribute, Role, Schema};

/// Each end of a chain: its suffix, its arrow, and whether it is the one that enters.
const ENDS: [(&str, char, bool); 2] = [(".in", '↓', true), (".out", '↑', false)];

/// One way to read a name. `L.in` has two: the `in` of `L`, and what enters along a chain `L`.
#[derive(Clone, Copy)]
struct Reading<'a> {
    symbol: Option<&'a str>,
    attribute: &'a str,
    enters: Option<bool>,
}

impl<'a> Reading<'a> {
    fn new(path: &'a str, enters: Option<bool>) -> Self {
        match path.rsplit_once('.') {
            Some((symbol, attribute)) => Reading { symbol: Some(symbol), attribute, enters },
            None => Reading { symbol: None, attribute: path, enters },
        }
    }

    fn all(name: &'a str) -> Vec<Self> {
        let mut readings = vec![Reading::new(name, None)];
        for (suffix, arrow, enters) in ENDS {
            let paths =
                [name.strip_suffix(suffix), name.strip_suffix(arrow), name.strip_prefix(arrow)];
            let paths = paths.into_iter().flatten();
            readings.extend(paths.map(|path| Reading::new(path, Some(enters))));
        }
        readings
    }

    fn fits(self, symbol: &str, attribute: &Attribute) -> bool {
        self.is_of(symbol, attribute.name, attribute.role == Role::Inherited)
    }

    fn is_of(self, symbol: &str, attribute: &str, is_inherited: bool) -> bool {
        self.attribute == attribute
            && self.symbol.is_none_or(|wanted| wanted == symbol)
            && self.enters.is_none_or(|enters| enters == is_inherited)
    }
}

/// Whether a name covers an attribute that is in no schema.
pub fn fits(name: &str, symbol: &str, attribute: &str, is_inherited: bool) -> bool {
    Reading::all(name).iter().any(|reading| reading.is_of(symbol, attribute, is_inherited))
}

/// For each attribute, whether one of the names covers it. A chain's bare name covers both its ends.
pub fn covered(schema: &Schema, names: &[impl AsRef<str>]) -> Vec<bool> {
    let readings = Vec::from_iter(names.iter().flat_map(|name| Reading::all(name.as_ref())));
    let is_covered = |(symbol, attribute): (&str, &Attribute)| {
        readings.iter().any(|reading| reading.fits(symbol, attribute))
    };
    symbols(schema).into_iter().zip(schema.attributes).map(is_covered).collect()
}

/// Refuses a name that covers none of the attributes on offer, and says what there is.
pub fn check(
    schema: &Schema,
    name: &str,
    is_offered: impl Fn(&Attribute) -> bool,
) -> Result<(), String> {
    let mut all = covered(schema, &[name]).into_iter().zip(schema.attributes);
    if all.any(|(is_covered, attribute)| is_covered && is_offered(attribute)) {
        return Ok(());
    }
    let readings = Reading::all(name);
    let mut labels = Vec::new();
    let mut namesakes = Vec::new();
    for (symbol, attribute) in symbols(schema).into_iter().zip(schema.attributes) {
        if !is_offered(attribute) {
            continue;
        }
        let label = label(schema, attribute);
        if readings.iter().any(|reading| reading.attribute == attribute.name) {
            namesakes.push(format!("{symbol}.{label}"));
        }
        labels.push(label);
    }
    let offer = match namesakes.is_empty() {
        true => format!("its attributes are: {}", name_list(labels)),
        false => format!("it has: {}", name_list(namesakes)),
    };
    Err(format!("`{}` has no attribute {}\n{offer}", schema.name, quoted(name)))
}

/// Whether an attribute has values that can be asked for.
pub fn has_value(attribute: &Attribute) -> bool {
    !matches!(attribute.role, Role::Hidden { .. } | Role::Check)
}

/// Whether a name says of which symbol the attribute is.
pub fn has_symbol(schema: &Schema, name: &str) -> bool {
    let is_symbol = |wanted| schema.symbols.iter().any(|symbol| symbol.name == wanted);
    Reading::all(name).iter().any(|reading| reading.symbol.is_some_and(is_symbol))
}

/// For each attribute, the name of its symbol. The schema keeps a token's with the token's parent.
fn symbols(schema: &Schema) -> Vec<&'static str> {
    let name = |symbol: usize| schema.symbols[symbol].name;
    let mut symbols = Vec::from_iter(schema.attributes.iter().map(|own| name(own.symbol)));
    for production in schema.productions {
        for &local in production.locals {
            if let Role::Token(at) = schema.attributes[local].role {
                symbols[local] = name(production.children[at - 1].symbol);
            }
        }
    }
    symbols
}

/// Whether it is one of the two ends that a chain has at a node.
fn is_chain_end(schema: &Schema, attribute: &Attribute) -> bool {
    let other_role = match attribute.role {
        Role::Inherited => Role::Synthesized,
        Role::Synthesized => Role::Inherited,
        _ => return false,
    };
    let is_other_end = |&other: &usize| {
        let other = &schema.attributes[other];
        other.name == attribute.name && other.role == other_role
    };
    schema.symbols[attribute.symbol].attributes.iter().any(is_other_end)
}

/// Whether it is what enters a node along a chain.
fn enters_chain(schema: &Schema, attribute: &Attribute) -> bool {
    attribute.role == Role::Inherited && is_chain_end(schema, attribute)
}

/// `.in` or `.out` for an end of a chain, and else nothing.
pub fn end(schema: &Schema, attribute: &Attribute) -> &'static str {
    let enters = attribute.role == Role::Inherited;
    let own = ENDS.iter().find(|end| end.2 == enters && is_chain_end(schema, attribute));
    own.map_or("", |&(suffix, ..)| suffix)
}

/// The name without a symbol.
pub fn label(schema: &Schema, attribute: &Attribute) -> String {
    format!("{}{}", attribute.name, if enters_chain(schema, attribute) { ".in" } else { "" })
}

/// Whether a name picks this attribute of a node of `symbol`. A chain's bare name picks what leaves.
pub fn picks(schema: &Schema, name: &str, symbol: &str, attribute: &Attribute) -> bool {
    name.contains(attribute.name)
        && Reading::all(name).iter().any(|reading| {
            reading.fits(symbol, attribute)
                && (reading.enters.is_some() || !enters_chain(schema, attribute))
        })
}

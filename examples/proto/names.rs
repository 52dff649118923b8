//! Full names, and the kinds of thing that they stand for.

use std::collections::BTreeMap;
use std::fmt;

/// What a declaration declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Package,
    Message,
    Enum,
    Value,
    Service,
    Method,
    Oneof,
    Field,
    Group,
    Map,
    /// The message that holds one key and one value of a map.
    Entry,
}

impl Kind {
    /// The names that a declaration takes. A group and a map are each both a field and a message.
    pub fn declares(self, name: &str) -> Vec<(String, Kind)> {
        match self {
            Kind::Group => vec![(name.into(), Kind::Message), (name.to_lowercase(), Kind::Field)],
            Kind::Map => {
                vec![(name.into(), Kind::Field), (camel_case(name) + "Entry", Kind::Entry)]
            }
            _ => vec![(name.into(), self)],
        }
    }

    /// The nearest of the kinds that editors know.
    pub fn for_editor(self) -> &'static str {
        match self {
            Kind::Package => "package",
            Kind::Message | Kind::Group | Kind::Entry => "struct",
            Kind::Enum => "enum",
            Kind::Value => "enum_member",
            Kind::Service => "interface",
            Kind::Method => "method",
            Kind::Oneof | Kind::Field | Kind::Map => "field",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Kind::Package => "a package",
            Kind::Message | Kind::Group => "a message",
            Kind::Enum => "an enum",
            Kind::Value => "a value of an enum",
            Kind::Service => "a service",
            Kind::Method => "a method",
            Kind::Oneof => "a oneof",
            Kind::Field | Kind::Map => "a field",
            Kind::Entry => "the entry of a map",
        })
    }
}

/// What a name must stand for, by its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    /// Before a dot.
    Scope,
    /// In a field.
    Type,
    /// In a method, and after `extend`.
    Message,
}

impl Wanted {
    pub fn admits(self, kind: Kind) -> bool {
        match self {
            Wanted::Scope => {
                matches!(kind, Kind::Package | Kind::Service) || Wanted::Type.admits(kind)
            }
            Wanted::Type => matches!(kind, Kind::Message | Kind::Enum),
            Wanted::Message => kind == Kind::Message,
        }
    }

    /// Whether a declaration of this kind hides those further out. So a field may have the name of
    /// its type, but a method may not have the name of its request.
    pub fn stops_at(self, kind: Kind) -> bool {
        self == Wanted::Message || kind == Kind::Entry || self.admits(kind)
    }
}

impl fmt::Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Wanted::Scope => "a scope",
            Wanted::Type => "a type",
            Wanted::Message => "a message",
        })
    }
}

/// The full name of `name` in a scope. The outermost scope has the empty name.
pub fn join(scope: &str, name: &str) -> String {
    if scope.is_empty() { name.to_owned() } else { format!("{scope}.{name}") }
}

/// The scope that a full name is in.
pub fn outer(full_name: &str) -> &str {
    full_name.rsplit_once('.').map_or("", |(outer, _)| outer)
}

/// A scope and those around it: `a.b`, `a` and the outermost.
pub fn outwards(scope: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(scope), |scope| (!scope.is_empty()).then(|| outer(scope)))
}

/// A table with the first value of each key.
pub fn first_of_each<K: Ord, V>(pairs: impl Iterator<Item = (K, V)>) -> BTreeMap<K, V> {
    let mut table = BTreeMap::new();
    for (key, value) in pairs {
        table.entry(key).or_insert(value);
    }
    table
}

/// What must differ between two fields of a proto3 message.
pub fn json_key(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

/// A decimal, octal or hexadecimal numeral, unless it is too large.
pub fn integer(text: &str) -> Option<u64> {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => u64::from_str_radix(&text[2..], 16).ok(),
        [b'0', ..] => u64::from_str_radix(text, 8).ok(),
        _ => text.parse().ok(),
    }
}

fn camel_case(name: &str) -> String {
    let capitalised = |word: &str| {
        let (first, rest) = word.split_at(word.len().min(1));
        first.to_uppercase() + rest
    };
    name.split('_').map(capitalised).collect()
}

//! What the runtime knows of a grammar. Generated code holds one as a `static`.

/// A grammar, by the compiler's own indexes.
pub struct Schema {
    /// The module's name.
    pub name: &'static str,
    pub symbols: &'static [Symbol],
    pub productions: &'static [Production],
    pub attributes: &'static [Attribute],
    pub start: usize,
    /// The attributes of the start symbol that are results.
    pub outputs: &'static [usize],
    /// The attributes of the start symbol that the caller supplies.
    pub inputs: &'static [usize],
    /// How many families of symbols there are.
    pub families: usize,
    /// Whether records point to their parents, as on-demand evaluation needs.
    pub linked: bool,
    /// False under `parser = none`.
    pub has_parser: bool,
}

pub struct Symbol {
    /// As messages show it: a literal is in quotes.
    pub name: &'static str,
    pub kind: Kind,
    /// Symbols that can share a record are one family, and their records are ranked together.
    pub family: usize,
    /// A group has the empty production, then the one for an element.
    pub productions: &'static [usize],
    /// Without locals, and so none for a token.
    pub attributes: &'static [usize],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Literal(&'static str),
    Pattern,
    /// `%error`, a token that covers the skipped input.
    Error,
    Nonterminal,
    /// The hidden group `G -> %empty | G1 separator members`.
    List {
        separated: bool,
    },
    /// The hidden group `G -> %empty | members`.
    Option,
}

pub struct Production {
    pub lhs: usize,
    /// As it was written, such as `E -> E1 "+" T`.
    pub text: &'static str,
    /// The name after `as`, or nothing.
    pub name: &'static str,
    /// The right side, then the computed children. Occurrence `at` is `children[at - 1]`.
    pub children: &'static [Child],
    /// The length of its records, in words.
    pub size: usize,
    /// If it has no record of its own: the symbols whose records can stand for it.
    pub elided: &'static [usize],
    /// Occurrence `at` is site `first_site + at`. Site 0 is the root.
    pub first_site: u32,
    /// Its locals, checks and token attributes.
    pub locals: &'static [usize],
    pub rules: &'static [Rule],
}

pub struct Child {
    pub symbol: usize,
    /// What the body calls it.
    pub name: &'static str,
    pub operand: Operand,
    /// It is copied into a computed child, and attributed only where it is read.
    pub dormant: bool,
}

/// Where a record keeps a child. Offsets are in words from the record's start.
#[derive(Clone, Copy)]
pub enum Operand {
    /// The child's id is at this offset.
    Node(usize),
    /// The production is elided: the child is the same record.
    Same,
    /// The token's two ends are at these offsets, which may be those of the record's own span.
    Token(usize, usize),
    /// The literal's start is at this offset. A list's first element has `NONE` for its separator.
    Literal(usize),
    /// The value of this local.
    Computed(usize),
}

pub struct Attribute {
    pub name: &'static str,
    /// Its symbol; for a local, the production's left side.
    pub symbol: usize,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Inherited,
    Synthesized,
    /// A `let`.
    Local,
    /// An attribute of the token at this occurrence, kept as a local of its parent.
    Token(usize),
    /// The running of a check.
    Check,
    /// The tree of a computed child.
    Child,
    /// It moves a value into, out of or along a group, and has no value to show.
    Hidden {
        inherited: bool,
    },
}

/// An occurrence (0 is the left side, which also has the locals) and an attribute.
pub type Slot = (usize, usize);

pub struct Rule {
    pub target: Slot,
    /// The attributes of this production that it mentions.
    pub reads: &'static [Slot],
    /// The equation, on one line.
    pub text: &'static str,
    /// What supplied it, such as `copy` or `chain`; nothing if the user wrote it.
    pub generated: &'static str,
}

impl Schema {
    /// Stands in for the schema of a faulty spec, which never runs.
    pub const STUB: Schema = Schema {
        name: "",
        symbols: &[],
        productions: &[],
        attributes: &[],
        start: 0,
        outputs: &[],
        inputs: &[],
        families: 0,
        linked: false,
        has_parser: false,
    };
}

impl Kind {
    pub fn is_token(self) -> bool {
        matches!(self, Kind::Literal(_) | Kind::Pattern | Kind::Error)
    }

    /// How many occurrences precede the members of a group's element: the earlier ones, and a separator.
    pub fn before_members(self) -> usize {
        if let Kind::List { separated } = self { 1 + usize::from(separated) } else { 0 }
    }

    pub fn is_group(self) -> bool {
        matches!(self, Kind::List { .. } | Kind::Option)
    }
}

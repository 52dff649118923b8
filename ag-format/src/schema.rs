//! A grammar as data. The compiler builds one, and prints it as a `static` for generated code. A tool
//! that compiles nothing hands it to the engine as it is.

/// A grammar, by the compiler's own indexes.
#[derive(Clone, Copy)]
pub struct Schema<'a> {
    /// The module's name.
    pub name: &'a str,
    /// Tokens, nonterminals and groups.
    pub symbols: &'a [Symbol<'a>],
    /// Those that were written, and two for each group.
    pub productions: &'a [Production<'a>],
    /// One for each attribute of each symbol, and for each local.
    pub attributes: &'a [Attribute<'a>],
    /// The start symbol.
    pub start: usize,
    /// The attributes of the start symbol that are results.
    pub outputs: &'a [usize],
    /// The attributes of the start symbol that the caller supplies.
    pub inputs: &'a [usize],
    /// How many families of symbols there are.
    pub families: usize,
    /// Whether records point to their parents, as on-demand evaluation needs.
    pub linked: bool,
    /// False under `parser = none`.
    pub has_parser: bool,
    /// Whether literals match in any letter case.
    pub ignores_case: bool,
    /// Whether each child of the root is a file.
    pub has_files: bool,
}

/// A token, a nonterminal or a group.
#[derive(Clone, Copy)]
pub struct Symbol<'a> {
    /// As messages show it: a literal is in quotes.
    pub name: &'a str,
    /// What sort of symbol it is.
    pub kind: Kind<'a>,
    /// Symbols that can share a record are one family, and their records are ranked together.
    pub family: usize,
    /// A group has the empty production, then the one for an element.
    pub productions: &'a [usize],
    /// Without locals, and so none for a token.
    pub attributes: &'a [usize],
}

/// The sorts of symbol.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind<'a> {
    /// A token with this text, perhaps in any letter case. The tokens of layout have none.
    Literal(&'a str),
    /// A token that a regular expression matches.
    Pattern,
    /// `%error`, a token that covers the skipped input.
    Error,
    /// `("+" | "-")`: any one of these tokens.
    Choice(&'a [usize]),
    /// A name with productions.
    Nonterminal,
    /// The hidden group `G -> %empty | G1 separator members`.
    List {
        /// Whether there is a token between elements.
        separated: bool,
    },
    /// The hidden group `G -> %empty | members`.
    Option,
}

/// A production, with the layout of its records.
#[derive(Clone, Copy)]
pub struct Production<'a> {
    /// The left side.
    pub lhs: usize,
    /// As it was written, such as `E -> E1 "+" T`.
    pub text: &'a str,
    /// The name after `as`, or nothing.
    pub name: &'a str,
    /// The right side, then the computed children. Occurrence `at` is `children[at - 1]`.
    pub children: &'a [Child<'a>],
    /// The length of its records, in words.
    pub size: usize,
    /// If it has no record of its own: the symbols whose records can stand for it.
    pub elided: &'a [usize],
    /// Occurrence `at` is site `first_site + at`. Site 0 is the root.
    pub first_site: u32,
    /// Its locals, checks and token attributes.
    pub locals: &'a [usize],
    /// What it defines.
    pub rules: &'a [Rule<'a>],
}

/// An occurrence on a right side, or a computed child.
#[derive(Clone, Copy)]
pub struct Child<'a> {
    /// Its symbol.
    pub symbol: usize,
    /// What the body calls it.
    pub name: &'a str,
    /// Where the parent's record keeps it.
    pub operand: Operand,
    /// It is copied into a computed child, and attributed only where it is read.
    pub is_original: bool,
}

/// Where a record keeps a child. Offsets are in words from the record's start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// An attribute of one symbol, or a local of one production.
#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its symbol; for a local, the production's left side.
    pub symbol: usize,
    /// Why it exists.
    pub role: Role,
}

/// Why an attribute exists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The parent's production defines it.
    Inherited,
    /// The node's own production defines it.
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
        /// Whether it moves down.
        inherited: bool,
    },
}

/// An occurrence (0 is the left side, which also has the locals) and an attribute.
pub type Slot = (usize, usize);

/// The definition of one slot.
#[derive(Clone, Copy)]
pub struct Rule<'a> {
    /// What it defines.
    pub target: Slot,
    /// The attributes of this production that it mentions.
    pub reads: &'a [Slot],
    /// The equation, on one line.
    pub text: &'a str,
    /// Whether the user wrote it.
    pub origin: Origin,
}

/// Where a rule comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The user wrote it.
    Written,
    /// `..X`, stated or implied.
    CopyAll,
    /// A context passes down.
    Context,
    /// A chain is threaded.
    Chain,
    /// A declaration's `merge`.
    Merge,
    /// A declaration's default.
    Default,
    /// A token's declaration.
    Token,
    /// It moves a value into or out of a group, and is never shown.
    Plumbing,
}

impl Origin {
    /// What supplies a generated rule; `None` if the user wrote it or never sees it.
    pub fn generator(self) -> Option<&'static str> {
        match self {
            Origin::CopyAll => Some("copy"),
            Origin::Context => Some("context"),
            Origin::Chain => Some("chain"),
            Origin::Merge => Some("merge"),
            Origin::Default => Some("default"),
            Origin::Written | Origin::Token | Origin::Plumbing => None,
        }
    }
}

impl Schema<'static> {
    /// Stands in for the schema of a faulty spec, which never runs.
    pub const STUB: Self = Schema {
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
        ignores_case: false,
        has_files: false,
    };
}

impl Symbol<'_> {
    /// Whether it is the mid-rule action of a translation scheme: an empty nonterminal whose name
    /// is the action in its braces.
    pub fn is_action(&self) -> bool {
        self.kind == Kind::Nonterminal && is_action(self.name)
    }
}

/// Whether a nonterminal with this name stands for a mid-rule action.
pub fn is_action(name: &str) -> bool {
    name.starts_with('{')
}

impl Kind<'_> {
    /// Whether it is a token.
    #[inline]
    pub fn is_token(self) -> bool {
        matches!(self, Kind::Literal(_) | Kind::Pattern | Kind::Error | Kind::Choice(_))
    }

    /// How many occurrences precede the members of a group's element: the earlier ones, and a separator.
    #[inline]
    pub fn before_members(self) -> usize {
        if let Kind::List { separated } = self { 1 + usize::from(separated) } else { 0 }
    }

    /// Whether it is a list or an option.
    #[inline]
    pub fn is_group(self) -> bool {
        matches!(self, Kind::List { .. } | Kind::Option)
    }
}

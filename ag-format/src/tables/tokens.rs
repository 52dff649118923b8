//! What a lexer must know beyond its automaton: soft tokens, tokens that Rust ends, and layout.

/// Finds the end of a token that a `then` declares. Given the opener and all that follows it, it
/// says how many more bytes belong to the token, or `None` if there is no such token here.
pub type EndFinder = fn(&str, &str) -> Result<Option<usize>, String>;

/// All of it is empty for a lexer that needs only its automaton.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TokenRules {
    /// The terminals that compete only where the parser can take them, in order.
    pub soft: Vec<usize>,
    /// The patterns that only open a token. Each has the [`EndFinder`] with its index here.
    pub openers: Vec<usize>,
    /// Pairs of terminals between which there is no layout.
    pub brackets: Vec<[usize; 2]>,
    /// The terminal `%newline`.
    pub newline: Option<usize>,
    /// The terminal `%indent`.
    pub indent: Option<usize>,
    /// The terminal `%dedent`. A grammar has it if it has `%indent`.
    pub dedent: Option<usize>,
}

impl TokenRules {
    /// Whether a terminal competes only where the parser can take it.
    pub fn is_soft(&self, terminal: usize) -> bool {
        self.soft.binary_search(&terminal).is_ok()
    }

    /// Whether line ends or indentation make tokens.
    pub fn has_layout(&self) -> bool {
        self.newline.is_some() || self.indent.is_some()
    }

    /// Whether a terminal is one of the three that layout makes.
    pub fn is_layout(&self, terminal: usize) -> bool {
        [self.newline, self.indent, self.dedent].contains(&Some(terminal))
    }

    /// Whether the next token depends on more than the place in the text.
    pub fn needs_context(&self) -> bool {
        !self.soft.is_empty() || self.has_layout()
    }
}

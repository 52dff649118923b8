//! `--syntax`, for the commands that take a context-free grammar.

use attrgram_workbench::Syntax;

#[derive(clap::Args, Clone, Copy)]
pub struct SyntaxOption {
    /// The grammar's notation; without it, `.y` and `.yy` are yacc, `.ebnf` is EBNF, and the rest BNF
    #[arg(long, value_enum)]
    syntax: Option<Name>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Name {
    /// Plain BNF
    Bnf,
    /// Yacc or Bison
    #[value(alias = "bison")]
    Yacc,
    /// EBNF in the style of the W3C, of ISO 14977 or of Wirth
    Ebnf,
}

impl SyntaxOption {
    pub fn chosen(self) -> Option<Syntax> {
        self.syntax.map(|name| match name {
            Name::Bnf => Syntax::Bnf,
            Name::Yacc => Syntax::Yacc,
            Name::Ebnf => Syntax::Ebnf,
        })
    }
}

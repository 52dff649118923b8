use attrgram::grammar;

/// An abstract syntax tree from a grammar with a nonterminal for each level of precedence.
///
/// The layers make the parse tree of `(A + B) * C` larger, but the abstract one is still
/// `(* (+ id:A id:B) id:C)`. The recursion is on the right, so `A + B + C` is `A + (B + C)`.
#[grammar(extensible, workspace)]
pub mod ast_layered {
    use attrgram::Ast;

    rules! {
        /// A name.
        token id = r"[A-Za-z_][A-Za-z0-9_]*";

        /// The abstract syntax tree.
        syn node: Ast on E, T, F;

        E -> T "+" E1   { E.node = Ast::node("+", [T.node, E1.node]); }
           | T          { E.node = T.node; }
        T -> F "*" T1   { T.node = Ast::node("*", [F.node, T1.node]); }
           | F          { T.node = F.node; }
        F -> "(" E ")"  { F.node = E.node; }
           | id         { F.node = Ast::leaf("id", id.text); }
    }
}

use attrgram::grammar;

/// An abstract syntax tree from an ambiguous grammar: `(A + B) * C` gives `(* (+ id:A id:B) id:C)`.
///
/// The two `left` lines settle the ambiguity. Brackets shape the tree but leave no node in it.
#[grammar(extensible, workspace)]
pub mod ast {
    use attrgram::Ast;

    rules! {
        /// A name.
        token id = r"[A-Za-z_][A-Za-z0-9_]*";

        left "+";
        left "*";

        /// The abstract syntax tree.
        syn node: Ast on E;

        E -> E1 "+" E2   { E.node = Ast::node("+", [E1.node, E2.node]); }
           | E1 "*" E2   { E.node = Ast::node("*", [E1.node, E2.node]); }
           | "(" E1 ")"  { E.node = E1.node; }
           | id          { E.node = Ast::leaf("id", id.text); }
    }
}

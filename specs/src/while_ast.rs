use attrgram::grammar;

/// The abstract syntax tree of a loop, whose body holds declarations, calls and other loops.
///
/// `while (a < b) { f(); }` gives `(while (cond (comp:< id:a id:b)) (block (call id:f)))`:
/// the punctuation is gone, and the structure is left.
#[grammar(extensible, workspace)]
pub mod while_ast {
    use attrgram::Ast;

    rules! {
        /// A name.
        token id = r"[A-Za-z_][A-Za-z0-9_]*";
        /// A whole number.
        token num = r"[0-9]+";
        /// A comparison operator.
        token comp = r"<=|>=|==|!=|<|>";

        /// The abstract syntax tree.
        syn node: Ast on Loop, Cond, Operand, Block, Stmt;
        /// The tree of each statement.
        syn list: Vec<Ast> on Stmts;

        Loop    -> "while" "(" Cond ")" Block
                                    { Loop.node = Ast::node("while", [Ast::node("cond", [Cond.node]), Block.node]); }
        Cond    -> Operand1 comp Operand2
                                    { Cond.node = Ast::node(format!("comp:{}", comp.text), [Operand1.node, Operand2.node]); }
        Operand -> id               { Operand.node = Ast::leaf("id", id.text); }
                 | num              { Operand.node = Ast::leaf("num", num.text); }
        Block   -> "{" Stmts "}"    { Block.node = Ast::node("block", Stmts.list); }
        Stmts   -> Stmts1 Stmt      { Stmts.list = { let mut all = Stmts1.list; all.push(Stmt.node); all }; }
                 | %empty           { Stmts.list = Vec::new(); }
        Stmt    -> Type id ";"      { Stmt.node = Ast::node("declaration", [Ast::leaf("type", Type.text), Ast::leaf("id", id.text)]); }
                 | id "(" ")" ";"   { Stmt.node = Ast::node("call", [Ast::leaf("id", id.text)]); }
                 | Loop             { Stmt.node = Loop.node; }
        Type    -> "int" | "real";
    }
}

//! A new pass over the base's productions. Syntax that forwards comes out desugared.

/// Prints the program back as source.
#[attrgram::grammar(extends(tiny_base::base), extensible)]
pub mod printer {
    fn indented(statements: &[String]) -> String {
        let lines = statements.iter().flat_map(|statement| statement.lines());
        lines.map(|line| format!("    {line}\n")).collect()
    }

    rules! {
        /// The text in the base language.
        syn source: String on Program, Block, S, E;

        Program -> S*            { Program.source = S.source.join("\n"); }
        Block -> "{" S* "}"      { Block.source = format!("{{\n{}}}", indented(&S.source)); }
        S -> "let" id "=" E ";"  { S.source = format!("let {} = {};", id.text, E.source); }
           | id "=" E ";"        { S.source = format!("{} = {};", id.text, E.source); }
           | "print" E ";"       { S.source = format!("print {};", E.source); }
           | "while" E Block     { S.source = format!("while {} {}", E.source, Block.source); }
        E -> E1 "<" E2           { E.source = format!("({} < {})", E1.source, E2.source); }
           | E1 "+" E2           { E.source = format!("({} + {})", E1.source, E2.source); }
           | E1 "[" E2 "]"       { E.source = format!("{}[{}]", E1.source, E2.source); }
           | "len" "(" E1 ")"    { E.source = format!("len({})", E1.source); }
           | "[" E1 ++ "," "]"   { E.source = format!("[{}]", E1.source.join(", ")); }
           | num                 { E.source = num.text.into(); }
           | id                  { E.source = id.text.into(); }
    }
}

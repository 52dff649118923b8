use attrgram::grammar;

/// Syntactic sugar: `for i = 1 to n s += i;` is checked and printed as the `while` that it stands for.
///
/// `for` and `+=` have no equations of their own. Each forwards to a computed child.
#[grammar(extensible, workspace)]
pub mod desugar {
    use attrgram::Env;

    rules! {
        token id = r"[\p{L}_][\p{L}\p{N}_]*";
        token num = r"[0-9]+";
        skip r"//[^\r\n]*";

        nonassoc "<=";
        left "+" "-";
        left "*";

        /// The program without sugar.
        syn code: String on Program, S, E;
        /// The variables that the text so far assigns.
        chain assigned: Env<&'src str, ()> on S, E = Env::new();

        Program -> S* { Program.code = S.code.join("\n"); }
        S -> id "=" E ";" as assign {
                S.code = format!("{} = {};", id.text, E.code);
                S.assigned = E.assigned.bind(id.text, ());
           }
           | "while" "(" E ")" S1 as while_loop  { S.code = format!("while ({}) {}", E.code, S1.code); }
           | "{" S1* "}" as block                { S.code = format!("{{ {} }}", S1.code.join(" ")); }
           | "print" E ";"                       { S.code = format!("print {};", E.code); }
        E -> E1 "<=" E2 as at_most  { E.code = format!("({} <= {})", E1.code, E2.code); }
           | E1 "+" E2 as sum       { E.code = format!("({} + {})", E1.code, E2.code); }
           | E1 "-" E2              { E.code = format!("({} - {})", E1.code, E2.code); }
           | E1 "*" E2              { E.code = format!("({} * {})", E1.code, E2.code); }
           | "(" E1 ")"             { ..E1 }
           | num as number          { E.code = num.text.into(); }
           | id as variable {
                E.code = id.text.into();
                ensure!(E.assigned.get(&id.text).is_some(), id, "`{}` is read before it is assigned", id.text);
           }
    }

    // The sugar.
    rules! {
        S -> id "+=" E ";" as increase {
                child Plain: S = build::assign(id, build::sum(build::variable(id), E));
                ..Plain
           }
           | "for" id "=" first:E "to" last:E S1 {
                child Plain: S = build::block(vec![
                    build::assign(id, first),
                    build::while_loop(
                        build::at_most(build::variable(id), last),
                        build::block(vec![S1, build::increase(id, build::number("1"))]),
                    ),
                ]);
                ..Plain
           }
    }
}

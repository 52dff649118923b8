//! The checks of a small language whose blocks are indented.

#[attrgram::grammar(parser = none)]
pub mod script {
    use attrgram::Env;

    rules! {
        token id = r"[a-z]+";
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }

        /// The variables that have a value for certain.
        chain assigned: Env<&'src str, ()> on S, E = Env::new();
        context in_loop: bool on S = false;
        /// How deep the loops nest.
        syn depth: usize on Block, S = 0, merge usize::max;

        Block -> S+ as block
        S -> id "=" E as assign { S.assigned = E.assigned.bind(id.text, ()); }
           | "print" E as print
           | "break" as leave { ensure!(S.in_loop, S, "`break` outside a loop"); }
           | "if" E ":" Block as branch {
                Block.assigned = E.assigned;
                S.assigned = E.assigned;
           }
           | "while" E ":" Block as repeat {
                Block.in_loop = true;
                Block.assigned = E.assigned;
                S.assigned = E.assigned;
                S.depth = Block.depth + 1;
           }
        E -> E1 "+" E2 as sum
           | E1 "<" E2 as less
           | num as number
           | id as variable {
                ensure!(E.assigned.get(&id.text).is_some(), E, "`{}` may have no value here", id.text);
           }
    }
}

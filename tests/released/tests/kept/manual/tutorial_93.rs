#[test]
fn passes() {
use attrgram::grammar;

#[grammar]
pub mod expr {
    use attrgram::Env;

    rules! {
        skip r"#[^\n]*";
        token num = r"[0-9]+" { value: i64 = text.parse()? }
        token id = r"[a-z]+";

        right "in";
        left "+";
        left "*";

        syn val: i64 on Program, E;
        inh env: Env<&'src str, i64> on E;

        Program -> E     { E.env = Env::new(); }

        E -> "let" id "=" E1 "in" E2
                         { E.val = E2.val;
                           E2.env = E.env.bind(id.text, E1.val);
                           E1.env = E.env; }
           | E1 "+" E2   { E.val = E1.val + E2.val; E1.env = E.env; E2.env = E.env; }
           | E1 "*" E2   { E.val = E1.val * E2.val; E1.env = E.env; E2.env = E.env; }
           | "(" E1 ")"  { ..E1 }
           | num         { E.val = num.value; }
           | id          { E.val = E.env.get(id.text).copied().unwrap_or(0);
                           ensure!(E.env.get(id.text).is_some(), id, "`{}` is not defined", id.text); }
    }
}
}

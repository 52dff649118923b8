use attrgram::grammar;

#[grammar]
mod attribute {
    rules! {
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }
        syn value: i64 on E;

        E -> E1 "+" num { E.value = E1.vaule + num.lexval; }
           | "-" num    { E.valeu = -num.lexval; }
           | num        { E.value = num.value; }
           | "(" T ")"  { E.value = T.value; }
           | "?"        { E.value = 0; E.width = 1; }
        T -> "t"
    }
}

#[grammar]
mod symbol {
    rules! {
        Expr -> Expr "+" Trem | Term | number
        Term -> "x"
    }
}

#[grammar]
mod symbol_in_a_declaration {
    rules! {
        syn val: i64 on Expr, Trem;

        Expr -> "-" Term { Expr.val = -Term.val; }
        Term -> "x"      { Term.val = 1; }
    }
}

#[grammar]
mod symbol_of_another_production {
    rules! {
        syn val: i64 on E, T;

        E -> "-" T    { E.val = -T1.val; }
           | "0"      { E.val = T.val; }
        T -> "x"      { T.val = 1; }
    }
}

fn main() {}

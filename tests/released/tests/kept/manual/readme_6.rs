#[test]
fn passes() {
#[attrgram::grammar]
mod calc {
    rules! {
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }
        syn val: i64 on L, E, T, F;

        L -> E "$"      { L.val = E.val; }
        E -> E1 "+" T   { E.val = E1.val + T.val; }   | T    { E.val = T.val; }
        T -> T1 "*" F   { T.val = T1.val * F.val; }   | F    { T.val = F.val; }
        F -> "(" E ")"  { F.val = E.val; }            | num  { F.val = num.lexval; }
    }
}

assert_eq!(calc::run("23*5+4$").unwrap().val, 119);
}

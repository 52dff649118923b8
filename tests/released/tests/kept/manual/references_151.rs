#[test]
fn passes() -> Result<(), impl std::fmt::Debug> {
#[attrgram::grammar]
mod twice {
    rules! {
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }

        syn val: i64 on E;

        E -> "+" E1 E2 as sum  { E.val = E1.val + E2.val; }
           | num               { E.val = num.lexval; }
           | "twice" E1        { child W: E = build::sum(E1, E1); ..W }
    }
}

assert_eq!(twice::run("+ 1 twice 20")?.val, 41);
Ok::<(), attrgram::Error>(())
}

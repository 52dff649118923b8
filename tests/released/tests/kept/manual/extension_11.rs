#[attrgram::grammar(extensible)]
mod sums {
    rules! {
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }
        left "+";
        syn val: i64 on E;

        E -> E1 "+" E2 as sum  { E.val = E1.val + E2.val; }
           | num               { E.val = num.lexval; }
    }
}

// New syntax.
#[attrgram::grammar(extends(sums), extensible)]
mod twice {
    rules! {
        E -> "twice" "(" E1 ")" { child Plain: E = build::sum(E1, E1); ..Plain }
    }
}

// A new pass.
#[attrgram::grammar(extends(sums), extensible)]
mod postfix {
    rules! {
        syn code: String on E;

        E -> E1 "+" E2  { E.code = format!("{} {} +", E1.code, E2.code); }
           | num        { E.code = num.text.into(); }
    }
}

#[attrgram::grammar(extends(twice, postfix))]
mod both {}

fn main() -> Result<(), attrgram::Error> {
    let output = both::run("1 + twice(3)")?;
    assert_eq!((output.val, &*output.code), (7, "1 3 3 + +"));
    assert!(sums::run("twice(3)").is_err());
    Ok(())
}

#[test]
fn passes() {
    crate::passes(main());
}

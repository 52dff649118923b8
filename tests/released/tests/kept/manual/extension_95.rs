#[attrgram::grammar(extensible)]
mod numbers {
    rules! {
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }
        syn val: i64 on E;

        E -> num { E.val = num.lexval; }
    }
}

#[attrgram::grammar(extends(numbers), extensible)]
mod plus {
    rules! {
        left "+";
        E -> E1 "+" E2 { E.val = E1.val + E2.val; }
    }
}

#[attrgram::grammar(extends(numbers), extensible)]
mod times {
    rules! {
        left "*";
        E -> E1 "*" E2 { E.val = E1.val * E2.val; }
    }
}

#[attrgram::grammar(extends(plus, times))]
mod arithmetic {
    rules! {
        left "+";
        left "*";
    }
}

fn main() {
    assert_eq!(arithmetic::run("1 + 2 * 3 + 4").unwrap().val, 11);
}

#[test]
fn passes() {
    crate::passes(main());
}

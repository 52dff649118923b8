#[test]
fn passes() {
#[attrgram::grammar(parser = none)]
mod sum {
    rules! {
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }

        syn val: i64 on E;

        E -> E1 "+" E2 as add  { E.val = E1.val + E2.val; }
           | num as number     { E.val = num.lexval; }
    }
}

use sum::build;

let text = "1 + 2x";
let root = build::add(build::number(&text[..1]), build::number(&text[4..]));
let error = sum::evaluate(&build::tree(text, root)).unwrap_err();
assert_eq!(error.to_string(), "1:5: invalid digit found in string");
}

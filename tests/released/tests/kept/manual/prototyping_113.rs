#[attrgram::grammar]
mod sum {
    rules! {
        skip r"#[^\n]*";
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }

        syn val: i64 on E;

        E -> E1 "+" num { E.val = E1.val + num.lexval; }
           | num        { E.val = num.lexval; }
    }
}

fn main() {
    // In a test, the text would be `include_str!("samples/three.sum")`.
    assert_eq!(sum::check_sample("1 + 2  # expect: val = 3"), Ok(1));

    let failed = sum::check_sample("1 + 2  # expect: val = 4").unwrap_err();
    assert_eq!(failed.to_string(), r#"1:10: `E.val` of "1 + 2" is `3`, not `4`"#);
}

#[test]
fn passes() {
    crate::passes(main());
}

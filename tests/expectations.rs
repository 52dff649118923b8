//! Expectations in a sample's comments, through `check_sample`.

#[attrgram::grammar]
mod sums {
    rules! {
        skip r"#[^\n]*";
        skip nested "(*" "*)";
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }
        token string = r#""[^"]*""#;

        syn val: i64 on P, S;
        chain count: usize on S = 0;

        P -> S* { P.val = S.val.iter().sum(); }
        S -> a:num "+" b:num ";" { ensure!(a.lexval != 0, a, "left is zero");
                                   ensure!(b.lexval != 0, b, "right is zero");
                                   S.count = S.count + 1;
                                   S.val = a.lexval + b.lexval; }
           | string ";"          { warning!(string, "a string counts for nothing"); S.val = 0; }
    }
}

#[attrgram::grammar]
mod own_name {
    pub fn check_sample() -> u8 {
        7
    }

    rules! {
        syn val: u8 on S;
        S -> "s" { S.val = check_sample(); }
    }
}

#[test]
fn true_expectations_are_counted() {
    let cases = [
        ("1 + 2; # we expect nothing, and unexpected: is no marker", 0),
        ("1 + 2; # expect: val = 3", 1),
        ("1 + 2; (* expect: S.val = `3`*) (* expect: lexval of \"2\" = 2 *)", 2),
        ("1 + 2; # expect: val = 3\n3 + 4; # expect: val = 7 expect: result val = 10", 3),
        ("1 + 2;\n3 + 4;\n# expect above: count.in = 1\n# expect above: S.count = 2", 2),
        ("1 + # expect: S.val = 3\n2;", 1),
        ("0 + 0; # expect: error expect: error \"left\"", 2),
        ("\"expect: error\"; # expect: warning \"nothing\"", 1),
        ("\"a warning need not be expected\";", 0),
        ("1 + ; # expect: error `\";\"`", 1),
    ];
    for (text, count) in cases {
        assert_eq!(sums::check_sample(text), Ok(count), "{text}");
        let windows = format!("\u{feff}{text}\n").replace('\n', "\r\n");
        assert_eq!(sums::check_sample(&windows), Ok(count), "{text}");
    }
}

#[test]
fn false_and_malformed_expectations_fail() {
    let many = format!("1 + 2; # {}", "expect: val = 3 ".repeat(101));
    let cases = [
        ("1 + 2; # expect: val = 4", "is `3`, not `4`"),
        ("1 + 2; # expect: vol = 3", "S.count.in, S.val, num.lexval"),
        ("1 + 2; # expect: val of \"9\" = 3", "no node starts"),
        ("1 + 2;\n# expect: val = 3", "expect above:"),
        ("1 + 2; # expect: error", "line 1 has no error"),
        ("\"s\"; # expect: error", "it has the warning"),
        ("0 + 2;", "1:1: unexpected error: left is zero"),
        ("0 + 0; # expect: error", "unexpected error: right"),
        ("0 + 2; # expect: error expect: error", "no further error"),
        ("0 + 2; # expect: error \"right\"", "that says \"right\""),
        ("1 + ; # expect: error expect: val = 1", "left no tree"),
        ("99999999999999999999 + 1; # expect: error expect: val = 1", "not computed"),
        (&many, "at most 100"),
    ];
    let failure = |text: &str| sums::check_sample(text).expect_err(text).to_string();
    for (text, part) in cases {
        assert!(failure(text).contains(part), "{text}: {}", failure(text));
    }
    let malformed = [
        "expect:",
        "expect: val",
        "expect: val =",
        "expect: val == 3",
        "expect: val = 3 + 1",
        "expect: val = \"3",
        "expect: val = \"\\3\"",
        "expect: val of 1 = 3",
        "expect: result = ",
        "expect: error zero",
        "expect: eror",
        "expect val = 3",
        "expect error",
        "Expect: val = 3",
        "expected: val = 3",
        "expect below: val = 3",
        "expect above: val = 3",
    ];
    for comment in malformed {
        assert!(failure(&format!("1 + 2; # {comment}")).contains("malformed"), "{comment}");
    }
}

#[test]
fn an_item_of_the_same_name_takes_its_place() {
    assert_eq!(own_name::run("s").unwrap().val, own_name::check_sample());
}

//! The example that feeds a spec from a chumsky parser.

#[path = "../examples/indented/parser.rs"]
mod parser;
#[path = "../examples/indented/spec.rs"]
mod spec;

fn check(text: &str) -> Result<usize, String> {
    let output = parser::parse(text).and_then(|tree| spec::script::evaluate(&tree));
    output.map(|output| output.depth).map_err(|error| error.to_string())
}

#[test]
fn indentation_decides_what_is_in_a_loop() {
    let inside = "a = 1\nwhile a:\n  while a < 2:\n     a = a + 1\n\n  break\n";
    assert_eq!(check(inside), Ok(2));
    assert_eq!(
        check(&format!("\u{feff}\r\n{}", inside.replace('\n', "\r\n").replace("  ", "\t"))),
        Ok(2)
    );
    assert_eq!(
        check(&inside.replace("  break", "break")),
        Err("6:1: `break` outside a loop".into())
    );
}

#[test]
fn errors_of_the_spec_and_of_the_parser_point_into_the_source() {
    assert_eq!(
        check("if 1:\n  é = 1\nprint 2 + é"),
        Err("3:11: `é` may have no value here".into())
    );
    assert!(check("a = 99999999999999999999").unwrap_err().starts_with("1:5: number too large"));
    assert!(check("if 1:\nprint 1").unwrap_err().starts_with("2:1: found 'p' expected"));
}

#[test]
fn deep_input_is_refused_or_works() {
    let nested = |depth| {
        (0..depth).map(|level| " ".repeat(level) + "while 1:\n").collect::<String>()
            + &" ".repeat(depth)
            + "break"
    };
    assert_eq!(check(&nested(64)), Ok(64));
    assert!(check(&nested(3000)).unwrap_err().contains("at most 64"));
    assert_eq!(check(&format!("print 1{}", " + 1".repeat(50_000))), Ok(0));
}

//! What is too large or too deep is refused, and what is just below a limit reads on a small stack.

use attrgram_textbook::read::read;

use crate::common::{definition, on_small_stack};

fn rule(text: String) -> String {
    format!("S -> a {{ {text} }}")
}

fn nested(open: &str, inside: &str, close: &str, depth: usize) -> String {
    rule(format!("{}{inside}{}", open.repeat(depth), close.repeat(depth)))
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

#[test]
fn past_a_limit_there_is_one_error() {
    on_small_stack(|| {
        let cases = [
            (" ".repeat((1 << 20) + 1), "larger than 1 MB"),
            (nested("f(", "1", ")", 2000), "nested more than 24"),
            (nested("{", "f()", "}", 2000), "nested more than 24"),
            (nested("if true then ", "f()", "", 2000), "nested more than 24"),
            (nested("if true then f() else ", "f()", "", 2000), "in a chain"),
            (rule(format!("S.v = 1{}", " + 1".repeat(2000))), "in a chain"),
            (rule(format!("S.v = {}1", "- ".repeat(2000))), "in a chain"),
            (rule(format!("S.v = {}1", "true ? 1 : ".repeat(2000))), "in a chain"),
            (rule(format!("S.v = {}", "9".repeat(301))), "at most 300 digits"),
            (rule(format!("S.{} = 1", "v".repeat(101))), "at most 100 characters"),
            (format!("S ->{}", " a".repeat(201)), "at most 200 symbols"),
            (format!("S ->{}", " |".repeat(10_000)), "at most 10000 productions"),
            (format!("S ->{}\n S.v = '{}'", " |".repeat(2000), "x".repeat(600)), "more than 1 MB"),
            (
                format!(
                    "S ->{}\nS -> a\n{}",
                    " |".repeat(2000),
                    lines(101, |n| format!("S.v{n} = 1"))
                ),
                "attributes together",
            ),
            (lines(201, |n| format!("function f{n}() = 1")) + "S -> a", "at most 200 helpers"),
            (lines(101, |n| format!("%token t{n} /x/\nS -> t{n}")), "at most 100 `%token`"),
        ];
        for (text, message) in cases {
            let (definition, faults) = read(&text);
            assert!(definition.is_none() && faults.len() == 1, "{message}: {faults:?}");
            assert!(faults[0].message.contains(message), "{message}: {faults:?}");
        }
    });
}

#[test]
fn just_below_the_limits_a_text_reads() {
    on_small_stack(|| {
        definition(&nested("f(", "1", ")", 24));
        definition(&nested("if true then f() else ", "f()", "", 98));
        definition(&rule(format!("S.v = 1{}", " + 1".repeat(99))));
    });
}

/// Each would take 2²² tries if the parser went back.
#[test]
fn a_deep_fault_is_not_tried_again_at_each_level() {
    let texts = [
        nested("f(1 - g(", "1 +", "))", 11),
        nested("f(", "1 +", ")", 22),
        nested("if (x) f() else if (y) {", "1 +", "}", 11),
        nested("if (x) if (y) f() else ", "{ 1 + }", "", 10),
    ];
    for text in texts {
        assert!(read(&text).1[0].message.contains("missing after `+`"), "{text}");
    }
}

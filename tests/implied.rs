//! The equations that need not be written, through both evaluators.

#![deny(warnings)]

mod common;

use attrgram::grammar;
use common::both;

both!(priority {
    rules! {
        inh scale: u32 on A, B;
        syn size: u32 on S, A, B = 100, merge |a, b| a + b;
        syn tag: char on S, A, B = '-';

        S -> "stated" A B  { ..A; S.size = 7; A.scale = 1; B.scale = 1; }
           | "copied" A B  { ..B A.scale = 1; B.scale = 2; }
           | "merged" A B  { A.scale = 1; B.scale = 2; }
           | "none"
           | A             { A.scale = 3; }
           | "optional" A? { A.scale = 3; }
        A -> "a"           { A.size = A.scale; A.tag = 'a'; }
           | "(" B ")"     { ..B }
        B -> "b"           { B.size = 10 * B.scale; B.tag = 'b'; }
    }
});

#[test]
fn a_written_equation_beats_a_copy_which_beats_a_merge_or_default() {
    assert_eq!(priority::agree("stated a b"), "Output { size: 7, tag: 'a' }");
    assert_eq!(priority::agree("copied a b"), "Output { size: 20, tag: 'b' }");
    assert_eq!(priority::agree("merged a b"), "Output { size: 121, tag: '-' }");
    assert_eq!(priority::agree("none"), "Output { size: 100, tag: '-' }");
}

#[test]
fn only_one_plain_nonterminal_implies_a_copy() {
    assert_eq!(priority::agree("(b)"), "Output { size: 30, tag: 'b' }");
    assert_eq!(priority::agree("optional a"), "Output { size: 103, tag: '-' }");
}

both!(contexts {
    rules! {
        token id = r"[a-z]+";

        context path: String on Use = "~".into();
        syn seen: Vec<String> on S, Use = vec![], merge |mut a, b| { a.extend(b); a };

        S -> Item*
        Item -> Use
              | id "{" (Item1 ("," Item2)?)* "}"  { Item1.path = format!("{}/{}", Item.path, id.text); }
              | "?"                               { Item.seen = vec![Item.path]; }
        Use -> "@" id                             { Use.seen = vec![format!("{}:{}", Use.path, id.text)]; }
    }
});

#[test]
fn a_context_passes_down_and_is_read_and_set_on_the_way() {
    assert_eq!(
        contexts::agree("@a m { @b, @c n { ? } } ?"),
        r#"Output { seen: ["~:a", "~/m:b", "~:c", "~/m/n", "~"] }"#
    );
    assert_eq!(contexts::agree(""), "Output { seen: [] }");
}

both!(rooted {
    rules! {
        inh depth: u32 on S = 5;
        context unit: u32 on Leaf;
        syn val: u32 on S, Middle, Leaf;

        S -> "(" S1 ")"  { ..S1; S1.depth = S.depth + 1; }
           | Middle      { Middle.unit = S.depth; }
        Middle -> Leaf
        Leaf -> "x"      { Leaf.val = Leaf.unit; }
    }
});

#[test]
fn a_context_that_every_path_sets_needs_no_value_at_the_root() {
    assert_eq!(rooted::agree("((x))"), "Output { val: 7 }");
}

macro_rules! with_inputs {
    ($name:ident $(, $($option:tt)*)?) => {
        #[grammar($($($option)*)?)]
        mod $name {
            rules! {
                inh bonus: usize on S;
                context word: &'src str on S;
                chain at: usize on S, X;
                syn total: usize on S;

                S -> X*   { S.total = X.at + S.bonus; }
                X -> "x"  { X.at = X.at + X.word.len(); }
            }
        }
    };
}

with_inputs!(inputs);
with_inputs!(inputs_on_demand, evaluator = on_demand);

#[test]
fn without_a_value_at_the_root_they_are_inputs() {
    let output = inputs::run_with("xx", inputs::Input { bonus: 100, word: "abc", at: 10 }).unwrap();
    assert_eq!((output.at, output.total), (16, 116));
    let input = inputs_on_demand::Input { bonus: 100, word: "abc", at: 10 };
    let output = inputs_on_demand::run_with("xx", input).unwrap();
    assert_eq!((output.at, output.total), (16, 116));
}

/// One grammar for both directions. Each `X` adds its letter to the trail.
macro_rules! trails {
    ($name:ident, $($kind:tt)*) => {
        both!($name {
            rules! {
                token id = r"[a-z]";

                $($kind)* trail: String on X = "^".into();

                S -> "1" X1 Wrap X2
                   | "2" X ** ","
                   | "3" X1? ";" (X2 ("=" X3+)? ".")* ";" X4
                   | "4" X1 X2 X3       { X2.trail = format!("{}<{}>", S.trail, S.trail.len()); }
                   | "5" X1 ";" X2* ";" { X1.trail = "one".into(); X2.trail = "two".into();
                                          S.trail = format!("{} {} {}", S.trail, X1.trail, X2.trail); }
                   | "6" Wrap           { Wrap.trail = S.trail + "("; S.trail = Wrap.trail + ")"; }
                   | "7" (X1 X2)*       { X2.trail = "set".into(); }
                   | "8" ("[" X* "]")*  { X.trail = "set".into(); }
                   | "9" ("[" X? "]")*  { for X { ensure!(X.trail.len() < 3, X, "{}", X.trail); } }
                Wrap -> "(" X ")" | "(" ")"
                X -> id                 { X.trail = X.trail + id.text; }
            }
        });
    };
}

trails!(forward, chain);
trails!(backward, reverse chain);

#[track_caller]
fn assert_trails(text: &str, forwards: &str, backwards: &str) {
    assert_eq!(forward::agree(text), format!("Output {{ trail: {forwards:?} }}"));
    assert_eq!(backward::agree(text), format!("Output {{ trail: {backwards:?} }}"));
}

#[test]
fn a_chain_is_threaded_through_children_lists_and_options() {
    assert_trails("1 a (b) c", "^abc", "^cba");
    assert_trails("1 a () c", "^ac", "^ca");
    assert_trails("2", "^", "^");
    assert_trails("2 a, b, c", "^abc", "^cba");
    assert_trails("3 ; ; z", "^z", "^z");
    assert_trails("3 a; b = c d. e. f = g.; z", "^abcdefgz", "^zgfedcba");
}

#[test]
fn a_chain_is_set_and_read() {
    assert_trails("4 a b c", "^<1>bc", "^<1>ba");
    assert_trails("5 a; b c;", "^ onea twobc", "^ onea twocb");
    assert_trails("5 a;;", "^ onea two", "^ onea two");
    assert_trails("6 (a)", "^(a)", "^(a)");
}

#[test]
fn setting_a_chain_where_it_enters_a_group_sets_it_once() {
    // `X2` is in the middle of the way forwards, and at the start of the way backwards.
    assert_trails("7 a b c d", "setd", "setdcba");
    assert_trails("8 [a b] [] [c]", "setabc", "setcba");
}

#[test]
fn a_check_for_each_element_reads_that_elements_output() {
    assert_eq!(forward::agree("9 [a] [] [b]"), "1:11: ^ab");
    assert_eq!(backward::agree("9 [a] [] [b]"), "1:4: ^ba");
}

both!(fields {
    rules! {
        token id = r"[a-z]+";

        chain offset: usize on Field;
        syn size: usize on Type;

        Type -> "int"                    { Type.size = 4; }
              | "{" (Type1 Field)* "}"   { Field.offset = 0; Field.width = Type1.size; Type.size = Field.offset; }
        Field -> id                      { Field.offset = Field.offset + Field.width; }

        inh width: usize on Field;
    }
});

#[test]
fn members_that_a_chain_does_not_pass_have_no_say_in_where_it_enters() {
    assert_eq!(fields::agree("{ int a { int b int c } d int e }"), "Output { size: 16 }");
    assert_eq!(fields::agree("{}"), "Output { size: 0 }");
}

both!(two_passes {
    rules! {
        token num = r"[0-9]+" { value: u32 = text.parse()? }

        chain before: u32 on N;
        reverse chain after: u32 on N;
        context total: u32 on N;
        syn row: (u32, u32, u32) on N;
        syn rows: Vec<(u32, u32, u32)> on S;

        S -> N+    { N.before = 0; N.after = 0; N.total = S.rows_total; S.rows = N.row; S.rows_total = N.before; }
        N -> num   { N.before = N.before + num.value;
                     N.after = N.after + num.value;
                     N.row = (N.before, N.after, N.total); }

        syn rows_total: u32 on S;
    }
});

#[test]
fn chains_run_both_ways_at_once_and_feed_a_context() {
    assert_eq!(
        two_passes::agree("1 2 4"),
        "Output { rows: [(0, 6, 7), (1, 4, 7), (3, 0, 7)], rows_total: 7 }"
    );
}

both!(merges {
    rules! {
        token id = r"[a-z]";

        syn shown: String on S, X = "0".into(), merge |a, b| format!("({a} {b})");

        S -> X1 ("," X2 X3?)* ";" Through Bare
           | "!" Through  { S.shown = Through.shown + "!"; }
        Through -> "<" X1 X2 ">"
                 | "-"    { Through.shown = "set".into(); }
        Bare -> "."
        X -> id           { X.shown = id.text.into(); }
    }
});

#[test]
fn a_merge_folds_from_the_default_and_passes_through() {
    assert_eq!(merges::agree("a; <b c>."), r#"Output { shown: "((0 a) ((0 b) c))" }"#);
    assert_eq!(merges::agree("! <b c>"), r#"Output { shown: "((0 b) c)!" }"#);
    assert_eq!(merges::agree("! -"), r#"Output { shown: "set!" }"#);
}

#[test]
fn a_merge_takes_the_members_of_groups_in_source_order() {
    assert_eq!(
        merges::agree("a, b c, d, e f; -."),
        r#"Output { shown: "(((((((0 a) b) c) d) e) f) set)" }"#
    );
}

both!(failing {
    rules! {
        token num = r"[0-9]+";

        syn sum: u8 on S, N = 0, merge |a, b| a + b;
        syn list: Vec<u8> on S, N = vec![], merge |a, b| [a, b].concat();

        S -> (N1 "+" N2) ++ ","
        N -> num { N.sum = num.text.parse()?; N.list = vec![N.sum]; }
    }
});

#[test]
fn merged_values_may_be_vectors_and_may_fail() {
    assert_eq!(failing::agree("1+2, 3+4"), "Output { sum: 10, list: [1, 2, 3, 4] }");
    assert_eq!(failing::agree("1+2, 300+400"), "1:6: number too large to fit in target type");
}

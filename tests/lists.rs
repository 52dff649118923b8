//! Lists, options and groups, through both evaluators.

#![deny(warnings)]

mod common;

use std::thread;

use common::both;

both!(forms {
    rules! {
        token num = r"[0-9]+" { value: u8 = text.parse()? }
        token id = r"[a-z]+";

        syn val: u8 on N;
        syn shown: String on S;

        S -> "?" N?                { let read: Option<u8> = N.val; S.shown = format!("{read:?}"); }
           | "*" N*                { let read: Vec<u8> = N.val; S.shown = format!("{read:?}"); }
           | "+" N+                { S.shown = format!("{:?}", N.val); }
           | "**" N ** ","         { S.shown = format!("{:?}", N.val); }
           | "++" N ++ ","         { S.shown = format!("{:?}", N.val); }
           | "sum" N*              { S.shown = N.val.into_iter().sum::<u8>().to_string(); }
           | "two" N1* ";" N2*     { S.shown = format!("{:?} {:?}", N1.val, N2.val); }
           | "nest" (id ("=" N ++ ",")?) ** ";"  { S.shown = format!("{} {:?}", id.text.join("/"), N.val); }
           | "tokens" (sign:"-"? num)*  { S.shown = format!("{:?} {:?} {}", sign.text.iter().map(Option::is_some).collect::<Vec<_>>(), num.value, num.text.concat()); }
           | "index" ("[" N* "]")*      { S.shown = format!("{:?}", N.index); }
           | "spans" N ** ","           { S.shown = format!("{:?} {}", N.span.iter().map(|s| s.range()).collect::<Vec<_>>(), N.text.join("|")); }
           | "outer" Loose "."          { S.shown = format!("{:?} <{}>", Loose.span.range(), Loose.text); }
        Loose -> id? N* "!"?
        N -> num         { N.val = num.value; }
           | "(" N1 ")"  { ..N1 }
    }
});

#[track_caller]
fn assert_shown(text: &str, shown: &str) {
    assert_eq!(forms::agree(text), format!("Output {{ shown: {shown:?} }}"));
}

#[test]
fn reads_give_an_option_or_a_vec() {
    assert_shown("?", "None");
    assert_shown("? 1", "Some(1)");
    assert_shown("*", "[]");
    assert_shown("* 1 2 3", "[1, 2, 3]");
    assert_shown("+ 1", "[1]");
    assert_shown("**", "[]");
    assert_shown("** 1, 2", "[1, 2]");
    assert_shown("++ 1, (2), 3", "[1, 2, 3]");
    assert_shown("sum 1 2 3", "6");
    assert_shown("two 1 2; 3", "[1, 2] [3]");
    assert_shown("two ; 3", "[] [3]");
}

#[test]
fn each_form_takes_its_own_number_of_elements() {
    for (text, place) in [
        ("? 1 2", "1:5"),
        ("+", "1:2"),
        ("++", "1:3"),
        ("** 1,", "1:6"),
        ("** ,1", "1:4"),
        ("++ 1 2", "1:6"),
    ] {
        let error = forms::agree(text);
        assert!(error.starts_with(&format!("{place}: ")), "{text}: {error}");
    }
}

#[test]
fn nested_groups_give_nested_values() {
    assert_shown("nest a = 1, 2; b; c = 3", "a/b/c [Some([1, 2]), None, Some([3])]");
    assert_shown("index [7 7] [] [7]", "[[0, 1], [], [0]]");
}

#[test]
fn tokens_in_lists_have_their_attributes() {
    assert_shown("tokens 1 -02 3", "[false, true, false] [1, 2, 3] 1023");
    assert_eq!(forms::agree("tokens 1 -256 999"), "1:11: number too large to fit in target type");
}

#[test]
fn spans_leave_out_separators_and_absent_parts() {
    assert_shown("spans 1 , ( 2 )", "[6..7, 10..15] 1|( 2 )");
    assert_shown("outer  a 1 ! .", "7..12 <a 1 !>");
    assert_shown("outer  1 2  .", "7..10 <1 2>");
    assert_shown("outer  !  .", "7..8 <!>");
    assert_shown("outer  .", "5..5 <>");
}

#[test]
fn groups_add_no_nodes() {
    let tree = forms::scheduled::parse("nest a = 1, 2; b").unwrap();
    let children: Vec<_> = tree.root().children().map(|child| child.text()).collect();
    assert_eq!(children, ["nest", "a", "=", "1", ",", "2", ";", "b"]);
    assert_eq!(tree.size(), 11);
    let tree = forms::scheduled::parse("** 1, 2").unwrap();
    assert_eq!(
        forms::scheduled::annotate(&tree).unwrap().to_string().lines().collect::<Vec<_>>(),
        [
            "S  ↑shown=[1, 2]",
            "├── \"**\"",
            "├── N  ↑val=1",
            "│   └── num \"1\"  ↑value=1",
            "├── \",\"",
            "└── N  ↑val=2",
            "    └── num \"2\"  ↑value=2",
        ]
    );
}

both!(dangling {
    rules! {
        token id = r"[a-z]";
        right "then" "else";

        syn shown: String on S;

        S -> "if" id "then" S1 ("else" S2)?
                 { S.shown = format!("({} {} {})", id.text, S1.shown, S2.shown.unwrap_or("-".into())); }
           | id  { S.shown = id.text.into(); }
    }
});

#[test]
fn precedence_settles_an_optional_else() {
    let shown = |shown: &str| format!("Output {{ shown: {shown:?} }}");
    assert_eq!(dangling::agree("if a then if b then x else y"), shown("(a (b x y) -)"));
    assert_eq!(dangling::agree("if a then if b then x else y else z"), shown("(a (b x y) z)"));
}

both!(elements {
    rules! {
        token id = r"[a-z]+";
        token num = r"[0-9]+" { value: usize = text.parse()? }

        inh label: String on X;
        syn out: String on X;
        syn size: usize on X;
        syn all: String on S;

        S -> "1" id X*                { let mark: char = '#';
                                        X.label = format!("{}{mark}{}", id.text, X.index);
                                        S.all = X.out.join(" "); }
           | "2" (id "=" X) ** ","    { X.label = format!("{}{}", id.text, id.index); S.all = X.out.join(" "); }
           | "3" (id "[" X* "]")*     { X.label = format!("{}{}.{}", id.text, id.index, X.index);
                                        S.all = X.out.concat().join(" "); }
           | "4" (X1 ("=" X2)?) ++ "," { X1.label = X2.size.map_or("none".into(), |size| size.to_string());
                                        X2.label = format!("{}@{}", X1.out, X2.index);
                                        S.all = X2.out.into_iter().flatten().collect::<Vec<_>>().join(" "); }
           | "5" X1* ";" X2*          { X1.label = X2.text.concat(); X2.label = X1.out.len().to_string();
                                        S.all = [X1.out, X2.out].concat().join(" "); }
           | "6" X*                   { let sizes: Vec<usize> = X.size;
                                        X.label = format!("{}/{}", X.size, sizes.iter().sum::<usize>());
                                        S.all = X.out.join(" "); }
           | "7" X?                   { X.label = X.index.to_string(); S.all = X.out.unwrap_or_default(); }
           | "8" (id "=" num) ** ","  { S.all = String::new();
                                        for num { ensure!(num.value == num.index, num, "`{}` is number {}", id.text, id.index); } }
           | "9" (id X)*              { X.label = id.text.parse::<bool>()?.to_string(); S.all = X.out.join(" "); }
           | "0" id? ("[" num* "]")*  { S.all = String::new();
                                        for id { warning!(id, "named {}", id.text); }
                                        for num { ensure!(num.value > 10, num, "small at {}", num.index); } }
        X -> "'" id  { X.size = id.text.len(); X.out = format!("{}:{}", X.label, id.text); }
    }
});

#[track_caller]
fn assert_all(text: &str, all: &str) {
    assert_eq!(elements::agree(text), format!("Output {{ all: {all:?} }}"));
}

#[test]
fn an_equation_defines_each_element() {
    assert_all("1 p 'a 'b", "p#0:a p#1:b");
    assert_all("1 p", "");
    assert_all("7 'a", "0:a");
    assert_all("7", "");
}

#[test]
fn the_rest_of_the_group_is_that_elements() {
    assert_all("2 p = 'a, q = 'b", "p0:a q1:b");
    assert_all("3 p ['a 'b] q [] r ['c]", "p0.0:a p0.1:b r2.0:c");
    assert_all("4 'a = 'bb, 'c, 'd = 'e", "2:a@0:bb 1:d@2:e");
}

#[test]
fn an_element_reads_whole_lists() {
    assert_all("5 'a 'b; 'c", "'c:a 'c:b 2:c");
    assert_all("6 'a 'bcd", "1/4:a 3/4:bcd");
}

#[test]
fn for_checks_each_element() {
    assert_eq!(
        elements::agree("8 a = 10, b = 01, c = 10"),
        "1:7: `a` is number 0\n1:23: `c` is number 2"
    );
    assert_all("8", "");
    assert_eq!(
        elements::agree("0 n [11 10] [] [10]"),
        "1:3: warning: named n\n1:9: small at 1\n1:17: small at 0"
    );
}

#[test]
fn a_failure_is_reported_at_its_element() {
    assert_eq!(
        elements::agree("9 true 'a maybe 'b perhaps 'c"),
        "1:11: provided string was not `true` or `false`"
    );
}

/// Values that count their clones, in each thread apart.
mod counted {
    use std::cell::Cell;

    thread_local!(pub static CLONES: Cell<usize> = const { Cell::new(0) });

    #[derive(Debug, Default)]
    pub struct Pile(pub Vec<usize>);

    impl Clone for Pile {
        fn clone(&self) -> Pile {
            CLONES.set(CLONES.get() + 1);
            // Ends a quadratic run early.
            assert!(
                CLONES.get() < 1000 || self.0.len() < 100,
                "a long pile is cloned again and again"
            );
            Pile(self.0.clone())
        }
    }

    pub fn add(mut pile: Pile, item: usize) -> Pile {
        pile.0.push(item);
        pile
    }

    pub fn join(mut pile: Pile, more: Pile) -> Pile {
        pile.0.extend(more.0);
        pile
    }
}

both!(long {
    use crate::counted::{Pile, add, join};

    rules! {
        inh position: usize on X;
        chain ahead: Pile on X = Pile::default();
        reverse chain back: Pile on X = Pile::default();
        syn merged: Pile on S, X = Pile::default(), merge join;
        syn own: Pile on X;
        syn gathered: Vec<Pile> on S;

        S -> (X "!"?) ** ","  { X.position = X.index; S.gathered = X.own; }
        X -> "x"              { X.ahead = add(X.ahead, X.position);
                                X.back = add(X.back, X.position);
                                X.merged = Pile(vec![X.position]);
                                X.own = Pile(vec![X.position]); }
    }
});

const LONG: usize = 200_000;

fn on_small_stack(test: fn()) {
    thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

macro_rules! assert_long_list {
    ($spec:ident) => {
        on_small_stack(|| {
            let output = long::$spec::run(&["x"; LONG].join(",")).unwrap();
            assert_eq!(counted::CLONES.get(), 0);
            assert!(output.ahead.0.into_iter().eq(0..LONG));
            assert!(output.back.0.into_iter().eq((0..LONG).rev()));
            assert!(output.merged.0.into_iter().eq(0..LONG));
            assert!(output.gathered.into_iter().flat_map(|pile| pile.0).eq(0..LONG));
        })
    };
}

#[test]
fn a_long_list_clones_nothing() {
    assert!(long::agree("x!, x").contains("back: Pile([1, 0])"));
    assert_long_list!(scheduled);
}

#[test]
fn a_long_list_clones_nothing_on_demand() {
    assert_long_list!(on_demand);
}

both!(wide {
    use crate::counted::Pile;

    rules! {
        inh share: usize on X;
        syn one: Pile on X;
        syn count: usize on S;

        S -> X*   { let all: Pile = Pile(X.index);
                    X.share = all.0.len() - X.index;
                    S.count = X.one.iter().map(|pile| pile.0[0]).max().unwrap_or(0); }
        X -> "x"  { X.one = Pile(vec![X.share]); }
    }
});

macro_rules! assert_wide_list {
    ($spec:ident) => {
        on_small_stack(|| {
            let text = "x".repeat(LONG);
            assert_eq!(wide::$spec::run(&text).unwrap().count, LONG);
            assert!(counted::CLONES.get() <= 1);
            let tree = wide::$spec::parse(&text).unwrap();
            let annotated = wide::$spec::annotate(&tree).unwrap();
            assert_eq!(annotated.root().children().count(), LONG);
            assert_eq!(annotated.to_string().lines().count(), 2 * LONG + 1);
        })
    };
}

#[test]
fn elements_borrow_what_they_share_and_a_long_list_annotates() {
    assert_eq!(wide::agree("xxx"), "Output { count: 3 }");
    assert_wide_list!(scheduled);
}

#[test]
fn elements_borrow_what_they_share_on_demand() {
    assert_wide_list!(on_demand);
}

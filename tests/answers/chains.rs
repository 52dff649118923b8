//! A chain flows only forward, and meets a computed child where its first original stood.

use attrgram::grammar;

#[grammar(extensible)]
mod once {
    rules! {
        chain n: u32 on V = 0;
        syn at: u32 on V;
        syn ats: Vec<u32> on S;

        S -> (K V)* { K.n = 100; S.ats = V.at; }
        K -> "k"
        V -> "v" { V.at = V.n; V.n = V.n + 1; }
    }
}

#[grammar(extends(once))]
mod watched {
    rules! {
        chain n: u32 on K;
        K -> "k" { ensure!(K.n >= 100, K, "too few"); }
    }
}

#[grammar]
mod each {
    rules! {
        chain n: u32 on V = 0;
        syn seen: Vec<u32> on S, K, V = vec![], merge |a, b| [a, b].concat();

        S -> Pair*
        Pair -> K V { V.n = 100; }
        K -> "k" { K.seen = vec![K.n]; }
        V -> "v" { V.seen = vec![V.n]; V.n = V.n + 1; }
    }
}

#[test]
fn a_chain_is_set_once_or_for_each_element() {
    assert_eq!(once::run("k v k v").unwrap().ats, [100, 101]);
    assert_eq!(watched::run("k v k v").unwrap().ats, [100, 101]);
    assert_eq!(each::run("k v k v").unwrap().seen, [0, 100, 101, 100]);
}

#[grammar]
mod order {
    rules! {
        token id = r"[a-z]";
        chain forward: String on P, S = String::new();
        reverse chain backward: String on P, S = String::new();
        syn merged: String on P, S = String::new(), merge |a, b| a + &b;

        P -> S*
        S -> id as name {
                S.forward = S.forward + id.text;
                S.backward = S.backward + id.text;
                S.merged = id.text.into();
             }
           | "{" S1* "}" as block
           | "first" S1 S2 { child W: S = build::block(vec![S1]); }
           | "outer" S1 S2 S3 { child W: S = build::block(vec![S3, S1]); }
           | "list" S1* ";" S2 { child W: S = build::block(S1); }
           | "local" S1 S2 { let made: build::S<'src> = build::block(vec![S1]); child W: S = made; }
           | "twice" S1 S2 { child V: S = build::block(vec![S1]); child W: S = build::block(vec![V]); }
           | "swap" S1 S2 { child V: S = build::block(vec![S2]); child W: S = build::block(vec![S1]); }
           | "fresh" S1 { child W: S = build::name("z"); }
           | "read" S1 S2 S3 {
                share S3;
                child W: S = build::block(if S3.forward.is_empty() { vec![] } else { vec![S1, S3] });
             }
    }
}

#[test]
fn a_computed_child_stands_where_its_first_original_stood() {
    let cases = [
        ("first a b", "ab"),
        ("outer a b c", "cab"),
        ("list a b; c", "abc"),
        ("local a b", "ab"),
        ("twice a b", "ab"),
        ("swap a b", "ab"),
        ("fresh a", "az"),
        ("read a b c", "acb"),
    ];
    for (text, expected) in cases {
        let output = order::run(text).unwrap();
        assert_eq!(output.forward, expected, "{text}");
        assert_eq!(output.merged, expected, "{text}");
        assert_eq!(output.backward, expected.chars().rev().collect::<String>(), "{text}");
    }
}

macro_rules! temporaries {
    ($name:ident, $($options:tt)*) => {
        #[grammar($($options)*)]
        mod $name {
            rules! {
                left "+";
                chain n: u32 on E = 0;
                chain code: String on E = String::new();
                syn place: String on E;

                E -> E1 "+" E2 {
                        E.n = E2.n + 1;
                        E.place = format!("t{}", E.n@out);
                        E.code = format!("{}{}={}+{} ", E2.code, E.place, E1.place, E2.place);
                     }
                   | "[" E1* "]" {
                        E.place = format!("{}..{}..{}", E1.n@in, E.n@out, E.code@out.len());
                     }
                   | "(" E1 "," E2 ")" { E.place = format!("{}/{}", E2.n@in, E2.n@out); }
                   | "x" { E.place = "x".into(); }
            }
        }
    };
}
temporaries!(ends,);
temporaries!(ends_on_demand, evaluator = on_demand);

#[test]
fn either_end_of_a_chain_can_be_read() {
    for (input, code) in [
        ("x + x + x", "t1=x+x t2=t1+x "),
        ("x + x + [x + x  x]", "t1=x+x t2=x+x t3=t1+1..2..14 "),
        ("x + (x + x, x + x)", "t1=x+x t2=x+x t3=x+1/2 "),
    ] {
        assert_eq!(ends::run(input).unwrap().code, code);
        assert_eq!(ends_on_demand::run(input).unwrap().code, code);
    }
}

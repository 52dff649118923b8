//! Only what the final values of a fixed point read reports.

use attrgram::grammar;

#[grammar]
mod rounds {
    rules! {
        circular syn n: u32 on S = 0;
        syn next(k: u32): u32 on S;
        syn via(k: u32): u32 on S;
        lazy syn early: u32 on S = { warning!(attrgram::Span::default(), "early"); 1 };
        lazy syn inside: u32 on S;
        syn eager: u32 on S = 0;
        lazy syn first: u32 on A;

        S -> "call" { S.n = S.via(S.n); }
           | "lazy" { S.n = if S.n == 0 { S.early } else { 1 }; }
           | "cycle" { S.n = if S.n == 0 { S.inside } else { 1 }; }
           | "kept" { S.n = S.inside.min(1); }
           | "eager" { S.n = if S.n == 0 { S.eager } else { 1 }; S.eager = S.early; }
           | "list" A* { S.n = if S.n == 0 { A.first.len() as u32 } else { 1 }; }
           | "all" A* { S.n = S.n.max(A.first.len() as u32); }
        A -> "a" { A.first = { warning!(A, "first"); 0 }; }
    }

    rules! {
        S -> "call" { S.next(k) = { warning!(S, "next {k}"); (k + 1).min(3) }; S.via(k) = S.next(k); S.inside = 0; }
           | "lazy" { S.next(k) = k; S.via(k) = k; S.inside = 0; }
           | "cycle" { S.next(k) = k; S.via(k) = k; S.inside = { warning!(S, "inside {}", S.n); 1 }; }
           | "kept" { S.next(k) = k; S.via(k) = k; S.inside = { warning!(S, "inside {}", S.n); 1 }; }
           | "eager" { S.next(k) = k; S.via(k) = k; S.inside = 0; }
           | "list" A* { S.next(k) = k; S.via(k) = k; S.inside = 0; }
           | "all" A* { S.next(k) = k; S.via(k) = k; S.inside = 0; }
    }
}

fn warnings(text: &str) -> Vec<String> {
    rounds::run(text).unwrap().warnings().iter().map(|found| found.message.clone()).collect()
}

#[test]
fn what_only_an_early_round_read_is_silent() {
    assert_eq!(warnings("call"), ["next 3"]);
    assert_eq!(warnings("lazy"), [""; 0]);
    assert_eq!(warnings("cycle"), [""; 0]);
    assert_eq!(warnings("list a"), [""; 0]);
}

#[test]
fn what_a_final_value_read_reports_once() {
    assert_eq!(warnings("kept"), ["inside 1"]);
    assert_eq!(warnings("eager"), ["early"]);
    assert_eq!(warnings("all a a"), ["first", "first"]);
}

#[test]
fn a_later_question_reports_too() {
    let annotated = rounds::annotate(&rounds::parse("call").unwrap()).unwrap();
    assert_eq!(annotated.root().next(0), Ok(&1));
    assert_eq!(annotated.late_diagnostics()[0].message, "next 0");
}

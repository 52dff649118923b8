//! Each form of the core notation, through both evaluators.

#![deny(warnings)]

mod common;

use attrgram::{Span, grammar};
use common::both;

both!(operators {
    rules! {
        token id = r"[a-z]+";
        skip r"//[^\n]*";
        skip nested "(*" "*)";

        nonassoc "<";
        left "+" "-";
        left "*";
        right NEG;
        right "^";

        syn shown: String on E;

        E -> E1 op:"<" E2      { E.shown = format!("({} {} {})", E1.shown, op.text, E2.shown); }
           | a:E "+" b:E       { E.shown = format!("({} + {})", a.shown, b.shown); }
           | E1 "-" E2         { E.shown = format!("({} - {})", E1.shown, E2.shown); }
           | E1 "*" E2         { E.shown = format!("({} * {})", E1.shown, E2.shown); }
           | E1 "^" E2         { E.shown = format!("({} ^ {})", E1.shown, E2.shown); }
           | "-" E1 %prec NEG  { E.shown = format!("(-{})", E1.shown); }
           | "[" E1 "]"        { ..E1 }
           | "let"             { E.shown = "keyword".into(); }
           | id                { E.shown = id.text.to_string(); }
    }
});

#[test]
fn precedence_and_tokens() {
    let shown = |text| operators::scheduled::run(text).unwrap().shown;
    assert_eq!(shown("a-b-c*-d^e^f<[g+h]"), "(((a - b) - (c * (-(d ^ (e ^ f))))) < (g + h))");
    assert_eq!(shown("\u{feff}let (* a (* b *) *)+\r\n\tletter // end"), "(keyword + letter)");
    assert!(operators::agree("a<b<c").starts_with("1:4: "));
    assert_eq!(operators::agree("-a"), r#"Output { shown: "(-a)" }"#);
}

both!(keywords {
    pub struct Error;
    pub type Result = Error;
    pub struct Option;
    pub struct Box;

    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Type { Bool }

    rules! {
        token type = r"[a-z]+";

        syn true: Type on Type, left;
        inh in: usize on left;
        syn self: usize on Type, left;

        Type -> left    { left.in = 7; }
        left -> type    { left.true = Type::Bool; left.self = left.in + type.text.len(); }
              | %empty  { left.true = Type::Bool; left.self = left.in; }
    }

    const _: (Result, Option, Box) = (Error, Option, Box);
});

#[test]
fn keywords_and_familiar_names_are_free() {
    assert_eq!(keywords::agree("abc"), "Output { true: Bool, self: 10 }");
    let output = keywords::scheduled::run(" ").unwrap();
    assert_eq!((output.r#true, output.self_), (keywords::scheduled::Type::Bool, 7));
}

both!(checks {
    rules! {
        token num = r"[0-9]+" { lexval: u8 = text.parse()?, digits: usize = text.len() }

        syn sum: u8 on S;

        S -> S1 "," num { S.sum = total;
                          let total: u8 = S1.sum.checked_add(num.lexval).ok_or("too much")?;
                          if total == 13 { warning!(S, "{total} is unlucky") }
                          ensure!(num.digits < 3, num, "`{}` is long", num.text); }
           | num        { S.sum = num.lexval; }
    }

    rules! {
        S -> num { (0..num.lexval).filter(|n| *n == 8).for_each(|_| error!(S.span, "over 8")); }
    }
});

#[test]
fn checks_report_and_failures_end() {
    assert_eq!(checks::agree("1,2"), "Output { sum: 3 }");
    let warned = checks::scheduled::run("6,7").unwrap();
    assert_eq!(warned.warnings()[0].to_string(), "1:1: warning: 13 is unlucky");
    assert_eq!(
        checks::agree("9,4,\n001"),
        "1:1: over 8\n1:1: warning: 13 is unlucky\n2:1: `001` is long"
    );
    assert_eq!(checks::agree("9,200,200"), "1:1: too much");
    assert_eq!(checks::agree("9, 256"), "1:4: number too large to fit in target type");
    assert!(checks::agree("256,,").starts_with("1:5: "));
}

both!(visits {
    rules! {
        token id = r"[a-z]+";

        syn count: usize on L;
        inh total: usize on L;
        inh prefix: String on L;
        syn lines: Vec<String> on S, L;

        S -> L      { L.total = L.count; L.prefix = "#".into(); }
        L -> L1 id  { let label: String = format!("{}{}", L.prefix, id.text);
                      L1.prefix = L.prefix + "#";
                      L.count = L1.count + label.len();
                      L1.total = L.total;
                      L.lines = { let mut all = L1.lines; all.push(format!("{label}/{}{}", L.total, L.prefix)); all }; }
           |        { L.count = 0; L.lines = vec![]; }
    }
});

#[test]
fn values_wait_for_a_later_visit() {
    assert_eq!(visits::agree("a bc"), r###"Output { lines: ["##a/6##", "#bc/6#"] }"###);
}

both!(spans {
    use attrgram::Span;

    rules! {
        syn found: Vec<(Span, &'src str)> on S;
        syn me: node::A on S;

        S -> A1 "x" A2 B  { S.found = vec![(S.span, S.text), (A1.span, A1.text), (A2.span, A2.text), (B.span, B.text)];
                            S.me = A2; }
        A -> %empty | "a" "a";
        B -> %empty;
    }
});

#[test]
fn spans_run_from_the_first_token_to_the_last() {
    let tree = spans::scheduled::parse("  x a a ").unwrap();
    let annotated = spans::scheduled::annotate(&tree).unwrap();
    let found = &annotated.output().found;
    assert_eq!(found[0], (Span::new(2, 7), "x a a"));
    assert!(found[1].0.is_empty() && found[3].0.is_empty());
    assert_eq!(found[2], (Span::new(4, 7), "a a"));
    assert_eq!(annotated.get(annotated.output().me).text(), "a a");
    assert_eq!(spans::on_demand::run("  x a a ").unwrap().found, *found);
    assert!(spans::agree("a").starts_with("1:2: "));
}

#[grammar(start = S, whitespace = false)]
#[allow(deprecated)]
mod inputs {
    #[derive(Clone)]
    pub struct Opaque(pub usize);

    rules! {
        token digit = r"[0-9]" { value: u32 = text.parse()? }

        inh base: u32 on S;
        inh unit: &'src str on S;
        inh offset: u32 on S = 100;
        syn shown: String on S;
        syn opaque: Opaque on S;
        syn val: u32 on D;

        D -> digit  { D.val = digit.value; }
        S -> D1 D2  { S.shown = format!("{}{}", S.offset + D1.val * S.base + D2.val, S.unit);
                      S.opaque = Opaque(1); }
    }
}

#[test]
fn the_root_takes_inputs() {
    let input = inputs::Input { base: 8, unit: "m" };
    let output = inputs::run_with("21", input.clone()).unwrap();
    assert_eq!(format!("{output:?}"), r#"Output { shown: "117m", opaque: Opaque }"#);
    assert_eq!(output.opaque.0, 1);
    assert!(inputs::run_with("2 1", input.clone()).is_err());

    let annotated = inputs::annotate_with(&inputs::parse("21").unwrap(), input).unwrap();
    assert_eq!((*annotated.root().base(), *annotated.root().offset()), (8, 100));
    let digits: Vec<u32> =
        annotated.nodes::<inputs::node::digit>().map(|digit| *digit.value()).collect();
    assert_eq!(digits, [2, 1]);
    assert!(
        annotated
            .to_string()
            .starts_with("S  ↓base=8  ↓unit=m  ↓offset=100  ↑shown=117m  ↑opaque=Opaque\n")
    );
}

#[grammar]
mod moves {
    use std::cell::Cell;

    thread_local!(pub static CLONES: Cell<usize> = const { Cell::new(0) });

    pub struct Counted(pub usize);

    impl Clone for Counted {
        fn clone(&self) -> Self {
            CLONES.set(CLONES.get() + 1);
            Counted(self.0)
        }
    }

    fn step(mut value: Counted) -> Counted {
        value.0 += 1;
        value
    }

    rules! {
        inh down: Counted on L;
        inh shared: Counted on L, I;
        syn up: Counted on S, L;
        syn seen: usize on I;

        S -> L      { L.down = Counted(0); L.shared = Counted(5); }
        L -> I L1   { L1.down = step(L.down); I.shared = L.shared; L1.shared = L.shared;
                      L.up = if L1.up.0 > I.seen { L1.up } else { step(L1.up) }; }
           |        { L.up = L.down; }
        I -> "i"    { I.seen = I.shared.0; }
    }
}

#[test]
fn a_value_moves_on_its_last_read() {
    assert_eq!(moves::run("i i i i").unwrap().up.0, 6);
    assert_eq!(moves::CLONES.get(), 0);
}

#[test]
fn trees_and_errors_cross_threads() {
    fn is_shared<T: Send + Sync>() {}
    is_shared::<(moves::Tree, attrgram::Error, visits::scheduled::Annotated)>();
}

#[test]
fn on_demand_evaluation_goes_to_any_depth() {
    let text = "[".repeat(200_000) + "a" + &"]".repeat(200_000);
    let small = std::thread::Builder::new().stack_size(2 << 20);
    let deep = move || {
        assert_eq!(operators::on_demand::run(&text).unwrap().shown, "a");
        assert_eq!(depths::on_demand::run(&text).unwrap().deepest, 200_000);
        assert_eq!(depths::agree("[[a]]"), "Output { deepest: 2 }");
    };
    small.spawn(deep).unwrap().join().unwrap();
}

both!(depths {
    rules! {
        inh depth: usize on E = 0;
        syn deepest: usize on E;

        E -> "[" E1 "]" { E1.depth = E.depth + 1; ..E1 }
           | "a"        { E.deepest = E.depth; }
    }
});

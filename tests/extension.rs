//! Specs that start from others.

use attrgram::grammar;

mod private {
    pub(crate) fn twice(n: i64) -> i64 {
        2 * n
    }
}

#[grammar(extensible)]
mod base {
    use super::private::twice;

    #[derive(Clone, Debug)]
    struct Secret(i64);

    pub fn describe(n: i64) -> String {
        format!("<{n}>")
    }

    rules! {
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }
        token id = r"[a-z]";
        left "+";

        syn val: i64 on P, E;
        syn secret: Secret on P;
        context bound(name: &'src str): Option<node::E> on E = None;
        collect readers: Vec<node::E> on E;

        P -> E { P.secret = Secret(E.val); ensure!(P.secret.0 != 13, E, "unlucky"); }
        E -> E1 "+" E2 as sum   { E.val = E1.val + E2.val; }
           | "[" E1 "]" as double { E.val = twice(E1.val); }
           | num as number      { E.val = num.lexval; }
           | id as name {
                E.val = E.bound(id.text).ok_or("unbound")?->val;
                if let Some(value) = E.bound(id.text) { value->readers += E; }
             }
           | "(" id "=" E1 ";" E2 ")" as bind {
                E2.bound(name) = if name == id.text { Some(E1) } else { E.bound(name) };
                E.val = E2.val;
             }
    }
}

#[grammar(extends(base), extensible)]
mod syntax {
    rules! {
        E -> "{" E1 "}" { child W: E = build::sum(build::double(E1), build::number("1")); ..W }
    }
}

#[grammar(extends(crate::base), extensible)]
mod printer {
    rules! {
        syn shown: String on P, E;

        E -> E1 "+" E2  { E.shown = format!("{}+{}", E1.shown, E2.shown); }
           | "[" E1 "]" { E.shown = format!("2*({})", E1.shown); }
           | num        { E.shown = describe(E.val); }
           | id         { E.shown = id.text.into(); }
           | "(" id "=" E1 ";" E2 ")" {
                E.shown = format!("{}x{}:{}", E1->readers.len(), E1.shown, E2.shown);
             }
    }
}

#[grammar(extends(syntax, self::printer), extensible)]
mod joined {}

#[grammar(extends(joined))]
mod overriding {
    rules! {
        E -> num { override E.val = -num.lexval; }
    }
}

#[test]
fn forwarded_syntax_gets_the_passes_of_other_extensions() {
    let output = joined::run("(a = 4; {a + a})").unwrap();
    assert_eq!((output.val, &*output.shown), (17, "2x<4>:2*(a+a)+<1>"));
}

#[test]
fn a_base_behaves_the_same_inside_its_extensions() {
    for text in ["1 + [2]", "(a = 1; (b = a + a; [b] + a))", "13", "x", "99999999999999999999"] {
        let expected = base::run(text).map(|output| output.val);
        assert_eq!(syntax::run(text).map(|output| output.val), expected);
        assert_eq!(joined::run(text).map(|output| output.val), expected);
    }
    assert!(base::run("{1}").is_err());
}

#[test]
fn an_override_replaces_an_equation_two_levels_down() {
    assert_eq!(overriding::run("{2}").unwrap().shown, "2*(<-2>)+<-1>");
}

#[test]
fn typed_access_follows_the_merged_grammar() {
    let annotated = joined::annotate(&joined::parse("(a = 3; a)").unwrap()).unwrap();
    let three = annotated.nodes::<joined::node::E>().nth(1).unwrap();
    assert_eq!(annotated.get(three.readers()[0]).shown(), "a");
}

#[grammar(extends(attrgram_specs::calc))]
mod powers {
    rules! {
        F -> "[" E "]" { F.val = E.val * E.val; }
    }
}

#[test]
fn a_standard_spec_is_a_base_from_another_crate() {
    assert_eq!(powers::run("1 + [1 + 2] * 2").unwrap().val, 19);
}

//! Collections beside computed children.

use attrgram::grammar;

#[grammar]
mod forwarded {
    rules! {
        collect marks: Vec<u8> on E;
        collect marks: Vec<u8> on Other;
        syn seen: Vec<u8> on S;

        S -> E ";" { S.seen = E.marks; E->marks += 9; }
        E -> "x" as x { E->marks += 1; ensure!(E.marks.contains(&9), E, "not told"); }
           | "sugar" as sugar { child W: E = build::x(); ..W }
           | "(" E1 ")" { child W: E = E1; ..W; E->marks += 2; }
           | "other" { child W: Other = build::other(); ..W }
           | "!" Other
        Other -> "o" as other { Other->marks += 3; }
    }
}

#[test]
fn a_node_that_forwards_has_the_collection_of_its_child() {
    let seen = |text: &str| forwarded::run(text).unwrap().seen;
    assert_eq!(seen("x;"), [1, 9]);
    assert_eq!(seen("sugar;"), [1, 9]);
    assert_eq!(seen("((sugar));"), [2, 2, 1, 9]);
    assert_eq!(seen("other;"), [3, 9]);
    assert_eq!(seen(&("(".repeat(20_000) + "x" + &")".repeat(20_000) + ";")).len(), 20_002);
}

#[grammar]
mod chosen {
    rules! {
        collect uses: Vec<u8> on P;
        syn code: &'static str on P, Out;

        P -> "var" Use* {
                child W: Out = if P.uses.is_empty() { build::dead() } else { build::wrap(build::live()) };
                P.code = W.code;
             }
           | "sugar" { child W: Out = build::using(build::one()); P.code = ["none", "one"][P.uses.len()]; }
           | "out" Out { P.code = Out.code; }
        Use -> "use" as one { root->uses += 1; }
        Out -> "dead" as dead { Out.code = "dead"; }
             | "live" as live { Out.code = "live"; }
             | "(" Out1 ")" as wrap { ..Out1 }
             | "with" Use as using { Out.code = "with"; }
    }
}

#[test]
fn a_child_that_cannot_contribute_may_depend_on_the_collection() {
    assert_eq!(chosen::run("var use").unwrap().code, "live");
    assert_eq!(chosen::run("var").unwrap().code, "dead");
    assert_eq!(chosen::run("sugar").unwrap().code, "one");
}

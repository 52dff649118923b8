//! Tokens whose text is computed.

use attrgram::grammar;

#[grammar]
mod folded {
    use attrgram::Env;

    rules! {
        token num = r"[0-9]+" { n: i32 = text.parse()? }
        token id = r"[a-z][a-z0-9]*";
        context env: Env<&'src str, i32> on E = Env::new();
        syn val: i32 on E;

        E -> num as lit { E.val = num.n; }
           | id as var { E.val = *E.env.get(&id.text).ok_or("not bound")?; }
           | "let" id "=" E1 "in" E2 as bind { E2.env = E.env.bind(id.text, E1.val); E.val = E2.val; }
           | "+" E1 E2 as sum { E.val = E1.val + E2.val; }
           | "next" num { child W: E = build::lit(&(num.n + 1).to_string()); ..W }
           | "twice" E1 {
                let fresh: String = format!("t{}", E.span.start);
                child W: E = build::bind(&fresh, E1, build::sum(build::var(&fresh), build::var(fresh)));
                ..W
             }
    }
}

#[test]
fn a_constructor_takes_a_string() {
    let text = "+ 1 twice twice next 9";
    assert_eq!(folded::run(text).unwrap().val, 41);
    let annotated = folded::annotate(&folded::parse(text).unwrap()).unwrap();
    assert_eq!(annotated.output().val, 41);
    let drawn = annotated.to_string();
    assert!(drawn.contains("num \"10\"") && drawn.contains("id \"t4\""), "{drawn}");
}

#[grammar(parser = none)]
mod planted {
    rules! {
        token id = r"[a-z]+";
        syn size: usize on S;

        S -> id S1? as word { let text: &'src str = id.text; S.size = text.len() + S1.size.unwrap_or(0); }
    }
}

#[test]
fn a_built_tree_owns_its_strings() {
    use planted::build;
    let tree = build::tree("", build::word(String::from("abc"), Some(build::word("de", None))));
    assert_eq!(planted::evaluate(&tree).unwrap().size, 5);
    assert_eq!(planted::annotate(&tree).unwrap().output().size, 5);
    assert_eq!(tree.root().children().next().unwrap().text(), "abc");
}

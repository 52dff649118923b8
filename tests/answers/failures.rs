//! Of several equations that fail, both evaluators report the same.

macro_rules! both {
    ($($rules:tt)*) => {
        #[attrgram::grammar]
        mod scheduled { rules! { $($rules)* } }
        #[attrgram::grammar(evaluator = on_demand)]
        mod on_demand { rules! { $($rules)* } }
    };
}

both! {
    token num = r"[0-9]+" { v: u8 = text.parse()? }
    syn val: u8 on S, E;
    syn size: u8 on E;
    inh k: u8 on E;
    chain _n: u8 on N;

    S -> num E { E.k = num.v; S.val = E.val; }
       | "both" E1 E2 { E1.k = E2.size; E2.k = E1.size; S.val = E1.val / E2.val.max(1); }
       | "start" num N* { N._n = num.v.checked_mul(2).ok_or("no start")?; S.val = 0; }
    E -> num { E.size = num.v.checked_mul(2).ok_or("size")?; E.val = num.v.checked_add(E.k).ok_or("sum")?; }
    N -> "n"
}

#[test]
fn both_evaluators_report_one_failure() {
    let texts = ["300 400", "200 100", "both 100 200", "both 100 110", "both 200 300", "start 200"];
    for text in texts {
        let expected = scheduled::run(text).unwrap_err().to_string();
        assert_eq!(on_demand::run(text).unwrap_err().to_string(), expected, "{text}");
        let tree = on_demand::parse(text).unwrap();
        assert_eq!(on_demand::annotate(&tree).unwrap_err().to_string(), expected, "{text}");
    }
    assert_eq!(on_demand::run("start 200").unwrap_err().to_string(), "1:1: no start");
}

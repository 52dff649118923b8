//! Equations for several attributes, and `ensure!` with `else`.

use attrgram::grammar;

macro_rules! spec {
    ($name:ident, $($option:tt)*) => {
        #[grammar($($option)*)]
        mod $name {
            /// It has no `Debug`, and is private.
            #[derive(Clone)]
            struct Place(usize);

            rules! {
                token word = r"[0-9a-z]+";

                syn total: u32 on S;
                syn shown: Vec<String> on S;
                inh place: Place on Item;
                inh in: &'src str on Item;
                syn value: u32 on Item;
                syn label: String on Item;
                chain count: usize on Item = 0;

                S -> (key:word "=" Item) ++ "," {
                        (Item.place, Item.in) = (Place(Item.index), key.text);
                        (S.total, S.shown,) = (Item.value.iter().sum(), Item.label);
                     }
                Item -> word {
                        (Item.value, Item.count) = {
                            warning!(word, "computed");
                            (ensure!(word.text.parse(), word, else 1), Item.count + 2)
                        };
                        Item.label = format!("{}{}/{}", Item.in, Item.place.0, Item.count);
                     }
                   | sign:("+" | "-") word {
                        (Item.value, Item.label) = {
                            let halve = |text: &str| ensure!(text.parse::<u32>(), sign, else 0) / 2;
                            let whole: u32 = ensure!(word.text.parse(), word, else return (0, String::new()));
                            (halve(word.text) + u32::from(u8::try_from(whole)?), sign.text.into())
                        };
                     }
            }
        }

        #[test]
        fn $name() {
            let output = $name::run("a = 3, b = +8, c = 4").unwrap();
            assert_eq!((output.total, output.shown.join(" ")), (19, "a0/0 + c2/2".into()));
            assert_eq!(output.warnings().len(), 2, "each tuple is computed once");

            let error = $name::run("a = x, b = -y, c = 99999999999").unwrap_err();
            let errors = error.diagnostics().iter().filter(|found| found.message != "computed");
            let errors: Vec<_> = errors.map(|found| (found.column, found.message.clone())).collect();
            let why = |text: &str| text.parse::<u32>().unwrap_err().to_string();
            assert_eq!(errors, [(5, why("x")), (13, why("y")), (20, why("99999999999"))]);

            let tree = $name::parse("a = 3").unwrap();
            let page = $name::annotate(&tree).unwrap().to_html();
            assert!(page.contains("(Item.place, Item.in)") && page.contains("(Place, a)"));
        }
    };
}

spec!(scheduled, extensible);
spec!(on_demand, evaluator = on_demand);

#[grammar(extends(scheduled))]
mod overridden {
    rules! {
        Item -> "-" word { override Item.value = 100; }
           | word { override (Item.label, Item.count) = (word.text.into(), 0); }
    }
}

#[test]
fn an_extension_replaces_parts() {
    let output = overridden::run("a = 3, b = +8, c = -8").unwrap();
    assert_eq!((output.total, output.shown.join(" ")), (115, "3 + -".into()));
}

/// S-attributed, so `run` builds no tree.
#[grammar]
mod stack {
    rules! {
        token num = r"[0-9]+";

        syn low: u8 on L;
        syn high: u8 on L;

        L -> %empty { (L.low, L.high) = (u8::MAX, 0); }
           | L1 num {
                let n: u8 = ensure!(num.text.parse(), num, else L1.low);
                (L.low, L.high) = (L1.low.min(n), L1.high.max(n));
                ensure!(if n == 13 { Err("unlucky") } else { Ok(()) }, L, else ());
             }
    }
}

#[test]
fn both_forms_work_without_a_tree() {
    let output = stack::run("5 2 9").unwrap();
    assert_eq!((output.low, output.high), (2, 9));
    assert_eq!(stack::run("5 13").unwrap_err().to_string(), "1:1: unlucky");
}

#[grammar]
mod fixed_point {
    rules! {
        circular syn a: u32 on S = 0;
        circular syn b: u32 on S = 0;

        S -> "x" { (S.a, S.b) = ((S.b + 1).min(5), S.a); }
    }
}

#[test]
fn circular_parts_reach_a_fixed_point() {
    let output = fixed_point::run("x").unwrap();
    assert_eq!((output.a, output.b), (5, 5));
}

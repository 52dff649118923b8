//! Forwarding that reads a child to choose its target. The limit on computed nodes is 20 for each
//! parsed one, so these runs would fail if the work grew faster than the input.

use attrgram::grammar;

#[grammar(limits(nodes = 100))]
mod overloaded {
    rules! {
        left "+";
        syn real: bool on E;
        syn reals: usize on E = 0, merge |a, b| a + b;

        E -> E1 "+" E2 as plus {
                child W: E = if E1.real || E2.real { build::fadd(E1, E2) } else { build::iadd(E1, E2) };
                ..W
             }
           | "fadd" "(" E1 "," E2 ")" as fadd { E.real = true; E.reals = E1.reals + E2.reals + 1; }
           | "iadd" "(" E1 "," E2 ")" as iadd { E.real = E1.real || E2.real; }
           | "(" E1 ")" { ..E1 }
           | "1" as one { E.real = false; }
           | "1.0" { E.real = true; warning!(E, "a real"); }
           | "many" { child W: E = (0..10).fold(build::one(), |sum, _| build::plus(sum, build::one())); ..W }
    }
}

#[test]
fn what_depends_only_on_a_subtree_is_shared_with_its_copy() {
    let text = "1".to_owned() + &" + 1".repeat(20_000);
    assert!(!overloaded::run(&text).unwrap().real);
    let output = overloaded::run(&(text + " + 1.0 + 1")).unwrap();
    assert_eq!((output.real, output.reals, output.warnings().len()), (true, 2, 1));
    let nested = "1 + (".repeat(5_000) + "1.0" + &")".repeat(5_000);
    assert_eq!(overloaded::run(&nested).unwrap().reals, 5_000);
    assert_eq!(overloaded::run(&("many".to_owned() + &" + 1".repeat(20))).unwrap().reals, 0);
}

#[grammar(limits(nodes = 100))]
mod typed {
    use attrgram::Env;

    rules! {
        token id = r"[a-z]";
        left "+";
        context env: Env<&'src str, bool> on E = Env::new();
        syn real: bool on E;
        syn reals: usize on E = 0, merge |a, b| a + b;

        E -> E1 "+" E2 {
                share E1, E2;
                child W: E = if E1.real || E2.real { build::sugar(E1, E2) } else { build::iadd(E1, E2) };
                ..W
             }
           | "sugar" "(" E1 "," E2 ")" as sugar { child W: E = build::fadd(E1, E2); ..W }
           | "fadd" "(" E1 "," E2 ")" as fadd { E.real = true; E.reals = E1.reals + E2.reals + 1; }
           | "iadd" "(" E1 "," E2 ")" as iadd { E.real = E1.real || E2.real; }
           | "real" id "(" E1 ")" as real { E1.env = E.env.bind(id.text, true); ..E1 }
           | "int" id "(" E1 ")" { E1.env = E.env.bind(id.text, false); ..E1 }
           | "float" id "(" E1 ")" { child W: E = build::real(id, E1); ..W }
           | id {
                E.real = E.env.get(&id.text) == Some(&true);
                ensure!(E.env.get(&id.text).is_some(), id, "not declared");
             }
    }
}

#[test]
fn what_depends_on_an_environment_is_shared_where_that_is_stated() {
    let sum = "i".to_owned() + &" + i".repeat(20_000);
    assert_eq!(typed::run(&format!("int i (real r ({sum} + r + i))")).unwrap().reals, 2);
    assert_eq!(typed::run(&format!("int i (float i ({sum}))")).unwrap().reals, 20_000);
    assert_eq!(typed::run("int i (i + i + float i (i + i) + i)").unwrap().reals, 3);
    let nested = "real r (r + ".repeat(3_000) + "r" + &")".repeat(3_000);
    assert_eq!(typed::run(&nested).unwrap().reals, 3_000);
    assert_eq!(typed::run("int i (i + x + i)").unwrap_err().to_string(), "1:12: not declared");
}

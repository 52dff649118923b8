//! Specs with random slips of the hand give faults, and never a panic.

use std::panic::catch_unwind;

const SPEC: &str = r#"
    token id = r"[a-z]+" { size : usize = text . len() } skip nested "/*" "*/" ;
    left "+" ; left "*" ; right NEG ;
    context depth : usize on E = 0 ; chain offset : usize on D = 0 ; inh at : usize on D ;
    syn size : usize on P , E = 0 , merge usize::max ; syn val : usize on P , D , E ;
    P -> D ** "," ( "in" E ) ? { D . at = D . index ; P . val = D . val . len() ; for D { drop( D . at ) ; } }
    D -> id "=" E { let t : usize = id . size + D . at ; E . offset = D . offset + t ; ..E }
       | "{" P "}" { P . depth = D . depth + 1 ; D . val = P . val ; }
       | %error { D . val = 0 ; }
    E -> E1 "+" E2 { E . val = E1 . val + E2 . val ; ensure!( E . val > 0 , E1 , "zero" ; label( E2 , "b" ) , code( "c" ) ) ; }
       | E1 "*" E2 { ..E1 }
       | "-" E1 as negate %prec NEG { ..E1 }
       | "[" D + "]" { D . at = E . depth ; E . val = E . offset ; }
"#;

fn module(rules: &str) -> String {
    format!("mod spec {{ rules! {{ {rules} }} }}")
}

#[test]
fn no_slip_makes_the_compiler_panic() {
    let intact =
        attrgram_compiler::compile(Default::default(), syn::parse_str(&module(SPEC)).unwrap());
    assert!(intact.faults.is_empty(), "{:#?}", intact.faults);

    let words: Vec<&str> = SPEC.split_whitespace().collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let mut slipped = words.clone();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..words.len());
            // Most slips keep the kind of word, so that they get past the reader.
            let kind = |word: &str| {
                word.chars().next().map(|c| (c.is_lowercase(), c.is_uppercase(), c == '"'))
            };
            let any = random.u8(..8) == 0;
            let alike: Vec<&str> =
                words.iter().copied().filter(|word| any || kind(word) == kind(words[at])).collect();
            slipped[at] = if random.u8(..8) == 0 { "" } else { alike[random.usize(..alike.len())] };
        }
        let source = module(&slipped.join(" "));
        let expand = || {
            source.parse().map(|item| attrgram_compiler::expand(Default::default(), item)).is_ok()
        };
        assert!(catch_unwind(expand).is_ok(), "{source}");
    }
}

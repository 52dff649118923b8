//! Checks for `wasm32-unknown-unknown`, which `.ci/wasm` runs under Node. Such a program cannot
//! print, so its status is the number of the first check that fails, from 1.

use std::process::ExitCode;

use attrgram::{Error, grammar};
use attrgram_specs::{STANDARD, calc, classes, conversions, desugar, liveness, minipascal, tac};

#[grammar]
mod failing {
    rules! {
        token num = r"[0-9]+" { n: u8 = text.parse()? }
        lazy syn inverse: u8 on N;
        syn times(k: u8): u8 on N;
        collect seen: Vec<u8> on S;
        syn val: u8 on S;

        S -> "read" N  { S.val = { if N.text == "1" { return 1; } N.inverse }; }
           | "try" N   { S.val = N.inverse.checked_add(200).ok_or("too large")?; }
           | "call" N  { S.val = N.times(100); }
           | "far" N   { S.val = N->inverse; }
           | "add" N   { root->seen += N.inverse; S.val = 0; }
           | "loop"    { S.val = root->val; }
        N -> num {
            N.inverse = 100_u8.checked_div(num.n).ok_or("zero")?;
            N.times(k) = k.checked_mul(num.n).ok_or("overflow")?;
        }
    }
}

fn fails_with<T>(result: Result<T, Error>, words: &str) -> bool {
    result.is_err_and(|error| error.to_string().contains(words))
}

fn every_sample_is_drawn() -> bool {
    STANDARD.iter().all(|spec| {
        let language = (spec.language)();
        let (Some(tree), _) = (language.parse)(spec.sample) else { return false };
        let mut is_drawn = false;
        let Ok(runnable) = language.runnable() else { return false };
        runnable.annotate(&tree, &mut |view| {
            is_drawn = view.to_string().contains('↑') && view.to_svg().contains("</svg>");
        });
        is_drawn
    })
}

macro_rules! sample {
    ($file:literal) => {
        include_str!(concat!("../../../specs/samples/", $file))
    };
}

fn programs_are_judged() -> bool {
    classes::run(sample!("classes/shapes.classes")).is_ok()
        && classes::run(sample!("classes/bad_cycle.classes")).is_err()
        && desugar::run(sample!("desugar/table.sugar")).is_ok()
        && liveness::run(sample!("liveness/sum.live")).is_ok()
        && minipascal::run(sample!("minipascal/sort.pas")).is_ok()
        && tac::run(sample!("tac/gcd.tac")).is_ok()
        && conversions::check_sample(sample!("conversions/widening.java")) == Ok(5)
        && minipascal::check_sample(sample!("minipascal/bad_checks.pas")) == Ok(8)
}

fn a_failed_read_is_an_error() -> bool {
    failing::run("read 1").is_ok_and(|output| output.val == 1)
        && failing::run("read 5").is_ok_and(|output| output.val == 20)
        && ["read 0", "try 0", "far 0", "add 0"]
            .iter()
            .all(|text| fails_with(failing::run(text), "zero"))
        && fails_with(failing::run("try 1"), "too large")
        && fails_with(failing::run("call 3"), "overflow")
        && fails_with(failing::run("loop"), "depends on itself")
}

fn too_deep_a_tree_is_an_error() -> bool {
    let nested = |depth: usize| "(".repeat(depth) + "1" + &")".repeat(depth);
    let evaluate = |text: &str| calc::parse(text).and_then(|tree| calc::evaluate(&tree));
    let deep = nested(100_000);
    let unsigned = "1".repeat(100_000);
    evaluate(&(nested(50) + "$")).is_ok()
        && calc::run(&(deep.clone() + "$")).is_ok()
        && fails_with(evaluate(&(deep.clone() + "$")), "too deeply")
        && fails_with(attrgram_specs::binary::run(&unsigned), "too deeply")
        && fails_with(desugar::run(&format!("x = {deep};")), "too deeply")
        && fails_with(
            minipascal::run(&format!("program p; var x: real; begin x := {deep} end.")),
            "too deeply",
        )
}

fn main() -> ExitCode {
    let checks = [
        || calc::run("23*5+4$").is_ok_and(|output| output.val == 119),
        every_sample_is_drawn,
        programs_are_judged,
        a_failed_read_is_an_error,
        too_deep_a_tree_is_an_error,
    ];
    let failed = checks.iter().position(|check| !check());
    ExitCode::from(failed.map_or(0, |index| index as u8 + 1))
}

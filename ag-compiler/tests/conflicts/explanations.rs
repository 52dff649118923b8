//! What the message for a conflict says.

use attrgram_compiler::Fault;

use crate::support::{assert_faults, rules};

/// The only fault of a spec, as lines.
#[track_caller]
fn only(spec: &str) -> Vec<String> {
    let mut faults = rules(spec).faults;
    assert_eq!(faults.len(), 1, "{faults:#?}");
    let Fault { message, notes, help, .. } = faults.remove(0);
    [vec![message], notes, Vec::from_iter(help)].concat()
}

/// Fifteen levels of operators, `La` to `Lo`, above the operands `Lp`.
fn levels(operands: &str) -> String {
    let operators = "|| && | ^ & == < << + * ** .. ?? <> %%".split(' ');
    let level =
        |((operator, own), next)| format!("L{own} -> L{own} \"{operator}\" L{next} | L{next}\n");
    let levels = String::from_iter(operators.zip('a'..).zip('b'..).map(level));
    format!(r#"{levels} Lp -> "1" | "(" La ")" | "-" Lp | {operands}"#)
}

#[test]
fn one_production_that_troubles_every_level_is_one_error() {
    let expected = [
        r#"`Lp -> "fn" La` makes the grammar ambiguous, with conflicts on "||", "&&", "|", "^", "&" and 10 more tokens"#,
        "the grammar is ambiguous: `fn 1 • || 1` has two parses, which differ at the •",
        r#"reduce: [La -> [La -> … [Lp -> "fn" La •]] "||" Lb]"#,
        r#"shift : [La -> … [Lp -> "fn" [La -> La • "||" Lb]]]"#,
        "without it, these 29 conflicts are gone",
        r#"`Lp -> "fn" La` ends in the looser `La`, so an operator after it can be inside it or outside; close it with a token, or move it to a new level above `La` and end it in that level, or write all the operators in one nonterminal, with precedence lines"#,
    ];
    assert_eq!(only(&levels(r#""fn" La"#)), expected);
}

#[test]
fn several_such_productions_are_one_error_too() {
    let spec = levels(r#"Lambda | "if" La "then" La; Lambda -> "fn" "x"* "." La"#);
    let both =
        r#"`Lp -> "if" La "then" La` and `Lambda -> "fn" "x"* "." La` make the grammar ambiguous"#;
    assert_faults(&rules(&spec), &[both]);
}

#[test]
fn a_production_may_begin_with_a_looser_level() {
    let lines = only(&levels(r#"La "!""#));
    assert!(lines[0].starts_with(r#"`Lp -> La "!"` makes the grammar ambiguous"#), "{lines:#?}");
    assert!(lines[lines.len() - 1].contains("begins with the looser `La`"), "{lines:#?}");
}

#[test]
fn two_levels_are_enough_to_blame_an_open_end() {
    let spec = r#"E -> E "+" T | T; T -> T "*" F | F; F -> "1" | "fn" E"#;
    assert_faults(&rules(spec), &[r#"`F -> "fn" E` makes"#]);
}

#[test]
fn another_cause_is_still_another_error() {
    let statements = r#"S -> La ";" | "if" S | "if" S "else" S;"#;
    let spec = statements.to_string() + &levels(r#""fn" La"#);
    assert_faults(&rules(&spec), &[r#"conflict on "else""#, r#"`Lp -> "fn" La` makes"#]);
}

#[test]
fn the_advice_for_an_open_end_works() {
    assert_faults(&rules(&levels(r#""fn" La "end""#)), &[]);
    assert_faults(&rules(&format!(r#"Top -> "fn" Top | La; {}"#, levels(r#""x""#))), &[]);
}

#[test]
fn the_help_names_every_token() {
    let spec = r#"
        token id = r"[a-z]+";
        Item -> Id Id "=" | "option" Id "=";
        Id -> id | "message" | "option""#;
    let lines = only(spec);
    let line = r#"right "option" id "message";"#;
    assert!(
        lines[lines.len() - 1].contains(&format!("Otherwise: declare `{line}` to shift")),
        "{lines:#?}"
    );
    assert_faults(&rules(&format!("{line} {spec}")), &[]);
}

#[test]
fn the_help_says_what_else_its_line_would_decide() {
    let spec = r#"
        Item -> Id Id "=" | "option" Id "=" | "message" Id "{";
        Id -> "x" | "message" | "option""#;
    let help = rules(spec).faults.pop().unwrap().help.unwrap();
    assert!(help.ends_with(r#"that line would also decide for `Id -> "message"`"#), "{help}");
}

#[test]
fn productions_that_meet_when_their_lists_are_empty_are_told_apart() {
    let spec = r#"
        S -> D*;
        D -> "int" V ** "," ";" | "int" F ** "," ";";
        V -> "x";
        F -> "x" "(" ")""#;
    let expected = [
        r#"reduce/reduce conflict on "int" and end of input: the parser cannot choose between `D -> "int" V ** "," ";"` and `D -> "int" F ** "," ";"`"#,
        "the grammar is ambiguous: `int ; • int ;` has two parses, which differ at the •",
        r#"reduce: [D+ -> [D+ -> [D -> "int" ";" •]] [D -> "int" ";"]], by `D -> "int" V ** "," ";"` with nothing for part 2, `V ** ","`"#,
        r#"reduce: [D+ -> [D+ -> [D -> "int" ";" •]] [D -> "int" ";"]], by `D -> "int" F ** "," ";"` with nothing for part 2, `F ** ","`"#,
        r#"they match the same symbols when `F ** ","` is empty, so require it: write `+` for `*` and `++` for `**`, or leave out a `?`; or, to always take one production, end it with `%prec HIGH` and the other with `%prec LOW`, and declare `left LOW; left HIGH;`"#,
    ];
    assert_eq!(only(spec), expected);
    assert_faults(&rules(&spec.replace("F **", "F ++")), &[]);
}

#[test]
fn two_ways_through_one_production_are_told_apart() {
    let lines = only(r#"S -> "(" ("a"? "a"? ";")? ")""#);
    assert!(lines[2].ends_with(r#"with nothing for part 2.1, `"a"?`"#), "{lines:#?}");
    assert!(lines[3].ends_with(r#"with nothing for part 2.2, `"a"?`"#), "{lines:#?}");
}

/// Lua's statements need no separator, so `f() (g)()` is one call or two.
pub const LUA: &str = r#"
    token name = r"[a-z]+";
    Block -> Stat*;
    Stat -> Var "=" Exp ";" | Call;
    Exp -> "nil" | Prefix;
    Prefix -> Var | Call | "(" Exp ")";
    Var -> name | Prefix "." name;
    Call -> Prefix Args | Prefix ":" name Args;
    Args -> "(" Exp ** "," ")" | "{" "}""#;

#[test]
fn an_ambiguity_is_not_called_too_little_lookahead() {
    let expected = [
        r#"reduce/reduce conflict on "(": the parser cannot choose between `Stat -> Call` and `Prefix -> Call`"#,
        "the grammar is ambiguous: `a ( ) • ( a ) ( )` has two parses, which differ at the •",
        r#"reduce: [Stat+ -> [Stat+ -> [Stat -> Call •]] [Stat -> [Call -> [Prefix -> "(" Exp ")"] Args]]]"#,
        r#"reduce: [Stat+ -> [Stat -> [Call -> [Prefix -> [Call -> [Prefix -> Call •] [Args -> "(" (Exp ++ ",") ")"]]] Args]]]"#,
        "remove one of the two parses, or parse both cases with one production and tell them apart in its equations; or, to always take one production, end it with `%prec HIGH` and the other with `%prec LOW`, and declare `left LOW; left HIGH;`",
    ];
    assert_eq!(only(LUA), expected);
}

#[test]
fn two_ambiguities_with_one_cure_each_stay_two_errors() {
    let compiled = rules(&LUA.replace(r#"Exp ";""#, "Exp"));
    assert_faults(
        &compiled,
        &["`Stat -> Call` and `Prefix -> Call`", "`Exp -> Prefix` or read on"],
    );
    for fault in compiled.faults {
        assert!(fault.notes[0].starts_with("the grammar is ambiguous"), "{fault:#?}");
    }
}

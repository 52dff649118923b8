//! The characters of a textbook that no Rust token has, each with its spelling in a spec.

const AS_IT_IS: &str = "an `.sdd` file takes it as it is";
const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉";

/// The message and the help for the character that starts `rest`, if it is one of them.
pub fn explain(before: &str, rest: &str) -> Option<(String, String)> {
    let found = rest.chars().next()?;
    let name = last_word(before);
    if matches!(found, '\'' | '′' | '’') && !name.is_empty() {
        let help = format!("give it a name of its own, such as `{name}Rest`; {AS_IT_IS}");
        return Some(("a name cannot have a prime".into(), help));
    }
    let digit = |c| SUBSCRIPTS.chars().position(|subscript| subscript == c);
    let digits: String = rest.chars().map_while(digit).map(|digit| digit.to_string()).collect();
    if !digits.is_empty() {
        let help = format!("write `{name}{digits}`; {AS_IT_IS}");
        return Some(("a subscript is written in plain digits".into(), help));
    }
    let (spelling, is_in_sdd) = match found {
        '→' | '⟶' => ("->", true),
        '⇒' | '⟹' => ("->", false),
        '←' => ("=", true),
        '≠' => ("!=", true),
        '≤' => ("<=", true),
        '≥' => (">=", true),
        '×' | '∗' => ("*", true),
        '÷' => ("/", true),
        '−' | '–' => ("-", true),
        '∣' => ("|", false),
        '∈' | '∊' => ("%empty", false),
        _ => return None,
    };
    let mut help = format!("write `{spelling}`");
    if !["->", "=", "|", "%empty"].contains(&spelling) {
        help.push_str(&format!(" in an equation, or `\"{found}\"` for a token"));
    }
    if is_in_sdd {
        help.push_str(&format!("; {AS_IT_IS}"));
    }
    Some((format!("a spec is Rust, which has no `{found}`"), help))
}

fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len()..]
}

#[cfg(test)]
mod tests {
    use crate::spec::rust::parse;

    #[test]
    fn a_textbook_character_gets_its_spelling() {
        for (rules, message, help) in [
            ("E -> T E'\n E' -> T", "cannot have a prime", "`ERest`; an `.sdd` file"),
            ("E -> T E′", "cannot have a prime", "`ERest`"),
            ("E -> E₁₂ T", "plain digits", "write `E12`; an `.sdd` file"),
            ("E → T", "has no `→`", "write `->`; an `.sdd` file"),
            ("E -> T { E.v ← 1; }", "has no `←`", "write `=`"),
            ("E -> T × T", "has no `×`", "`\"×\"` for a token"),
            ("E -> 'if' T", "no Rust token starts", "plain double quotes"),
        ] {
            let Err(faults) = parse(&format!("mod m {{ rules! {{ {rules} }} }}")) else {
                panic!("{rules} was read");
            };
            let [fault] = &faults[..] else { panic!("{faults:?}") };
            assert!(fault.message.contains(message), "{fault:?}");
            assert!(fault.help.as_ref().is_some_and(|own| own.contains(help)), "{fault:?}");
        }
    }
}

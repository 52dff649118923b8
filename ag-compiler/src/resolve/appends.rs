//! Recognises a `merge` function that appends its second argument to its first.
//!
//! On `L -> L1 A`, the fold starts by appending all of `L1` to the empty default, which would make
//! a list of n elements cost n² steps. For such a function that step can be a move.

use quote::ToTokens;
use syn::{Expr, FnArg, ItemFn, Pat};

/// The bodies that do so, without blanks, for the parameters `a` and `b`.
const BODIES: [&str; 11] = [
    "a.extend(b);a",
    "a.extend(b.into_iter());a",
    "a.extend_from_slice(&b);a",
    "a.append(&mutb);a",
    "a.push_str(&b);a",
    "a.push_str(b.as_str());a",
    "a+=&b;a",
    "a+=b.as_str();a",
    "a+&b",
    "a+b.as_str()",
    "a.into_iter().chain(b).collect()",
];

/// Whether `function`, a closure or the name of one of the module's `functions`, appends.
pub fn appends(function: &Expr, functions: &[ItemFn]) -> bool {
    let (parameters, body): (Vec<&Pat>, _) = match function {
        Expr::Closure(closure) => (closure.inputs.iter().collect(), closure.body.to_token_stream()),
        Expr::Path(path) => {
            let Some(item) = functions.iter().find(|item| path.path.is_ident(&item.sig.ident))
            else {
                return false;
            };
            let patterns = item.sig.inputs.iter().filter_map(|input| match input {
                FnArg::Typed(typed) => Some(&*typed.pat),
                FnArg::Receiver(_) => None,
            });
            (patterns.collect(), item.block.to_token_stream())
        }
        _ => return false,
    };
    let names: Vec<String> = parameters.into_iter().filter_map(name).collect();
    let spelt = spell(body, &names);
    names.len() == 2 && BODIES.contains(&spelt.trim_start_matches('{').trim_end_matches('}'))
}

fn name(pattern: &Pat) -> Option<String> {
    match pattern {
        Pat::Ident(binding) => Some(binding.ident.to_string()),
        Pat::Type(typed) => name(&typed.pat),
        _ => None,
    }
}

/// Code without blanks, and with its parameters called `a` and `b`.
fn spell(code: proc_macro2::TokenStream, parameters: &[String]) -> String {
    use proc_macro2::{Delimiter, TokenTree};

    let spell_token = |token: TokenTree| match token {
        TokenTree::Group(group) => {
            let inside = spell(group.stream(), parameters);
            match group.delimiter() {
                Delimiter::Parenthesis => format!("({inside})"),
                Delimiter::Bracket => format!("[{inside}]"),
                Delimiter::Brace => format!("{{{inside}}}"),
                Delimiter::None => inside,
            }
        }
        other => {
            let text = other.to_string();
            match parameters.iter().position(|parameter| *parameter == text) {
                Some(0) => "a".into(),
                Some(_) => "b".into(),
                // A constant with one of those names is not the parameter.
                None if text == "a" || text == "b" => "?".into(),
                None => text,
            }
        }
    };
    code.into_iter().map(spell_token).collect()
}

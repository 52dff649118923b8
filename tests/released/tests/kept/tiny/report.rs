//! A new pass, which reads the base's types and knows of no other extension.

/// Reports each declaration.
#[attrgram::grammar(extends(tiny_base::base), extensible)]
pub mod report {
    rules! {
        /// Each variable with its type, in source order.
        syn declared: Vec<(&'src str, Type)> on Program, S = vec![], merge |mut a, b| { a.extend(b); a };

        S -> "let" id "=" E ";" { S.declared = vec![(id.text, E.type)]; }
    }
}

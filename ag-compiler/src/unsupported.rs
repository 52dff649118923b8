//! Refuses the forms that the notation can read and the evaluator does not have.

use proc_macro2::{TokenStream, TokenTree};

use crate::fault::{Fault, Faults, Place};
use crate::model::{Flow, Role, Usage};
use crate::notation::escape::REMOTE;
use crate::notation::syntax::{Rules, Statement};
use crate::notation::{Options, ParserKind};
use crate::resolve::{Aspect, Mention, Resolved, Target};

fn refuse<'a>(faults: &'a mut Faults, place: impl Into<Place>, what: &str) -> &'a mut Fault {
    faults.error(place, format!("{what} is not available in this version"))
}

/// The forms that show in the text alone.
pub(crate) fn written(options: &Options, rules: &Rules, faults: &mut Faults) {
    for (name, place) in &options.stated {
        match name.as_str() {
            "parser" if options.parser == Some(ParserKind::None) => {
                refuse(faults, *place, "`parser = none`")
            }
            "limits" => refuse(faults, *place, "`limits(...)`"),
            "extends" => refuse(faults, *place, "`extends(...)`"),
            _ => continue,
        };
    }
    for attribute in &rules.attributes {
        let forms = [
            (attribute.lazy, "a `lazy` attribute"),
            (attribute.circular, "a `circular` attribute"),
            (attribute.flow == Flow::Collected, "a `collect` attribute"),
            (!attribute.parameters.is_empty(), "an attribute with parameters"),
        ];
        for (_, what) in forms.into_iter().filter(|(used, _)| *used) {
            refuse(faults, attribute.typed.name.span, what);
        }
    }
    for statement in rules.alternatives.iter().flat_map(|alternative| &alternative.body) {
        match statement {
            Statement::Child { name, .. } => _ = refuse(faults, name.span, "a computed `child`"),
            Statement::Equation { code, .. }
            | Statement::Local { code, .. }
            | Statement::Check { code, .. } => {
                arrows(code.tokens.clone(), faults);
            }
            Statement::StandIn(_) => {}
        }
    }
}

fn arrows(tokens: TokenStream, faults: &mut Faults) {
    let mut previous = None;
    for token in tokens {
        match &token {
            TokenTree::Group(group) => arrows(group.stream(), faults),
            TokenTree::Ident(name) if name.to_string().starts_with(REMOTE) => {
                let place = Place::from(previous.unwrap_or(name.span())).to(name.span());
                refuse(faults, place, "reaching an attribute through `->`");
            }
            _ => {}
        }
        previous = Some(token.span());
    }
}

/// Refuses copies, which show only once names are known. Then drops the code that has any refused
/// form, so that rustc does not complain of it again.
pub(crate) fn resolved(resolved: &mut Resolved, faults: &mut Faults) {
    let Resolved { grammar, bodies, .. } = resolved;
    for definition in bodies.iter().flat_map(|body| &body.definitions) {
        let is_child = matches!(definition.target, Target::Local(id) if matches!(grammar.attributes[id].role, Role::Child(_)));
        let equation = &mut grammar.equations[definition.equation];
        let mut refused = is_child || equation.is_remote();
        for read in equation.uses.iter().filter(|_| !is_child) {
            match definition.mentions[read.input] {
                Mention::Of(_, Aspect::Copy) => {
                    refuse(
                        faults,
                        read.place,
                        "copying an occurrence into a `build::` constructor",
                    );
                    refused = true;
                }
                Mention::Argument(_) => refused = true,
                _ => refused |= read.usage == Usage::Call,
            }
        }
        if refused {
            equation.code = TokenStream::new();
        }
    }
}

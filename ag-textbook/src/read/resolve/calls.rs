//! Tells the call of a helper from that of a built-in, and both from a term.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use attrgram_engine::Span;

use super::scope::Scope;
use crate::Fault;
use crate::definition::{Builtin, Expression, ExpressionKind, FunctionId};
use crate::read::builtins;
use crate::read::faults::shown;
use crate::read::names::Name;
use crate::read::rules::{Call, Node, NodeKind};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Callee {
    Helper(FunctionId, usize),
    Builtin(Builtin),
    Constructor,
}

impl Scope<'_> {
    pub fn call(&mut self, call: &Call, span: Span, compares: bool) -> Option<ExpressionKind> {
        let callee = self.callee(call);
        if let Some(fault) = self.misuse(call, callee, span) {
            self.faults.push(fault);
            return None;
        }
        let arguments = self.arguments(&call.arguments, compares);
        Some(match callee {
            Callee::Helper(function, _) => ExpressionKind::Call(function, arguments),
            Callee::Builtin(builtin) => {
                if !call.is_new {
                    self.tables.spellings.insert(span, call.name.clone());
                }
                ExpressionKind::Builtin(builtin, arguments)
            }
            Callee::Constructor => ExpressionKind::Term(call.name.clone(), arguments),
        })
    }

    fn callee(&self, call: &Call) -> Callee {
        if call.is_new {
            let builtin =
                builtins::named(&format!("new{}", call.name)).filter(|_| call.arguments.is_empty());
            builtin.map_or(Callee::Constructor, Callee::Builtin)
        } else if let Some(&(function, count)) = self.tables.functions.get(&call.name) {
            Callee::Helper(function, count)
        } else {
            let builtin = builtins::named(&call.name)
                .filter(|_| call.name != "new" || call.arguments.is_empty());
            builtin.map_or(Callee::Constructor, Callee::Builtin)
        }
    }

    fn misuse(&self, call: &Call, callee: Callee, span: Span) -> Option<Fault> {
        let name = shown(&call.name);
        let is_code = callee == Callee::Builtin(Builtin::Gen);
        let equals = call.arguments.iter().find_map(|argument| match argument.kind {
            NodeKind::Equals(sign, _) if is_code => Some(sign),
            _ => None,
        });
        if let Some(sign) = equals {
            let help = "the signs of an instruction go in quotes, as in `gen(E.addr '=' E1.addr '+' T.addr)`";
            return Some(
                Fault::error(
                    sign,
                    format!("this `=` would compare, and {name} would not write it"),
                )
                .help(help),
            );
        }
        if let Some(argument) =
            call.unseparated.filter(|_| !is_code && callee != Callee::Builtin(Builtin::Print))
        {
            let help = "only `gen` and `print` take arguments without commas; `||` joins texts";
            return Some(
                Fault::error(argument, "a comma or an operator is missing before this").help(help),
            );
        }
        let (counts, help) = match callee {
            Callee::Helper(_, count) => {
                (count..=count, "give it one for each of its parameters".into())
            }
            Callee::Builtin(builtin) => {
                let (counts, example) = builtins::signature(builtin);
                (
                    counts,
                    format!(
                        "it is built in, and used as in `{example}`; for a term of that name, write `new {}(...)`",
                        call.name
                    ),
                )
            }
            Callee::Constructor => {
                let (owner, _) = call.name.split_once('.')?;
                let fault =
                    Fault::error(span, format!("{name} is an attribute, so it cannot be called"));
                return (!self.candidates(owner).is_empty())
                    .then(|| fault.help("put an operator before the bracket"));
            }
        };
        let given = call.arguments.len();
        let message = || format!("{name} takes {}, but here it has {given}", arguments(&counts));
        (!counts.contains(&given)).then(|| Fault::error(span, message()).help(help))
    }

    /// In `mkleaf(id, id.entry)`, the first `id` is the word.
    fn arguments(&mut self, arguments: &[Node], compares: bool) -> Vec<Expression> {
        let mut read = HashSet::new();
        if arguments.iter().any(|argument| matches!(argument.kind, NodeKind::Name(_))) {
            for argument in arguments {
                argument.mentions(&mut |mention| {
                    read.extend([mention.occurrence.clone(), Name::new(&mention.occurrence).base]);
                });
            }
        }
        let argument = |argument: &Node| match &argument.kind {
            NodeKind::Name(name) if read.contains(name) && self.is_only_terminal(name) => {
                Expression { kind: ExpressionKind::Constant(name.clone()), span: argument.span }
            }
            _ => self.expression(argument, compares),
        };
        arguments.iter().map(argument).collect()
    }

    fn is_only_terminal(&self, name: &str) -> bool {
        !self.tables.variables.contains_key(name)
            && self.candidates(name).first().is_some_and(|&at| self.is_terminal(at))
    }
}

fn arguments(counts: &RangeInclusive<usize>) -> String {
    let (bound, count) = match (*counts.start(), *counts.end()) {
        (0, 0) => return "no arguments".into(),
        (least, usize::MAX) => ("at least ", least),
        (least, most) if least < most => ("at most ", most),
        (count, _) => ("", count),
    };
    format!("{bound}{count} argument{}", if count == 1 { "" } else { "s" })
}

//! Gives each production its rules, and the definition its helpers.

use std::collections::{HashMap, HashSet};

use attrgram_engine::Span;

use super::expressions::{bare_nonterminal, is_same};
use super::scope::{Scope, Tables, Use};
use crate::definition::{
    self, Builtin, Expression, ExpressionKind, FunctionId, Occurrence, Origin, Placement,
    Statement, Target,
};
use crate::read::builtins;
use crate::read::faults::{Faults, shown};
use crate::read::layout::Layout;
use crate::read::names::{Name, lexical};
use crate::read::print::Printer;
use crate::read::rules::{Function, Node, NodeKind, Parsed, Rule, RuleKind};
use crate::{Definition, Fault};

/// `words` has, for each production, the index of the word of each symbol on its right side.
pub fn add_rules(
    definition: &mut Definition,
    layout: &Layout,
    parsed: &Parsed,
    words: &[Vec<usize>],
    faults: &mut Faults,
) -> Vec<Use> {
    let nonterminals = definition.symbols.iter().filter(|symbol| !symbol.is_terminal());
    let mut tables = Tables {
        nonterminals: nonterminals.map(|symbol| symbol.name.clone()).collect(),
        ..Tables::default()
    };
    for name in
        parsed.blocks.iter().flat_map(|rules| targets(rules)).filter(|name| !name.contains('.'))
    {
        tables.variable(&name, definition);
    }
    add_functions(definition, &mut tables, &parsed.functions, faults);
    for (index, alternative) in layout.alternatives.iter().enumerate() {
        let occurrences = definition.productions[index].occurrences.clone();
        let mut scope = scope(definition, &mut tables, faults, &occurrences);
        scope.assigned = alternative
            .blocks
            .iter()
            .flat_map(|&(_, block)| targets(&parsed.blocks[block]))
            .collect();
        let first_use = scope.tables.uses.len();
        let mut statements = vec![];
        for &(before, block) in &alternative.blocks {
            let next = words[index].partition_point(|&word| word < before) + 1;
            let is_inside = layout.blocks[block].is_braced && next < occurrences.len();
            let placement = if is_inside { Placement::Before(next) } else { Placement::End };
            statements.extend(
                parsed.blocks[block]
                    .iter()
                    .map(|rule| (scope.statement(rule), placement, rule.span)),
            );
        }
        // The clean spelling has the subscripts that were guessed.
        let is_guessed = scope.tables.uses[first_use..].iter().any(|used| used.doubt.is_some());
        let names = scope.names_with_subscripts(is_guessed.then_some(&occurrences[0].name));
        let production = &mut definition.productions[index];
        production
            .occurrences
            .iter_mut()
            .zip(names)
            .for_each(|(occurrence, name)| occurrence.name = name);

        let printer = Printer::new(definition)
            .of(&definition.productions[index])
            .with_spellings(&tables.spellings);
        let rule = |(statement, placement, span)| {
            let text = printer.statement(&statement);
            definition::Rule { statement, placement, origin: Origin::Written, text, span }
        };
        definition.productions[index].rules = statements.into_iter().map(rule).collect();
    }
    tables.uses
}

fn scope<'a>(
    definition: &'a mut Definition,
    tables: &'a mut Tables,
    faults: &'a mut Faults,
    occurrences: &'a [Occurrence],
) -> Scope<'a> {
    let (parameters, assigned, told) = (HashMap::new(), HashSet::new(), HashSet::new());
    Scope {
        definition,
        tables,
        faults,
        occurrences,
        parameters,
        assigned,
        turns: None,
        doubt: None,
        told,
    }
}

/// The names of what some rules set: `t`, `id.type`.
fn targets(rules: &[Rule]) -> Vec<String> {
    let mut names = vec![];
    for rule in rules {
        rule.nodes(&mut |node, is_target| match &node.kind {
            NodeKind::Name(name) if is_target => names.push(name.clone()),
            NodeKind::Attribute(it) if is_target => {
                names.push(format!("{}.{}", it.occurrence, it.attribute))
            }
            _ => {}
        });
    }
    names
}

fn add_functions(
    definition: &mut Definition,
    tables: &mut Tables,
    functions: &[Function],
    faults: &mut Faults,
) {
    for (index, Function { name: (name, span), parameters, .. }) in functions.iter().enumerate() {
        if let Some((first, _)) =
            tables.functions.insert(name.clone(), (FunctionId(index), parameters.len()))
        {
            let fault = Fault::error(*span, format!("there is already a helper {}", shown(name)));
            faults.push(
                fault
                    .label(functions[first.0].name.1, "it is defined here")
                    .help("tell its cases apart with `if`"),
            );
        }
    }
    for function in functions {
        let mut scope = scope(definition, tables, faults, &[]);
        for (position, (name, span)) in function.parameters.iter().enumerate() {
            if scope.parameters.insert(name, position).is_some() {
                let fault =
                    Fault::error(*span, format!("there is already a parameter {}", shown(name)));
                scope.faults.push(fault.help("give each its own name"));
            }
        }
        let body = scope.expression(&function.body, true);
        let parameters = function.parameters.iter().map(|(name, _)| name.clone()).collect();
        definition.functions.push(definition::Function {
            name: function.name.0.clone(),
            parameters,
            body,
        });
    }
}

impl Scope<'_> {
    fn statement(&mut self, rule: &Rule) -> Statement {
        match &rule.kind {
            RuleKind::Assign { targets, value, compares } => {
                let in_turns =
                    if let [target] = &targets[..] { self.in_turns(target, value) } else { None };
                let targets = match in_turns {
                    Some(target) => vec![target],
                    None => targets.iter().filter_map(|target| self.target(target)).collect(),
                };
                let value = self.expression(value, *compares);
                self.turns = None;
                Statement::Assign(targets, value)
            }
            RuleKind::Action(node) => Statement::Action(self.action(node)),
            RuleKind::Predicate(condition) => {
                Statement::Predicate(self.expression(condition, true))
            }
            RuleKind::If(condition, then, otherwise) => {
                let condition = self.expression(condition, true);
                let then = then.iter().map(|rule| self.statement(rule)).collect();
                Statement::If(
                    condition,
                    then,
                    otherwise.iter().map(|rule| self.statement(rule)).collect(),
                )
            }
        }
    }

    /// The target of `E.val = E.val + T.val`, where the right side has an `E` for each read.
    fn in_turns(&mut self, target: &Node, value: &Node) -> Option<Target> {
        let NodeKind::Attribute(mention) = &target.kind else { return None };
        let candidates = self.candidates(&mention.occurrence);
        let [0, right @ ..] = &candidates[..] else { return None };
        let mut reads = 0;
        value.mentions(&mut |read| reads += usize::from(is_same(read, mention)));
        let is_repeated = !right.is_empty() && self.occurrences[0].name == mention.occurrence;
        if !is_repeated || (reads != 0 && reads != right.len()) {
            return None;
        }
        let slot = self.slot(0, &mention.attribute, target.span, true)?;
        if self.doubt.is_none() {
            self.doubt = Some(self.repeated(&mention.occurrence, target.span).into());
        }
        self.tables.uses.last_mut()?.doubt.clone_from(&self.doubt);
        self.turns = Some((mention.clone(), right.iter().copied().collect()));
        Some(Target::Slot(slot))
    }

    fn target(&mut self, node: &Node) -> Option<Target> {
        let name = match &node.kind {
            NodeKind::Attribute(mention) => {
                let at = self.occurrence(mention, node.span)?;
                if !self.is_terminal(at) {
                    return self.slot(at, &mention.attribute, node.span, true).map(Target::Slot);
                }
                // A terminal has no rules that could read it, so it serves only this production.
                let name = format!("{}.{}", mention.occurrence, mention.attribute);
                if lexical(&mention.attribute).is_some() {
                    let message =
                        format!("other productions will not see this value of {}", shown(&name));
                    let help = "to keep something for a name, use `addtype(id.entry, value)` and `lookup(id.entry)`";
                    self.faults.push(Fault::warning(node.span, message).help(help));
                }
                name
            }
            NodeKind::Name(name) => name.clone(),
            _ => return None,
        };
        if self.candidates(&Name::new(&name).whole()).iter().any(|&at| !self.is_terminal(at)) {
            self.faults.push(bare_nonterminal(&name, node.span));
        }
        Some(Target::Variable(self.tables.variable(&name, self.definition)))
    }

    fn action(&mut self, node: &Node) -> Expression {
        let span = node.span;
        match &node.kind {
            NodeKind::Call(_) => return self.expression(node, false),
            NodeKind::Name(name) if builtins::named(name) == Some(Builtin::Error) => {
                return Expression { kind: ExpressionKind::Builtin(Builtin::Error, vec![]), span };
            }
            _ => self.faults.push(idle(node, span)),
        }
        Expression { kind: ExpressionKind::List(vec![]), span }
    }
}

/// The fault of a value that stands where a rule should.
fn idle(node: &Node, span: Span) -> Fault {
    use definition::BinaryOperator::{
        And, Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual, Or,
    };
    let help = match &node.kind {
        NodeKind::Equals(_, sides) if matches!(sides[0].kind, NodeKind::Call(_)) => {
            "an attribute comes after its symbol: for `val(E) = 1`, write `E.val = 1`"
        }
        NodeKind::Equals(..) => {
            "only an attribute or a variable can stand before `=`; to check a condition, write `Predicate:` before it"
        }
        NodeKind::Binary(Equal, _) => {
            "write `=` to set an attribute, or `Predicate:` before a condition that must hold"
        }
        NodeKind::Binary(
            NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual | And | Or,
            _,
        ) => "write `Predicate:` before a condition that must hold",
        NodeKind::Name(_) => {
            "a rule is `X.a = value`, or an action such as `print(x)`; a brace that is a terminal goes in quotes, as in `'{'`"
        }
        _ => {
            "give it to an attribute, as in `X.a = value`, or print it; several things to print go in one `print(a, b)`"
        }
    };
    Fault::error(span, "this is a value, and not a rule").help(help)
}

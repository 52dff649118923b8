//! The grammar of rules.
//!
//! Wherever a part is optional, the parser also checks that the token which would start it is absent.
//! So a faulty part is never tried a second way, which would double the time at each level of nesting.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use attrgram_engine::Span;
use chumsky::input::InputRef;
use chumsky::prelude::*;
use chumsky::primitive::select_ref;

use super::complaints::{self, MAX_NESTING};
use super::operators::{self, Operator};
use super::syntax::{Call, Function, MAX_HEIGHT, Node, NodeKind, Rule, RuleKind};
use super::tokens::{Block, Placed, Token};
use crate::Fault;
use crate::definition::{BinaryOperator, UnaryOperator};
use crate::read::builtins;

type Extra = extra::Err<Cheap>;
type Part<'t, T> = Boxed<'t, 't, &'t [Placed], T, Extra>;

/// What the parts of the grammar share while they run.
#[derive(Default)]
struct Watch {
    depth: Cell<usize>,
    /// The first fault that is more than an unexpected token.
    fault: RefCell<Option<Fault>>,
}

pub struct Parsers<'t> {
    rules: Part<'t, Vec<Rule>>,
    function: Part<'t, Function>,
    watch: Rc<Watch>,
}

impl<'t> Parsers<'t> {
    pub fn new() -> Self {
        let watch = Rc::new(Watch::default());
        let expression = expression(&watch);
        Parsers { rules: rules(&expression, &watch), function: function(expression), watch }
    }

    pub fn rules(
        &self,
        text: &str,
        tokens: &'t [Placed],
        block: &Block,
    ) -> Result<Vec<Rule>, Box<Fault>> {
        let rules =
            self.run(&self.rules, tokens, |at| complaints::in_rules(text, tokens, at, block))?;
        match rules.iter().find(|rule| rule.height > MAX_HEIGHT) {
            Some(rule) => Err(complaints::too_high(rule.span).into()),
            None => Ok(rules),
        }
    }

    pub fn function(
        &self,
        text: &str,
        tokens: &'t [Placed],
        block: &Block,
    ) -> Result<Function, Box<Fault>> {
        let function = self
            .run(&self.function, tokens, |at| complaints::in_function(text, tokens, at, block))?;
        if function.body.height > MAX_HEIGHT {
            return Err(complaints::too_high(function.body.span).into());
        }
        Ok(function)
    }

    fn run<T>(
        &self,
        part: &Part<'t, T>,
        tokens: &'t [Placed],
        complain: impl Fn(usize) -> Fault,
    ) -> Result<T, Box<Fault>> {
        let result = part.parse(tokens).into_result();
        if let Some(fault) = self.watch.fault.take() {
            return Err(fault.into());
        }
        result.map_err(|errors| complain(errors[0].span().start).into())
    }
}

/// One token, of which `take` makes something.
fn token<'t, T: 't>(take: impl Fn(&Token, Span) -> Option<T> + 't) -> Part<'t, T> {
    select_ref(move |(token, span): &'t Placed, _| take(token, *span)).boxed()
}

fn sign<'t>(sign: &'static str) -> Part<'t, Span> {
    token(move |token, span| (*token == Token::Sign(sign)).then_some(span))
}

fn name<'t>() -> Part<'t, (String, Span)> {
    token(
        |token, span| if let Token::Name(name) = token { Some((name.clone(), span)) } else { None },
    )
}

/// Takes nothing, and fails if the next token is of this sort.
fn unless<'t>(is_next: fn(&Token) -> bool) -> Part<'t, ()> {
    token(move |token, _| (!is_next(token)).then_some(())).or(end()).rewind().boxed()
}

/// A recursive use of a part, which fails before the stack runs out.
fn nested<'t, T: 't>(
    part: impl Parser<'t, &'t [Placed], T, Extra> + 't,
    watch: &Rc<Watch>,
) -> Part<'t, T> {
    let watch = Rc::clone(watch);
    custom(move |input: &mut InputRef<'t, '_, &'t [Placed], Extra>| {
        if watch.depth.get() == MAX_NESTING {
            if let Some((_, span)) = input.peek_ref() {
                watch.fault.borrow_mut().get_or_insert_with(|| complaints::too_deep(*span));
            }
            let here = input.cursor();
            return Err(Cheap::new(input.span_since(&here)));
        }
        watch.depth.update(|depth| depth + 1);
        let result = input.parse(&part);
        watch.depth.update(|depth| depth - 1);
        result
    })
    .boxed()
}

fn expression<'t>(watch: &Rc<Watch>) -> Part<'t, Node> {
    recursive(|expression| {
        let inner = nested(expression, watch);
        let unary = token(|token, span| match token {
            Token::Sign("-") => Some(Operator::Unary(UnaryOperator::Negate, span)),
            Token::Sign("not") => Some(Operator::Unary(UnaryOperator::Not, span)),
            _ => None,
        });
        let conditional =
            group((sign("if"), inner.clone(), sign("then").or_not(), inner.clone(), sign("else")))
                .map(|(start, condition, _, then, _)| {
                    Operator::If(start, Box::new([condition, then]))
                });
        let binary = token(|token, span| match token {
            Token::Sign("=") => Some(Operator::Equals(span)),
            Token::Sign(sign) => Some(Operator::Binary(operators::binary(sign)?, span)),
            _ => None,
        });
        let choice = inner
            .clone()
            .delimited_by(sign("?"), sign(":"))
            .map(|then| Operator::Choice(Box::new(then)));
        let operand = unary.or(conditional).repeated().collect().then(atom(inner)).boxed();
        let rest = binary.or(choice).then(operand.clone()).repeated().collect();
        let watch = Rc::clone(watch);
        operand.then(rest).then_ignore(unless(Token::is_infix)).map(move |(first, rest)| {
            let (tree, chained) = operators::tree(first, rest);
            if let Some(span) = chained {
                watch.fault.borrow_mut().get_or_insert_with(|| complaints::chained(span));
            }
            tree
        })
    })
    .boxed()
}

fn atom<'t>(inner: Part<'t, Node>) -> Part<'t, Node> {
    let literal = token(|token, span| match token {
        Token::Number(digits) => Some(Node::new(NodeKind::Number(digits.clone()), span)),
        Token::Text(text) => Some(Node::new(NodeKind::Text(text.clone()), span)),
        Token::Attribute(mention) => Some(Node::new(NodeKind::Attribute(mention.clone()), span)),
        _ => None,
    });
    let bracketed = group((sign("("), inner.clone(), sign(")")))
        .map(|(open, value, close): (Span, Node, Span)| Node { span: open.to(close), ..value });
    let items = inner.clone().separated_by(sign(",")).collect();
    let list = group((sign("["), items, sign("]"))).map(|(open, items, close): (Span, _, Span)| {
        Node::new(NodeKind::List(items), open.to(close))
    });
    // The arguments of `gen` need no commas.
    let arguments = inner.then(sign(",").or_not()).repeated().collect::<Vec<_>>();
    let arguments = sign("(").ignore_then(arguments).then(sign(")")).map(Some);
    let no_arguments = unless(|token| *token == Token::Sign("(")).to(None);
    let named = group((sign("new").or_not(), name(), arguments.or(no_arguments)))
        .map(|(new, name, arguments)| named(new, name, arguments));
    choice((literal, bracketed.boxed(), list.boxed(), named.boxed())).boxed()
}

/// The arguments of a call, each with the comma after it, and the closing bracket.
type Arguments = (Vec<(Node, Option<Span>)>, Span);

fn named(new: Option<Span>, (name, span): (String, Span), arguments: Option<Arguments>) -> Node {
    if new.is_none() && arguments.is_none() {
        return Node::new(NodeKind::Name(name), span);
    }
    let (arguments, end) = arguments.unwrap_or((vec![], span));
    let unseparated =
        arguments.windows(2).find(|pair| pair[0].1.is_none()).map(|pair| pair[1].0.span);
    let arguments = arguments.into_iter().map(|(argument, _)| argument).collect();
    let call = Call { name, is_new: new.is_some(), arguments, unseparated };
    Node::new(NodeKind::Call(call), new.unwrap_or(span).to(end))
}

fn rules<'t>(expression: &Part<'t, Node>, watch: &Rc<Watch>) -> Part<'t, Vec<Rule>> {
    let list = |rule: Part<'t, (Vec<Rule>, Span)>| {
        let rules = rule.separated_by(sign(";")).collect::<Vec<_>>();
        rules.map(|groups| groups.into_iter().flat_map(|(rules, _)| rules).collect::<Vec<_>>())
    };
    // One rule, or a group of them.
    let rule = recursive(|rule| {
        let inner = nested(rule, watch);
        let braced = group((sign("{"), list(inner.clone()), sign("}")))
            .map(|(open, rules, close): (Span, _, Span)| (rules, open.to(close)));
        let single = conditional(expression, inner).or(simple(expression)).map(|rule| {
            let span = rule.span;
            (vec![rule], span)
        });
        braced.boxed().or(single)
    });
    list(rule.boxed()).boxed()
}

fn conditional<'t>(
    expression: &Part<'t, Node>,
    inner: Part<'t, (Vec<Rule>, Span)>,
) -> Part<'t, Rule> {
    let then = sign("then").or(sign(";")).or_not();
    let arm = group((sign("if"), expression.clone().then_ignore(then), inner.clone())).boxed();
    let last =
        sign("else").ignore_then(unless(|token| *token == Token::Sign("if"))).ignore_then(inner);
    let no_last = unless(|token| *token == Token::Sign("else")).to(None);
    let later = sign("else").ignore_then(arm.clone()).repeated().collect::<Vec<_>>();
    group((arm, later, last.map(Some).or(no_last)))
        .map(|(first, later, last)| {
            let end = last.as_ref().unwrap_or(&later.last().unwrap_or(&first).2).1;
            let rule =
                |otherwise, (start, condition, (then, _)): (Span, Node, (Vec<Rule>, Span))| {
                    Rule::new(RuleKind::If(condition, then, otherwise), start.to(end))
                };
            let last = last.map_or(vec![], |(rules, _)| rules);
            rule(later.into_iter().rfold(last, |otherwise, arm| vec![rule(otherwise, arm)]), first)
        })
        .boxed()
}

/// A rule that has no rule in it.
fn simple<'t>(expression: &Part<'t, Node>) -> Part<'t, Rule> {
    let target = token(|token, span| match token {
        Token::Name(name) => Some(Node::new(NodeKind::Name(name.clone()), span)),
        Token::Attribute(mention) => Some(Node::new(NodeKind::Attribute(mention.clone()), span)),
        _ => None,
    });
    let assign = |targets: Vec<Node>, value: Node, compares| {
        let span = targets[0].span.to(value.span);
        Rule::new(RuleKind::Assign { targets, value, compares }, span)
    };
    let assignment = ["=", ":=", "←"].map(|operator| {
        let targets = target.clone().then_ignore(sign(operator)).repeated().at_least(1).collect();
        targets
            .then(expression.clone())
            .map(move |(targets, value)| assign(targets, value, operator != "="))
    });
    let operator = token(|token, _| match token {
        Token::Sign(sign @ ("+=" | "-=" | "*=")) => operators::binary(&sign[..1]),
        _ => None,
    });
    let step =
        sign("++").map(|span| (BinaryOperator::Add, Node::new(NodeKind::Number("1".into()), span)));
    let update = target.then(operator.then(expression.clone()).or(step)).map(
        move |(target, (operator, value))| {
            let span = target.span.to(value.span);
            let value =
                Node::new(NodeKind::Binary(operator, Box::new([target.clone(), value])), span);
            assign(vec![target], value, false)
        },
    );
    let keyword = token(|token, span| token.is_predicate().then_some(span));
    let predicate =
        keyword.then_ignore(sign(":")).then(expression.clone()).map(|(start, condition)| {
            let span = start.to(condition.span);
            Rule::new(RuleKind::Predicate(condition), span)
        });
    let command = token(|token, span| match token {
        Token::Name(name) if builtins::is_command(name) => Some((name.clone(), span)),
        _ => None,
    });
    let command =
        command.then_ignore(unless(|token| *token == Token::Sign("("))).then(expression.clone());
    let command = command.map(|(name, value)| {
        let end = value.span;
        named(None, name, Some((vec![(value, None)], end)))
    });
    let alone = unless(|token| *token == Token::Sign("if")).ignore_then(expression.clone());
    let action = command.or(alone).map(|value| {
        let span = value.span;
        Rule::new(RuleKind::Action(value), span)
    });
    choice((choice(assignment).boxed(), update.boxed(), predicate.boxed(), action.boxed())).boxed()
}

fn function<'t>(expression: Part<'t, Node>) -> Part<'t, Function> {
    let parameters = name().separated_by(sign(",")).collect().delimited_by(sign("("), sign(")"));
    let equals = sign("=").or(sign(":=")).or(sign("←"));
    group((name(), parameters.then_ignore(equals), expression))
        .map(|(name, parameters, body)| Function { name, parameters, body })
        .boxed()
}

//! Runs a program by a `match` on each node's production.

use std::collections::HashMap;
use std::thread;

use attrgram::{Error, Span};

use super::spec::tiny::node::syntax::{Block, E, Function, Program, Stmt};
use super::spec::tiny::node::typed::Node;
use super::spec::tiny::{self, node};

/// How many blocks and expressions may be under way at once. Each takes some of Rust's stack.
const MAX_DEPTH: usize = 10_000;
/// Room for that many, even in a debug build.
const STACK_BYTES: usize = 128 << 20;

type Variables<'src> = HashMap<&'src str, i64>;

/// Runs a program, and hands over each number that it prints.
pub fn run(text: &str, print: &mut (dyn FnMut(i64) + Send)) -> Result<(), Error> {
    thread::scope(|scope| {
        let roomy = thread::Builder::new().stack_size(STACK_BYTES);
        let running = roomy.spawn_scoped(scope, || check_and_run(text, print));
        running.expect("a thread can start").join().expect("the interpreter does not panic")
    })
}

fn check_and_run(text: &str, print: &mut dyn FnMut(i64)) -> Result<(), Error> {
    let tree = tiny::parse(text)?;
    // `annotate` goes on after a failed check, and this does not.
    tiny::evaluate(&tree)?;
    let annotated = tiny::annotate(&tree)?;
    let Program::Program(functions, statements) = annotated.root().syntax();
    let mut machine = Machine { text, functions: HashMap::new(), depth: 0, print };
    for function in functions {
        let Function::Function(name, ..) = function.syntax();
        if machine.functions.insert(name.text(), function).is_some() {
            return Err(machine.error(name.span(), &format!("`{}` is defined twice", name.text())));
        }
    }
    machine.statements(statements, &mut Variables::new())?;
    Ok(())
}

struct Machine<'a, 'src> {
    text: &'src str,
    functions: HashMap<&'src str, Node<'a, 'src, node::Function>>,
    depth: usize,
    print: &'a mut dyn FnMut(i64),
}

impl<'a, 'src> Machine<'a, 'src> {
    /// Gives the value of a `return`, if one is reached.
    fn statements(
        &mut self,
        statements: Vec<Node<'a, 'src, node::Stmt>>,
        variables: &mut Variables<'src>,
    ) -> Result<Option<i64>, Error> {
        for statement in statements {
            let mut returned = None;
            match statement.syntax() {
                Stmt::Assign(name, value) => {
                    let value = self.value(value, variables)?;
                    variables.insert(name.text(), value);
                }
                Stmt::Print(value) => {
                    let value = self.value(value, variables)?;
                    (self.print)(value);
                }
                Stmt::Repeat(condition, body) => {
                    while returned.is_none() && self.value(condition, variables)? != 0 {
                        returned = self.block(body, variables)?;
                    }
                }
                Stmt::Branch(condition, then, otherwise) => {
                    let holds = self.value(condition, variables)? != 0;
                    if let Some(taken) = if holds { Some(then) } else { otherwise } {
                        returned = self.block(taken, variables)?;
                    }
                }
                Stmt::Leave(value) => returned = Some(self.value(value, variables)?),
            }
            if returned.is_some() {
                return Ok(returned);
            }
        }
        Ok(None)
    }

    fn block(
        &mut self,
        block: Node<'a, 'src, node::Block>,
        variables: &mut Variables<'src>,
    ) -> Result<Option<i64>, Error> {
        let Block::Block(statements) = block.syntax();
        self.deeper(block.span(), |machine| machine.statements(statements, variables))
    }

    fn value(
        &mut self,
        expression: Node<'a, 'src, node::E>,
        variables: &Variables<'src>,
    ) -> Result<i64, Error> {
        let span = expression.span();
        self.deeper(span, |machine| match expression.syntax() {
            E::Binary(left, operator, right) => {
                let left = machine.value(left, variables)?;
                let right = machine.value(right, variables)?;
                let problem = if right == 0 { "division by zero" } else { "overflow" };
                apply(operator.text(), left, right).ok_or_else(|| machine.error(span, problem))
            }
            E::Group(inner) => machine.value(inner, variables),
            E::Call(name, arguments) => machine.call(name, arguments, variables),
            E::Variable(name) => {
                let value = variables.get(name.text()).copied();
                value.ok_or_else(|| machine.error(span, &format!("`{}` has no value", name.text())))
            }
            E::Number(number) => Ok(*number.value()),
        })
    }

    /// A function sees only its parameters, and gives 0 unless it returns something.
    fn call(
        &mut self,
        name: Node<'a, 'src, node::id>,
        arguments: Vec<Node<'a, 'src, node::E>>,
        variables: &Variables<'src>,
    ) -> Result<i64, Error> {
        let Some(function) = self.functions.get(name.text()) else {
            return Err(self.error(name.span(), &format!("`{}` is not a function", name.text())));
        };
        let Function::Function(_, parameters, body) = function.syntax();
        if parameters.len() != arguments.len() {
            let message = format!("wrong number of arguments: expected {}", parameters.len());
            return Err(self.error(name.span(), &message));
        }
        let mut own = Variables::new();
        for (parameter, argument) in parameters.into_iter().zip(arguments) {
            own.insert(parameter.text(), self.value(argument, variables)?);
        }
        Ok(self.block(body, &mut own)?.unwrap_or(0))
    }

    /// All recursion passes through here, so no program can overflow the stack.
    fn deeper<T>(
        &mut self,
        span: Span,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.depth == MAX_DEPTH {
            return Err(self.error(span, "calls or expressions are nested too deeply"));
        }
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        result
    }

    fn error(&self, span: Span, message: &str) -> Error {
        Error::from_messages(self.text, [(span, message)])
    }
}

fn apply(operator: &str, left: i64, right: i64) -> Option<i64> {
    match operator {
        "<" => Some(i64::from(left < right)),
        "==" => Some(i64::from(left == right)),
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "/" => left.checked_div(right),
        _ => left.checked_rem(right),
    }
}

//! Evaluation alone, in one visit: an expression with `let`, under an inherited linked environment.
//!
//! The last table starts from text, and bounds what evaluating during the parse could gain.

use std::cell::OnceCell;
use std::rc::Rc;

use attrgram::grammar;
use fastrand::Rng;

use crate::harness;

const NODES: [usize; 2] = [100_001, 1_000_001];
const SEED: u64 = 1964;

#[derive(Clone, Default)]
pub struct Scope(Option<Rc<(u8, i64, Scope)>>);

impl Scope {
    fn with(&self, name: u8, value: i64) -> Scope {
        Scope(Some(Rc::new((name, value, self.clone()))))
    }

    fn get(&self, wanted: u8) -> i64 {
        let mut scope = self;
        loop {
            let (name, value, outer) = scope.0.as_deref().expect("every variable is bound");
            if *name == wanted {
                return *value;
            }
            scope = outer;
        }
    }
}

macro_rules! spec {
    ($name:ident $(, $($option:tt)*)?) => {
        #[grammar($($($option)*)?)]
        mod $name {
            use super::Scope;

            rules! {
                token num = r"[0-9]+" { lexval: i64 = text.parse()? }
                token id = r"[a-z]" { name: u8 = text.as_bytes()[0] }

                context scope: Scope on E = Scope::default();
                syn val: i64 on E;

                E -> "(" E1 "+" E2 ")"        { E.val = E1.val.wrapping_add(E2.val); }
                   | "(" E1 "-" E2 ")"        { E.val = E1.val.wrapping_sub(E2.val); }
                   | "let" id "=" E1 "in" E2  { E2.scope = E.scope.with(id.name, E1.val); E.val = E2.val; }
                   | num                      { E.val = num.lexval; }
                   | id                       { E.val = E.scope.get(id.name); }
            }
        }
    };
}

spec!(spec);
spec!(on_demand, evaluator = on_demand);

/// The same syntax with no environment, so that `run` needs no tree. It sums the numbers.
#[grammar]
mod bound {
    rules! {
        token num = r"[0-9]+" { lexval: i64 = text.parse()? }
        token id = r"[a-z]";

        syn sum: i64 on E = 0, merge |a, b| a + b;

        E -> "(" E1 "+" E2 ")"
           | "(" E1 "-" E2 ")"
           | "let" id "=" E1 "in" E2
           | num { E.sum = num.lexval; }
           | id
    }
}

pub fn run() {
    for nodes in NODES {
        let mut generator = Generator::default();
        let (root, value) = generator.expression(&mut Rng::with_seed(SEED), nodes);
        let Generator { text, arena, numbers, .. } = generator;
        let tree = spec::parse(&text).unwrap();
        harness::compare_jobs(
            &text,
            &value,
            &[
                ("hand-written recursion", &|| arena.value(root, &Scope::default())),
                ("attrgram, `evaluate`", &|| spec::evaluate(&tree).unwrap().val),
                ("attrgram, `annotate`", &|| spec::annotate(&tree).unwrap().output().val),
            ],
        );
        let (tree, parents) = (on_demand::parse(&text).unwrap(), arena.parents());
        harness::compare_jobs(
            &text,
            &value,
            &[
                ("hand-written, `OnceCell`", &|| Memoised::new(&arena, &parents).value(root)),
                ("on demand, `evaluate`", &|| on_demand::evaluate(&tree).unwrap().val),
            ],
        );
        harness::compare_jobs(
            &text,
            &true,
            &[
                ("no environment, `run`", &|| bound::run(&text).unwrap().sum == numbers),
                ("no environment, `parse` then `evaluate`", &|| {
                    bound::evaluate(&bound::parse(&text).unwrap()).unwrap().sum == numbers
                }),
                ("scopes, `run`", &|| spec::run(&text).unwrap().val == value),
            ],
        );
    }
}

#[derive(Default)]
struct Generator {
    text: String,
    arena: Arena,
    bindings: Vec<(u8, i64)>,
    /// The sum of all numbers written.
    numbers: i64,
}

impl Generator {
    /// Writes an odd number of nodes, and gives their root and value.
    fn expression(&mut self, rng: &mut Rng, nodes: usize) -> (u32, i64) {
        let (node, value) = if nodes == 1 { self.leaf(rng) } else { self.pair(rng, nodes) };
        self.arena.0.push(node);
        (self.arena.0.len() as u32 - 1, value)
    }

    fn leaf(&mut self, rng: &mut Rng) -> (Node, i64) {
        if self.bindings.is_empty() || rng.bool() {
            let value = rng.i64(0..10_000);
            self.text += &value.to_string();
            self.numbers += value;
            return (Node::Number(value), value);
        }
        let (name, _) = self.bindings[rng.usize(..self.bindings.len())];
        self.text.push(char::from(name));
        let &(_, value) = self.bindings.iter().rfind(|binding| binding.0 == name).unwrap();
        (Node::Variable(name), value)
    }

    fn pair(&mut self, rng: &mut Rng, nodes: usize) -> (Node, i64) {
        let share = rng.usize(..nodes / 2) * 2 + 1;
        let rest = nodes - 1 - share;
        // A leaf is about 26 deep, so this puts it in the body of about five.
        if rng.u8(..5) < 2 {
            let name = rng.u8(b'a'..=b'z');
            self.text += &format!("let {} = ", char::from(name));
            let (bound, value) = self.expression(rng, share);
            self.text += " in ";
            self.bindings.push((name, value));
            let (body, value) = self.expression(rng, rest);
            self.bindings.pop();
            return (Node::Let(name, bound, body), value);
        }
        let adds = rng.bool();
        self.text.push('(');
        let (left, a) = self.expression(rng, share);
        self.text += if adds { " + " } else { " - " };
        let (right, b) = self.expression(rng, rest);
        self.text.push(')');
        match adds {
            true => (Node::Add(left, right), a.wrapping_add(b)),
            false => (Node::Subtract(left, right), a.wrapping_sub(b)),
        }
    }
}

enum Node {
    Number(i64),
    Variable(u8),
    Add(u32, u32),
    Subtract(u32, u32),
    Let(u8, u32, u32),
}

/// The baseline. Its numbers are converted already, and it stores nothing.
#[derive(Default)]
struct Arena(Vec<Node>);

impl Arena {
    fn parents(&self) -> Vec<Option<u32>> {
        let mut parents = vec![None; self.0.len()];
        for (parent, node) in (0..).zip(&self.0) {
            if let Node::Add(a, b) | Node::Subtract(a, b) | Node::Let(_, a, b) = *node {
                parents[a as usize] = Some(parent);
                parents[b as usize] = Some(parent);
            }
        }
        parents
    }

    fn value(&self, node: u32, scope: &Scope) -> i64 {
        match self.0[node as usize] {
            Node::Number(value) => value,
            Node::Variable(name) => scope.get(name),
            Node::Add(a, b) => self.value(a, scope).wrapping_add(self.value(b, scope)),
            Node::Subtract(a, b) => self.value(a, scope).wrapping_sub(self.value(b, scope)),
            Node::Let(name, a, b) => self.value(b, &scope.with(name, self.value(a, scope))),
        }
    }
}

/// The baseline for evaluation on demand. It remembers every attribute that it needs, and guards
/// against neither cycles nor deep trees.
struct Memoised<'a> {
    nodes: &'a [Node],
    parents: &'a [Option<u32>],
    cells: Vec<Cells>,
}

#[derive(Clone, Default)]
struct Cells {
    scope: OnceCell<Scope>,
    value: OnceCell<i64>,
}

impl<'a> Memoised<'a> {
    fn new(Arena(nodes): &'a Arena, parents: &'a [Option<u32>]) -> Self {
        Memoised { nodes, parents, cells: vec![Cells::default(); nodes.len()] }
    }

    fn scope(&self, node: u32) -> &Scope {
        self.cells[node as usize].scope.get_or_init(|| {
            let Some(parent) = self.parents[node as usize] else { return Scope::default() };
            match self.nodes[parent as usize] {
                Node::Let(name, a, b) if b == node => self.scope(parent).with(name, self.value(a)),
                _ => self.scope(parent).clone(),
            }
        })
    }

    fn value(&self, node: u32) -> i64 {
        *self.cells[node as usize].value.get_or_init(|| match self.nodes[node as usize] {
            Node::Number(value) => value,
            Node::Variable(name) => self.scope(node).get(name),
            Node::Add(a, b) => self.value(a).wrapping_add(self.value(b)),
            Node::Subtract(a, b) => self.value(a).wrapping_sub(self.value(b)),
            Node::Let(_, _, body) => self.value(body),
        })
    }
}

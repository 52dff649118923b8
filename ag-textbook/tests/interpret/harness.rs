//! Reads a definition, builds a tree from a left parse, and evaluates it.

use std::iter;

use attrgram_engine::Span;
use attrgram_textbook::definition::{AttributeId, ProductionId};
use attrgram_textbook::interpret::{Evaluation, Options, Value, evaluate};
use attrgram_textbook::read::read;
use attrgram_textbook::{Child, Definition, Derivation};

pub struct Run {
    pub definition: Definition,
    pub tree: Derivation,
    pub evaluation: Evaluation,
}

pub fn definition(source: &str) -> Definition {
    let (definition, faults) = read(source);
    definition.unwrap_or_else(|| panic!("{source}\n{faults:#?}"))
}

/// The tree whose productions are these, in preorder, and its text. A terminal is spelt as its name.
pub fn derive(
    definition: &Definition,
    left_parse: impl IntoIterator<Item = usize>,
) -> (Derivation, String) {
    let mut left_parse = left_parse.into_iter().map(ProductionId);
    let mut tree = Derivation::default();
    let mut text = String::new();
    let mut children = Vec::new();
    // The unfinished nodes: each one's production, first child and first byte.
    let mut open = vec![(left_parse.next().unwrap(), 0, 0)];
    while let Some(&(production, first_child, start)) = open.last() {
        let next = definition[production].occurrences.get(children.len() - first_child + 1);
        match next.map(|occurrence| &definition[occurrence.symbol]) {
            Some(symbol) if symbol.is_terminal() => {
                let span = Span::new(text.len(), text.len() + symbol.name.len());
                children.push(Child::Token(span));
                text.push_str(&symbol.name);
            }
            Some(_) => open.push((left_parse.next().unwrap(), children.len(), text.len())),
            None => {
                let node =
                    tree.push(production, Span::new(start, text.len()), &children[first_child..]);
                children.truncate(first_child);
                children.push(Child::Node(node));
                open.pop();
            }
        }
    }
    (tree, text)
}

/// Evaluates with a trace.
pub fn run(source: &str, left_parse: &[usize]) -> Run {
    let options = Options { trace: true, ..Options::default() };
    run_with(definition(source), left_parse.iter().copied(), options)
}

pub fn run_with(
    definition: Definition,
    left_parse: impl IntoIterator<Item = usize>,
    options: Options,
) -> Run {
    let (tree, text) = derive(&definition, left_parse);
    let evaluation = evaluate(&definition, &tree, &text, options);
    Run { definition, tree, evaluation }
}

/// For a start production, one that nests, and one that ends the nesting, in that order.
pub fn run_nested(source: &str, depth: usize) -> Run {
    let left_parse = iter::once(0).chain(iter::repeat_n(1, depth)).chain([2]);
    run_with(definition(source), left_parse, Options::default())
}

/// Runs these rules at the only node of a tree.
pub fn run_rules(helpers: &str, rules: &str) -> Run {
    run(&format!("{helpers}\nS -> token {{ {rules} }}"), &[0])
}

pub fn attribute(definition: &Definition, symbol: &str, name: &str) -> AttributeId {
    let mut attributes = definition.attributes.iter();
    let index = attributes.position(|it| it.name == name && definition[it.symbol].name == symbol);
    AttributeId(index.unwrap())
}

impl Run {
    /// An attribute of the root, after an evaluation without errors.
    #[track_caller]
    pub fn root(&self, name: &str) -> &Value {
        assert_eq!(self.evaluation.errors, []);
        let start = &self.definition[self.definition.start].name;
        let attribute = attribute(&self.definition, start, name);
        self.evaluation.attribute(self.tree.root(), attribute).unwrap()
    }

    /// What an evaluation without errors printed.
    #[track_caller]
    pub fn printed(&self) -> &str {
        assert_eq!(self.evaluation.errors, []);
        &self.evaluation.printed
    }

    /// Checks that there is one error, and that its message or its help has these words.
    #[track_caller]
    pub fn fails_with(&self, words: &str) {
        let [error] = &self.evaluation.errors[..] else { panic!("{:#?}", self.evaluation.errors) };
        let said = format!("{}\n{}", error.message, error.help.as_deref().unwrap_or_default());
        println!("{said}");
        assert!(said.contains(words), "{said}");
    }
}

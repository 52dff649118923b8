//! What a statement for an editor gives.

use crate::Ref;

/// The value of one statement at one node. Each constructor is named after its statement.
#[derive(Debug, PartialEq, Eq)]
pub enum Fact {
    /// The kind of what is declared.
    Kind(String),
    /// The records that are referred to.
    Targets(Vec<u32>),
    /// What to show.
    Text(String),
    /// What to offer.
    Names(Vec<String>),
}

impl Fact {
    pub fn declares(kind: impl Word) -> Fact {
        Fact::Kind(kind.word())
    }

    pub fn refers(targets: impl Targets) -> Fact {
        let mut nodes = Vec::new();
        targets.add_to(&mut nodes);
        Fact::Targets(nodes)
    }

    pub fn hover(text: String) -> Fact {
        Fact::Text(text)
    }

    pub fn complete(names: impl Names) -> Fact {
        Fact::Names(names.names())
    }
}

#[diagnostic::on_unimplemented(
    message = "the kind of a declaration cannot be a `{Self}`",
    label = "expected a `&str`, such as \"class\""
)]
pub trait Word {
    fn word(self) -> String;
}

#[diagnostic::do_not_recommend]
impl<T: AsRef<str>> Word for T {
    fn word(self) -> String {
        self.as_ref().into()
    }
}

#[diagnostic::on_unimplemented(
    message = "a name cannot refer to a `{Self}`",
    label = "expected a node, or something that iterates over nodes"
)]
pub trait Targets {
    fn add_to(self, nodes: &mut Vec<u32>);
}

impl<M> Targets for Ref<M> {
    fn add_to(self, nodes: &mut Vec<u32>) {
        nodes.push(self.__id());
    }
}

impl<M> Targets for &Ref<M> {
    fn add_to(self, nodes: &mut Vec<u32>) {
        nodes.push(self.__id());
    }
}

#[diagnostic::do_not_recommend]
impl<I: IntoIterator<Item: Targets>> Targets for I {
    fn add_to(self, nodes: &mut Vec<u32>) {
        self.into_iter().for_each(|targets| targets.add_to(nodes));
    }
}

#[diagnostic::on_unimplemented(
    message = "a name cannot be completed with a `{Self}`",
    label = "expected something that iterates over `&str` or `String`"
)]
pub trait Names {
    fn names(self) -> Vec<String>;
}

#[diagnostic::do_not_recommend]
impl<I: IntoIterator<Item: AsRef<str>>> Names for I {
    fn names(self) -> Vec<String> {
        self.into_iter().map(Word::word).collect()
    }
}

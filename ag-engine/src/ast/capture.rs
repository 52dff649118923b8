//! Finds the `Ast` behind a value whose type is erased.
//!
//! A view has each value only as a `Display`, which takes no context, so the context is kept in the
//! thread. While it is set, an `Ast` prints as one sign and hands itself over. That costs the same
//! for a tree of any size, and sees through whatever passes printing on, such as an `Rc`.

use std::cell::RefCell;
use std::fmt::{self, Display, Write};

use super::Ast;

/// Unicode's object replacement character.
const SIGN: char = '\u{fffc}';

thread_local! {
    static CAPTURED: RefCell<Option<Vec<Ast>>> = const { RefCell::new(None) };
}

/// If a tree is being looked for, prints as the one that `tree` makes. Otherwise does nothing.
pub fn offer(tree: impl FnOnce() -> Ast, f: &mut fmt::Formatter<'_>) -> Option<fmt::Result> {
    // A destructor may print a tree after the thread's own values are gone.
    let mut captured = CAPTURED.try_with(RefCell::take).ok()??;
    captured.push(tree());
    CAPTURED.set(Some(captured));
    Some(f.write_char(SIGN))
}

/// The tree that a value is. Trees in a list, or one to a line, get the root `[ ]`, and a `Some` is
/// what it holds.
pub(crate) fn tree_of(value: &dyn Display) -> Option<Ast> {
    let _stop = Stop;
    CAPTURED.set(Some(Vec::new()));
    let mut skeleton = Skeleton(String::new());
    write!(skeleton, "{value}").ok()?;
    let mut trees = CAPTURED.take().filter(|trees| !trees.is_empty())?;
    let signs = vec![SIGN.to_string(); trees.len()];
    let text = skeleton.0.trim();
    let is_alone = text == signs[0] || text == format!("Some({SIGN})");
    if is_alone && trees.len() == 1 {
        return trees.pop();
    }
    let is_list = text == format!("[{}]", signs.join(", ")) || text.lines().eq(&signs);
    is_list.then(|| Ast::node("[ ]", trees))
}

/// What a value prints around its trees. It fails at any other text, which may have no end.
struct Skeleton(String);

impl Write for Skeleton {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if !text.chars().all(|c| c == SIGN || "Some()[], \n".contains(c)) {
            return Err(fmt::Error);
        }
        self.0.write_str(text)
    }
}

/// Ends the search, also if a user's formatting panics.
struct Stop;

impl Drop for Stop {
    fn drop(&mut self) {
        CAPTURED.set(None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trees_and_their_plain_containers_are_found() {
        let x = Ast::leaf("id", "x");
        let list = [x.clone(), x.clone()];
        assert_eq!(tree_of(&x), Some(x.clone()));
        assert_eq!(tree_of(&format_args!("{:?}", Some(&x))), Some(x.clone()));
        assert_eq!(tree_of(&format_args!("{x}\n{x}\n")), Some(Ast::node("[ ]", list.clone())));
        assert_eq!(tree_of(&format_args!("{list:?}")), Some(Ast::node("[ ]", list)));
        assert_eq!(tree_of(&format_args!("not {x}")), None);
        assert_eq!(tree_of(&format_args!("{x}, {x}")), None);
        assert_eq!(tree_of(&SIGN), None);
        assert_eq!(x.to_string(), "id:x");
    }
}

//! A ready-made abstract syntax tree. Nothing here recurses, so depth is no limit.

use std::collections::HashSet;
use std::fmt::{self, Display, Write};
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::{mem, slice};

use crate::escape::OneLine;
use crate::outline::Outline;

pub(crate) mod capture;
#[cfg(test)]
mod tests;

/// Comparing a subtree up to this size again is cheaper than remembering that it was compared.
const SMALL_SUBTREE: usize = 64;

/// An immutable tree of labelled nodes, for grammars that need no tree type of their own.
///
/// Cloning and hashing take constant time. A tree of any depth prints, compares and drops without
/// overflowing the stack. `{}` prints it as an S-expression, and `{:#}` draws it.
///
/// ```
/// use attrgram::Ast;
///
/// let sum = Ast::node("+", [Ast::leaf("id", "A"), Ast::leaf("num", 1)]);
/// assert_eq!(sum.to_string(), "(+ id:A num:1)");
/// assert_eq!(format!("{sum:#}"), "+\n├── id:A\n└── num:1");
/// assert_eq!(sum.children()[0].text(), Some("A"));
/// ```
#[derive(Clone)]
pub struct Ast(Arc<Node>);

struct Node {
    /// The label and then a leaf's text, in one allocation.
    words: String,
    /// Where a leaf's text starts in `words`.
    text_start: Option<usize>,
    children: Vec<Ast>,
    size: usize,
    /// A hash of the whole subtree.
    digest: u64,
}

impl Ast {
    /// An inner node. It may have no children.
    pub fn node(label: impl Display, children: impl IntoIterator<Item = Ast>) -> Ast {
        Ast::new(label.to_string(), None, children.into_iter().collect())
    }

    /// A leaf, which prints as `kind:text`.
    pub fn leaf(kind: impl Display, text: impl Display) -> Ast {
        let mut words = kind.to_string();
        let text_start = words.len();
        write!(words, "{text}").expect("writing to a string cannot fail");
        Ast::new(words, Some(text_start), Vec::new())
    }

    fn new(words: String, text_start: Option<usize>, children: Vec<Ast>) -> Ast {
        let size = children.iter().map(Ast::size).fold(1, usize::saturating_add);
        let parts = words.bytes().map(u64::from).chain(children.iter().map(|child| child.0.digest));
        let digest = parts.fold(1, mix);
        Ast(Arc::new(Node { words, text_start, children, size, digest }))
    }

    /// A node's label, or a leaf's kind.
    pub fn label(&self) -> &str {
        let Node { words, text_start, .. } = &*self.0;
        &words[..text_start.unwrap_or(words.len())]
    }

    /// A leaf's text; `None` for a node.
    pub fn text(&self) -> Option<&str> {
        self.0.text_start.map(|start| &self.0.words[start..])
    }

    /// The children, from left to right.
    pub fn children(&self) -> &[Ast] {
        &self.0.children
    }

    /// The number of nodes and leaves, in constant time.
    ///
    /// A subtree counts each time it occurs, and the total stops at `usize::MAX`.
    pub fn size(&self) -> usize {
        self.0.size
    }

    /// The same for clones of one tree, and for no other that is alive.
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    pub(crate) fn write_head(&self, out: &mut dyn Write) -> fmt::Result {
        out.write_str(self.label())?;
        self.text().map_or(Ok(()), |text| write!(out, ":{text}"))
    }

    fn write_expression(&self, out: &mut dyn Write) -> fmt::Result {
        let mut open: Vec<slice::Iter<'_, Ast>> = Vec::new();
        let mut next = Some(self);
        loop {
            if let Some(ast) = next {
                if !open.is_empty() {
                    out.write_char(' ')?;
                }
                if ast.text().is_none() {
                    out.write_char('(')?;
                    open.push(ast.children().iter());
                }
                ast.write_head(out)?;
            } else {
                out.write_char(')')?;
                open.pop();
            }
            let Some(siblings) = open.last_mut() else { return Ok(()) };
            next = siblings.next();
        }
    }

    fn draw(&self, out: &mut dyn Write) -> fmt::Result {
        let mut outline = Outline::new(false);
        self.write_head(&mut OneLine(&mut *out))?;
        let mut open = vec![self.children().iter()];
        while let Some(siblings) = open.last_mut() {
            let Some(ast) = siblings.next() else {
                open.pop();
                continue;
            };
            let is_last = siblings.len() == 0;
            out.write_char('\n')?;
            outline.prefix(out, open.len(), is_last)?;
            ast.write_head(&mut OneLine(&mut *out))?;
            open.push(ast.children().iter());
        }
        Ok(())
    }
}

/// One step of a quick multiplicative hash. Equality never trusts a match of digests.
fn mix(digest: u64, part: u64) -> u64 {
    (digest.rotate_left(23) ^ part).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Display for Ast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(offered) = capture::offer(|| self.clone(), f) {
            return offered;
        }
        if f.alternate() { self.draw(f) } else { self.write_expression(f) }
    }
}

impl fmt::Debug for Ast {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl PartialEq for Ast {
    fn eq(&self, other: &Ast) -> bool {
        // Trees that reuse their subtrees would take exponential time without this.
        let mut seen = HashSet::new();
        let mut pending = vec![(self, other)];
        while let Some((Ast(a), Ast(b))) = pending.pop() {
            if Arc::ptr_eq(a, b) {
                continue;
            }
            let may_recur =
                a.size > SMALL_SUBTREE && Arc::strong_count(a).max(Arc::strong_count(b)) > 1;
            if may_recur && !seen.insert((Arc::as_ptr(a), Arc::as_ptr(b))) {
                continue;
            }
            if a.digest != b.digest
                || a.text_start != b.text_start
                || a.children.len() != b.children.len()
                || a.words != b.words
            {
                return false;
            }
            pending.extend(a.children.iter().zip(&b.children));
        }
        true
    }
}

impl Eq for Ast {}

impl Hash for Ast {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.digest);
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        // Each descendant is emptied before it is dropped, so its own drop has nothing to do.
        let mut orphans = mem::take(&mut self.children);
        while let Some(Ast(child)) = orphans.pop() {
            if let Some(mut node) = Arc::into_inner(child) {
                orphans.append(&mut node.children);
            }
        }
    }
}

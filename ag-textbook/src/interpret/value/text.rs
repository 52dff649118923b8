//! Strings and lines of code, as ropes: joining takes constant time.
//!
//! A line of code has no line end of its own. Its edges say that it wants one, and joining puts it in:
//!
//! ```text
//! 'a' || 'b'               ab
//! gen('a') || gen('b')     a⏎b
//! '' || gen('b')           b
//! ```

use std::sync::Arc;
use std::{iter, mem};

/// A join up to this many bytes is copied, which is cheaper than keeping its parts.
const SHORT: usize = 64;

/// The first bytes of any rope, up to this many, are near its root.
///
/// A view shows the start of the value at every node. `L.code = L1.code || S.code` would bury that
/// start one level deeper each time, so once the left part is this long, it stays at the top.
pub const HEAD: usize = 1024;

/// An immutable string.
#[derive(Clone)]
pub struct Text {
    rope: Arc<Rope>,
    start: Edge,
    end: Edge,
    is_constant: bool,
}

/// What one end of a text is like.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Edge {
    Visible,
    Blank,
    LineEnd,
    /// The boundary of a line of code.
    Code,
}

struct Rope {
    form: Form,
    bytes: usize,
    characters: usize,
}

enum Form {
    Flat(String),
    /// Two ropes that are not empty, and what stands between them.
    Pair(Arc<Rope>, &'static str, Arc<Rope>),
}

impl Text {
    pub fn new(text: impl Into<String>) -> Text {
        let text = text.into();
        let start = Edge::of(text.chars().next());
        let end = Edge::of(text.chars().next_back());
        Text { rope: Rope::flat(text), start, end, is_constant: false }
    }

    /// A name that stands for itself. Only messages tell it from a string.
    pub fn constant(name: &str) -> Text {
        Text { is_constant: true, ..Text::new(name) }
    }

    pub fn is_constant(&self) -> bool {
        self.is_constant
    }

    /// The same text as a line of code.
    pub fn into_line(self) -> Text {
        let bound = |edge| if edge == Edge::LineEnd { edge } else { Edge::Code };
        Text { start: bound(self.start), end: bound(self.end), is_constant: false, ..self }
    }

    /// Whether it starts or ends with a line of code.
    pub fn is_code(&self) -> bool {
        self.start == Edge::Code || self.end == Edge::Code
    }

    pub fn bytes(&self) -> usize {
        self.rope.bytes
    }

    pub fn characters(&self) -> usize {
        self.rope.characters
    }

    /// Whether both are the very same rope.
    pub fn is_same(&self, other: &Text) -> bool {
        Arc::ptr_eq(&self.rope, &other.rope)
    }

    /// `self || next`
    pub fn join(&self, next: &Text) -> Text {
        self.join_with("", next)
    }

    /// Joins with a blank, unless there is white space between them already.
    pub fn join_words(&self, next: &Text) -> Text {
        self.join_with(" ", next)
    }

    fn join_with(&self, gap: &'static str, next: &Text) -> Text {
        if self.bytes() == 0 {
            return next.clone();
        }
        if next.bytes() == 0 {
            return self.clone();
        }
        let between = match (self.end, next.start) {
            (Edge::LineEnd, _) | (_, Edge::LineEnd) => "",
            (Edge::Code, _) | (_, Edge::Code) => "\n",
            (Edge::Blank, _) | (_, Edge::Blank) => "",
            (Edge::Visible, Edge::Visible) => gap,
        };
        let rope = match &self.rope.form {
            Form::Pair(head, after_head, rest) if head.bytes >= HEAD => {
                Rope::pair(head, after_head, &Rope::pair(rest, between, &next.rope))
            }
            _ => Rope::pair(&self.rope, between, &next.rope),
        };
        Text { rope, start: self.start, end: next.end, is_constant: false }
    }

    /// Its parts, from left to right.
    pub fn pieces(&self) -> impl Iterator<Item = &str> {
        self.rope.pieces()
    }

    /// Whether it is this word, in any letter case.
    pub fn is_word(&self, word: &str) -> bool {
        matches!(&self.rope.form, Form::Flat(text) if text.eq_ignore_ascii_case(word))
    }
}

impl Edge {
    fn of(character: Option<char>) -> Edge {
        match character {
            Some('\n') => Edge::LineEnd,
            Some(' ' | '\t') => Edge::Blank,
            _ => Edge::Visible,
        }
    }
}

impl Rope {
    fn flat(text: String) -> Arc<Rope> {
        Arc::new(Rope {
            bytes: text.len(),
            characters: text.chars().count(),
            form: Form::Flat(text),
        })
    }

    fn pair(left: &Arc<Rope>, between: &'static str, right: &Arc<Rope>) -> Arc<Rope> {
        let bytes = left.bytes + between.len() + right.bytes;
        let characters = left.characters + between.len() + right.characters;
        let form = match (&left.form, &right.form) {
            (Form::Flat(left), Form::Flat(right)) if bytes <= SHORT => {
                Form::Flat([left, between, right].concat())
            }
            _ => Form::Pair(left.clone(), between, right.clone()),
        };
        Arc::new(Rope { form, bytes, characters })
    }

    fn pieces(&self) -> impl Iterator<Item = &str> {
        let mut next = Some(self);
        let mut later: Vec<(&'static str, &Rope)> = Vec::new();
        iter::from_fn(move || {
            let Some(mut rope) = next.take() else {
                let (between, right) = later.pop()?;
                next = Some(right);
                return Some(between);
            };
            loop {
                match &rope.form {
                    Form::Flat(text) => return Some(text.as_str()),
                    Form::Pair(left, between, right) => {
                        later.push((between, right));
                        rope = left;
                    }
                }
            }
        })
    }

    fn give_up_parts(&mut self, orphans: &mut Vec<Arc<Rope>>) {
        if let Form::Pair(left, _, right) = mem::replace(&mut self.form, Form::Flat(String::new()))
        {
            orphans.push(left);
            orphans.push(right);
        }
    }
}

impl Drop for Rope {
    fn drop(&mut self) {
        // Each part is emptied before it is dropped, so its own drop has nothing to do.
        let mut orphans = Vec::new();
        self.give_up_parts(&mut orphans);
        while let Some(orphan) = orphans.pop() {
            if let Some(mut rope) = Arc::into_inner(orphan) {
                rope.give_up_parts(&mut orphans);
            }
        }
    }
}

//! The comments and blanks around tokens.
//!
//! A tree does not keep them: they are the gaps between its tokens, read again when they are asked
//! for. A token has the rest of its line, and the next token has what remains of the gap:
//!
//! ```text
//! x = 1;  # one⏎      `;` is trailed by the blanks, `# one` and the line end
//! # two⏎              `y` is led by `# two` and its line end
//! y = 2;⏎
//! # end               no token follows, so this is the tree's end
//! ```

mod piece;

pub(crate) use piece::cut;
pub use piece::{Trivia, TriviaKind};

use crate::diagnostics::SourceFile;
use crate::tree::record::Records;
use crate::{Node, Span, Tree};

impl<'src> Node<'_, 'src> {
    /// The comments and blanks before its first token, but for those that trail the token before.
    ///
    /// The first call of this or [`trailing_trivia`](Node::trailing_trivia) walks the whole tree.
    pub fn leading_trivia(&self) -> Vec<Trivia<'src>> {
        let Some(gaps) = Gaps::around(self) else { return Vec::new() };
        gaps.tokens_in(self).map_or_else(Vec::new, |(first, _)| gaps.before(first).leading)
    }

    /// The comments and blanks after its last token, up to and with the end of the line.
    pub fn trailing_trivia(&self) -> Vec<Trivia<'src>> {
        let Some(gaps) = Gaps::around(self) else { return Vec::new() };
        gaps.tokens_in(self).map_or_else(Vec::new, |(_, past)| gaps.before(past).trailing)
    }

    /// As [`Tree::end_trivia`], for the file of this node.
    #[doc(hidden)]
    pub fn __end_trivia(&self) -> Vec<Trivia<'src>> {
        self.source_file().map_or_else(Vec::new, |file| self.end_trivia_of(file))
    }

    /// The same for any file of its tree.
    pub(crate) fn end_trivia_of(&self, file: &SourceFile<'src>) -> Vec<Trivia<'src>> {
        let gaps = Gaps::of(self, file);
        gaps.before(gaps.tokens.len()).leading
    }
}

impl<'src> Tree<'src> {
    /// The comments and blanks after the line of the last token; all of them if there is no token.
    pub fn end_trivia(&self) -> Vec<Trivia<'src>> {
        self.root().__end_trivia()
    }
}

/// Those of one file.
struct Gaps<'a, 'src> {
    records: &'a Records<'src>,
    file: &'a SourceFile<'src>,
    tokens: &'a [[u32; 2]],
}

/// What lies between two tokens.
struct Gap<'src> {
    /// It goes with the earlier one.
    trailing: Vec<Trivia<'src>>,
    /// It goes with the later one.
    leading: Vec<Trivia<'src>>,
}

impl<'a, 'src> Gaps<'a, 'src> {
    fn of(node: &Node<'a, 'src>, file: &'a SourceFile<'src>) -> Self {
        let (records, all) = node.input_tokens();
        let before = |offset: usize| all.partition_point(|&[start, _]| (start as usize) < offset);
        let tokens = &all[before(file.start)..before(file.start + file.text.len())];
        Gaps { records, file, tokens }
    }

    fn around(node: &Node<'a, 'src>) -> Option<Self> {
        Some(Gaps::of(node, node.source_file()?))
    }

    /// The index of a node's first token, and that past its last, if it has any in the input.
    fn tokens_in(&self, node: &Node) -> Option<(usize, usize)> {
        if node.is_token() && !node.is_cut_from_input() {
            return None;
        }
        let span = node.span();
        let first = self.tokens.partition_point(|&[start, _]| (start as usize) < span.start);
        let past = self.tokens.partition_point(|&[_, end]| end as usize <= span.end);
        (first < past).then_some((first, past))
    }

    /// The gap before the token with this index, or before the end.
    fn before(&self, token: usize) -> Gap<'src> {
        let lexer = self.records.lexer;
        let text = self.file.text;
        let in_file = |offset: u32| offset as usize - self.file.start;
        let start = self.tokens[..token].last().map_or(0, |&[_, end]| in_file(end));
        let end = self.tokens.get(token).map_or(text.len(), |&[start, _]| in_file(start));
        let mut trailing = cut(lexer, text, Span::new(start, end));
        // A token may itself end its line.
        let starts_line = token == 0 || text[..start].ends_with('\n');
        let line_end = trailing.iter().position(|piece| piece.kind == TriviaKind::LineEnd);
        let count = if starts_line { 0 } else { line_end.map_or(trailing.len(), |at| at + 1) };
        let leading = trailing.split_off(count);
        Gap { trailing, leading }
    }
}

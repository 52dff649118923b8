//! What the parser calls as it goes.

/// What a parse does at each step.
///
/// The spans of a tree can be worked out from these calls: a node ends where the last token before
/// its end does, and starts at its first token, or at its end if it has none.
pub trait Actions {
    /// A token of this terminal was read, between these byte offsets.
    fn shift(&mut self, terminal: usize, start: usize, end: usize);

    /// The right side of this rule is complete. `None` ends the parse.
    fn reduce(&mut self, rule: usize) -> Option<()>;

    /// How many words of a tree have been written, so that recovery can take some back.
    fn written(&self) -> usize {
        0
    }
}

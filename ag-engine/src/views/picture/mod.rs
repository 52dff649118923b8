//! Lays a figure out, as a drawing.

use super::drawing::Drawing;
use super::figure::Figure;

mod arrows;
mod card;
mod dag;
mod links;
mod placed;
#[cfg(test)]
mod tests;
pub(crate) mod tidy;
mod tree;

impl Figure {
    /// Gives everything its place.
    pub fn draw(&self) -> Drawing {
        if self.operands.is_empty() { tree::draw(self) } else { dag::draw(self) }
    }
}

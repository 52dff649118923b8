//! An ordered tidy tree in rows, in linear time and without recursion.
//!
//! Subtrees are laid out from the leaves up. Each has a *contour*: the left and right end of each of
//! its rows, measured from the centre of its root. A subtree is put as near to its left siblings as
//! their contours allow, and the parent is centred over its first and last child. With boxes 10 wide
//! and a gap of 4:
//!
//! ```text
//!       A          row    contour of B, and of C    distance from B to C
//!   B       C      B, C    -5..5                     5 + 4 + 5  = 14
//! D   E   F   G    D-G    -12..12                   12 + 4 + 12 = 28
//! ```
//!
//! The widest row decides, so `B` is at -14 from `A`, and `C` at 14. A second pass, from the root
//! down, adds these offsets up: `D`, `E`, `F` and `G` are at -21, -7, 7 and 21.

/// A box to place. Boxes are listed in pre-order, so the root is first; its `parent` is ignored.
#[derive(Clone, Copy)]
pub struct Item {
    pub parent: usize,
    pub width: f64,
    pub height: f64,
    /// How far to the right of its centre its branches meet it.
    pub lean: f64,
}

/// The least room between two boxes of a row, and between two rows.
#[derive(Clone, Copy)]
pub struct Gaps {
    pub across: f64,
    pub down: f64,
}

/// Where a box goes. The boxes of a row have one `top`.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub centre: f64,
    pub top: f64,
    /// The bottom of the tallest box in its row.
    pub floor: f64,
}

/// A place for each item, between the origin and (`width`, `height`).
pub struct Layout {
    pub places: Vec<Place>,
    pub width: f64,
    pub height: f64,
}

/// Packs subtrees as closely as their outlines allow, with each parent centred over its children.
pub fn layout(items: &[Item], gaps: Gaps) -> Layout {
    let mut centres = offsets_from_parents(items, gaps.across);
    let mut depths = vec![0; items.len()];
    let mut row_heights: Vec<f64> = Vec::new();
    let mut left = 0.0_f64;
    let mut right = 0.0_f64;
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            centres[index] += centres[item.parent];
            depths[index] = depths[item.parent] + 1;
        }
        match row_heights.get_mut(depths[index]) {
            Some(height) => *height = height.max(item.height),
            None => row_heights.push(item.height),
        }
        left = left.min(centres[index] - item.width / 2.0);
        right = right.max(centres[index] + item.width / 2.0);
    }
    let mut rows: Vec<Place> = Vec::new();
    for height in row_heights {
        let top = rows.last().map_or(0.0, |above| above.floor + gaps.down);
        rows.push(Place { centre: 0.0, top, floor: top + height });
    }
    let place = |(centre, depth): (f64, usize)| Place { centre: centre - left, ..rows[depth] };
    Layout {
        places: centres.into_iter().zip(depths).map(place).collect(),
        width: right - left,
        height: rows.last().map_or(0.0, |row| row.floor),
    }
}

/// The left and right ends of each row of a forest, deepest first, less `shift`.
#[derive(Default)]
struct Contour {
    rows: Vec<(f64, f64)>,
    shift: f64,
}

impl Contour {
    /// How far to move `next` so that it just clears this.
    fn clearance(&self, next: &Contour) -> f64 {
        let pairs = self.rows.iter().rev().zip(next.rows.iter().rev());
        let overlap = pairs.map(|(ours, theirs)| ours.1 - theirs.0).reduce(f64::max);
        overlap.map_or(0.0, |overlap| overlap + self.shift - next.shift)
    }

    /// Costs the height of the lower one, which sums to the size of the tree.
    fn union(self, other: Contour) -> Contour {
        let (mut tall, low) =
            if self.rows.len() < other.rows.len() { (other, self) } else { (self, other) };
        let shift = low.shift - tall.shift;
        for (row, (left, right)) in tall.rows.iter_mut().rev().zip(low.rows.into_iter().rev()) {
            *row = (row.0.min(left + shift), row.1.max(right + shift));
        }
        tall
    }
}

/// How far the centre of each box is to the right of its parent's.
fn offsets_from_parents(items: &[Item], gap: f64) -> Vec<f64> {
    let mut offsets = vec![0.0; items.len()];
    // Subtrees that wait for their parent, with the leftmost on top.
    let mut waiting: Vec<(usize, Contour)> = Vec::new();
    let mut children = Vec::new();
    for (index, item) in items.iter().enumerate().rev() {
        let mut forest = Contour::default();
        children.clear();
        while let Some((child, mut next)) = waiting.pop_if(|top| items[top.0].parent == index) {
            offsets[child] = forest.clearance(&next) + gap;
            next.shift += offsets[child];
            let is_leaf = next.rows.len() == 1;
            children.push((child, is_leaf));
            forest = forest.union(next);
        }
        if let (Some(&(first, _)), Some(&(last, _))) = (children.first(), children.last()) {
            spread_leaves(&children, items, &mut offsets);
            let stem = |child: usize| offsets[child] + items[child].lean;
            let middle = (stem(first) + stem(last)) / 2.0 - item.lean;
            for &(child, _) in &children {
                offsets[child] -= middle;
            }
            forest.shift -= middle;
        }
        let half = item.width / 2.0;
        forest.rows.push((-half - forest.shift, half - forest.shift));
        waiting.push((index, forest));
    }
    offsets
}

/// Spaces leaves evenly between the subtrees beside them, as the `+` between two operands.
fn spread_leaves(children: &[(usize, bool)], items: &[Item], offsets: &mut [f64]) {
    let mut start = 0;
    for (end, &(child, is_leaf)) in children.iter().enumerate().skip(1) {
        if is_leaf && end + 1 < children.len() {
            continue;
        }
        let anchor = children[start].0;
        let between = &children[start + 1..end];
        let mut edge = offsets[anchor] + items[anchor].width / 2.0;
        let filled: f64 = between.iter().map(|&(leaf, _)| items[leaf].width).sum();
        let free = offsets[child] - items[child].width / 2.0 - edge - filled;
        let gap = free / (end - start) as f64;
        for &(leaf, _) in between {
            offsets[leaf] = edge + gap + items[leaf].width / 2.0;
            edge += gap + items[leaf].width;
        }
        start = end;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAPS: Gaps = Gaps { across: 4.0, down: 10.0 };

    fn random_tree(random: &mut fastrand::Rng) -> Vec<Item> {
        let mut items = Vec::new();
        let mut path = Vec::new();
        for index in 0..random.usize(1..60) {
            path.truncate(path.len().saturating_sub(random.usize(..3)).max(1));
            let width = random.u8(1..90).into();
            let height = random.u8(1..40).into();
            items.push(Item {
                parent: path.last().copied().unwrap_or(0),
                width,
                height,
                lean: 0.0,
            });
            path.push(index);
        }
        items
    }

    #[test]
    fn the_worked_example_holds() {
        // In pre-order: A, B, D, E, C, F, G.
        let items = [0, 0, 1, 1, 0, 4, 4].map(|parent| Item {
            parent,
            width: 10.0,
            height: 1.0,
            lean: 0.0,
        });
        let places = layout(&items, GAPS).places;
        let centres: Vec<f64> = places.iter().map(|at| at.centre - places[0].centre).collect();
        assert_eq!(centres, [0.0, -14.0, -21.0, -7.0, 14.0, 7.0, 21.0]);
    }

    #[test]
    fn boxes_are_apart_in_order_and_centred() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..300 {
            let items = random_tree(&mut random);
            let Layout { places, width, height } = layout(&items, GAPS);
            let left = |i: usize| places[i].centre - items[i].width / 2.0;
            let right = |i: usize| left(i) + items[i].width;
            for (a, place) in places.iter().enumerate() {
                assert!(left(a) > -1e-6 && right(a) < width + 1e-6);
                assert!(place.top + items[a].height <= place.floor && place.floor <= height);
                let later = a + 1..items.len();
                for b in later.clone().filter(|&b| places[b].top == place.top) {
                    assert!(left(b) - right(a) > GAPS.across - 1e-6);
                }
                let children: Vec<_> = later.filter(|&b| items[b].parent == a).collect();
                if let (Some(&first), Some(&last)) = (children.first(), children.last()) {
                    let middle = (places[first].centre + places[last].centre) / 2.0;
                    assert!((place.centre - middle).abs() < 1e-6);
                    assert_eq!(places[first].top, place.floor + GAPS.down);
                }
            }
        }
    }
}

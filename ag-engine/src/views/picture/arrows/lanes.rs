//! Gives each end of each arrow a port and a lane. That needs no positions, and decides the sizes.

use super::skyline::Skyline;
use crate::views::figure::{Card, Flow, Port};

/// Of the ends that leave one row on one side and in one direction, any further ones share a port.
const MAX_PORTS: usize = 8;

/// Where an arrow meets a box.
#[derive(Clone, Copy)]
pub(super) struct End {
    pub at: Port,
    /// -1 on the left, 1 on the right.
    pub side: i64,
    pub way: Way,
    /// Counted from the top of its row, on its side.
    pub port: usize,
    /// Counted from the box.
    pub lane: usize,
    /// Where the other end is, from left to right, or for a loop from top to bottom.
    towards: i64,
}

/// Where a lane leads. A row's ports are in this order, in which their lanes do not cross.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Way {
    LoopUp,
    Up,
    Down,
    LoopDown,
}

/// What the arrows take at one side of a card.
#[derive(Clone, Default)]
pub(in crate::views::picture) struct Side {
    pub lanes: usize,
    /// By row.
    pub ports: Vec<usize>,
}

pub(in crate::views::picture) struct Lanes {
    /// Arrow `n` starts at `2 * n` and ends at `2 * n + 1`.
    pub(super) ends: Vec<End>,
    /// By card: the left and the right.
    pub sides: Vec<[Side; 2]>,
}

impl Lanes {
    pub fn new(cards: &[Card], depths: &[usize], arrows: &[(Port, Port)]) -> Lanes {
        let mut ends = Vec::new();
        for &(from, to) in arrows {
            ends.extend([(from, to), (to, from)].map(|pair| End::new(cards, depths, pair, to)));
        }
        let mut order = Vec::from_iter(0..ends.len());
        order.sort_by_key(|&id| ends[id].rank());
        let homes = Vec::from_iter(ends.iter().map(|end| (end.at.card, end.side)));
        let mut sides = vec![<[Side; 2]>::default(); cards.len()];
        for together in order.chunk_by(|&a, &b| homes[a] == homes[b]) {
            let (card, side) = homes[together[0]];
            let (ports, places) = give_ports(together, cards[card].rows.len(), &mut ends);
            let lanes = give_lanes(together, &places, &mut ends);
            sides[card][usize::from(side > 0)] = Side { lanes, ports };
        }
        Lanes { ends, sides }
    }
}

impl End {
    /// Inherited values are met on the left. A loop stays on the side of the value that it defines.
    fn new(cards: &[Card], depths: &[usize], (at, other): (Port, Port), target: Port) -> End {
        let side_of = |port: Port| match cards[port.card].rows[port.row].flow {
            Flow::Inherited => -1,
            _ => 1,
        };
        let end = |side, way, towards| End { at, side, way, port: 0, lane: 0, towards };
        if at.card == other.card {
            let way = if other.row < at.row { Way::LoopUp } else { Way::LoopDown };
            return end(side_of(target), way, other.row as i64);
        }
        // Siblings meet in their parent's gap.
        let way = if depths[other.card] > depths[at.card] { Way::Down } else { Way::Up };
        // In a row, pre-order is the order from left to right. A parent counts as right above.
        let column = if depths[other.card] < depths[at.card] { at.card } else { other.card };
        end(side_of(at), way, 4 * column as i64 + side_of(other))
    }

    /// Sorts the ends of a side from top to bottom.
    fn rank(&self) -> (usize, i64, usize, Way, i64) {
        let nesting = match self.way {
            Way::Up => self.towards * self.side,
            Way::Down => -self.towards * self.side,
            Way::LoopUp | Way::LoopDown => -self.towards,
        };
        (self.at.card, self.side, self.at.row, self.way, nesting)
    }

    pub fn is_loop(&self) -> bool {
        matches!(self.way, Way::LoopUp | Way::LoopDown)
    }
}

/// Gives how many ports each row has, and for each of the ends how many ports are above its own.
fn give_ports(together: &[usize], rows: usize, ends: &mut [End]) -> (Vec<usize>, Vec<i64>) {
    let mut ports = vec![0; rows];
    let mut places = Vec::new();
    let mut place = -1;
    let mut bundle = None;
    let mut in_bundle = 0;
    for &id in together {
        let end = &mut ends[id];
        let own = Some((end.at.row, end.way));
        in_bundle = if bundle == own { in_bundle + 1 } else { 1 };
        bundle = own;
        if in_bundle <= MAX_PORTS || end.is_loop() {
            ports[end.at.row] += 1;
            place += 1;
        }
        end.port = ports[end.at.row] - 1;
        places.push(place);
    }
    (ports, places)
}

/// A shorter run lies nearer to the box, and loops are the nearest. Gives the number of lanes.
fn give_lanes(together: &[usize], places: &[i64], ends: &mut [End]) -> usize {
    let bottom = places[places.len() - 1];
    let mut runs = Vec::new();
    for (&id, &place) in together.iter().zip(places) {
        let (from, to) = match ends[id].way {
            Way::Up => (0, place),
            Way::Down => (place, bottom),
            Way::LoopUp | Way::LoopDown => {
                let partner = together.iter().position(|&other| other == id ^ 1);
                let other = partner.map_or(place, |index| places[index]);
                (place.min(other), place.max(other))
            }
        };
        runs.push(((!ends[id].is_loop(), to - from, from, ends[id].way == Way::Down), to, id));
    }
    runs.sort_unstable();
    let mut skyline = Skyline::default();
    // Ends with the same run are the two of a loop, or share a port.
    for same in runs.chunk_by(|a, b| a.0 == b.0) {
        let ((_, _, from, _), to, _) = same[0];
        let lane = skyline.stack(from, to);
        same.iter().for_each(|&(_, _, id)| ends[id].lane = lane);
    }
    skyline.levels
}

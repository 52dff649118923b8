//! Passes over the inside of a string or a comment, eight bytes at a time.
//!
//! There the automaton stays in one state on all but a few ASCII characters. Those are looked for in
//! all bytes of a word at once. Subtracting `n` from a byte under `n` borrows, and so sets its top
//! bit. A byte equals `c` if it is under 1 after an exclusive or with `c`.

const WORD: usize = size_of::<u64>();
const ONES: u64 = u64::from_le_bytes([1; WORD]);
const TOP_BITS: u64 = ONES << 7;

/// The bytes at which a run stops. Some control characters may be among them without need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// Every byte under this one.
    pub below: u8,
    /// Up to three more. One may be listed several times.
    pub stops: [u8; 3],
}

impl Run {
    /// A run that stops at least at these ASCII characters, unless they are too many.
    pub fn until(stops: &[u8]) -> Option<Run> {
        let (controls, others): (Vec<u8>, Vec<u8>) = stops.iter().partition(|&&byte| byte < b' ');
        let below = controls.into_iter().max().map_or(0, |last| last + 1);
        let stops = match others[..] {
            [] => [0; 3],
            [a] => [a; 3],
            [a, b] => [a, b, b],
            [a, b, c] => [a, b, c],
            _ => return None,
        };
        Some(Run { below, stops })
    }

    /// The first stop from a position on, or the end of the text.
    #[inline(always)]
    pub fn end(self, bytes: &[u8], mut position: usize) -> usize {
        let [a, b, c] = self.stops;
        while let Some(&chunk) = bytes[position..].first_chunk() {
            let word = u64::from_le_bytes(chunk);
            let borrowed = word.wrapping_sub(ONES * self.below as u64)
                | (word ^ (ONES * a as u64)).wrapping_sub(ONES)
                | (word ^ (ONES * b as u64)).wrapping_sub(ONES)
                | (word ^ (ONES * c as u64)).wrapping_sub(ONES);
            // A byte outside ASCII has its top bit anyway. A borrow spoils only later bytes.
            let found = borrowed & !word & TOP_BITS;
            if found != 0 {
                return position + found.trailing_zeros() as usize / 8;
            }
            position += WORD;
        }
        while position < bytes.len() {
            let byte = bytes[position];
            if byte < self.below || byte == a || byte == b || byte == c {
                break;
            }
            position += 1;
        }
        position
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_ends_at_its_first_stop_whatever_is_around_it() {
        for stops in [&b""[..], b"\n", b"*", b"\n\r\"\\", b"\x1f ~\x7f"] {
            let run = Run::until(stops).unwrap();
            let is_stop = |byte: &u8| *byte < run.below || run.stops.contains(byte);
            assert!(stops.iter().all(is_stop));
            for (filler, odd) in (0..=255).flat_map(|a| (0..=255).map(move |b| (a, b))) {
                let mut bytes = [filler; 12];
                bytes[usize::from(filler ^ odd) % 12] = odd;
                assert_eq!(run.end(&bytes, 0), bytes.iter().position(is_stop).unwrap_or(12));
            }
        }
        assert_eq!(Run::until(b"abcd"), None);
    }
}

//! What the equations of a mixed spec compute with.

pub use crate::value::{V, mix};

/// The least number that is not a good token.
pub const BAD_NUMBER: u64 = 90;

/// Anything that an equation reads: a value, or lists and options of values.
pub trait Values {
    /// The numbers in it, in order.
    fn numbers(&self) -> Vec<u64>;
}

impl Values for V {
    fn numbers(&self) -> Vec<u64> {
        vec![self.0]
    }
}

impl<T: Values> Values for Vec<T> {
    fn numbers(&self) -> Vec<u64> {
        self.iter().flat_map(T::numbers).collect()
    }
}

impl<T: Values> Values for Option<T> {
    fn numbers(&self) -> Vec<u64> {
        self.iter().flat_map(T::numbers).collect()
    }
}

impl<T: Values> Values for &T {
    fn numbers(&self) -> Vec<u64> {
        T::numbers(self)
    }
}

/// A number that changes with each value, and with their order.
pub fn digest(values: impl Values) -> u64 {
    mix(0, &values.numbers()).0
}

/// A number that changes with each value, but not with their order.
pub fn unordered(values: impl Values) -> u64 {
    let mut numbers = values.numbers();
    numbers.sort_unstable();
    mix(0, &numbers).0
}

/// The union of values that are sets of bits.
pub fn union(values: impl Values) -> u64 {
    values.numbers().into_iter().fold(0, |all, set| all | set)
}

/// A set that is monotone in `sets`. Bits climb a place a round, so it takes a few to settle.
pub fn grow(seed: V, sets: &[u64]) -> V {
    const STEPS: u64 = 0x7777_7777;
    let own = 1 << (seed.0 % 30);
    V(sets.iter().fold(own, |all, set| all | set | ((set << 1) & STEPS)))
}

/// Composes two affine maps, each packed in a number. That is associative and not commutative,
/// and it ignores `V(0)`.
pub fn compose(first: V, second: V) -> V {
    const PRIME: u64 = 65_521;
    let unpack = |map: V| (map.0 / PRIME + 1, map.0 % PRIME);
    let (first_factor, first_term) = unpack(first);
    let (second_factor, second_term) = unpack(second);
    let factor = first_factor * second_factor % PRIME;
    let term = (first_term * second_factor + second_term) % PRIME;
    V((factor - 1) * PRIME + term)
}

/// Decides a choice between two.
pub fn is_even(value: V) -> bool {
    value.0.is_multiple_of(2)
}

/// Holds for most values.
pub fn is_kept(value: &V) -> bool {
    !value.0.is_multiple_of(3)
}

/// Fails for a few values.
pub fn risky(value: V) -> Result<V, String> {
    if value.0.is_multiple_of(37) { Err(format!("failed at {value}")) } else { Ok(value) }
}

/// The value of a number token.
pub fn number(text: &str) -> Result<V, String> {
    match text.parse() {
        Ok(number) if number < BAD_NUMBER => Ok(V(number)),
        _ => Err(format!("bad number {text}")),
    }
}

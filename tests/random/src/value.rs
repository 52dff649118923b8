//! What the equations of a random spec compute with.

/// An attribute's value. It is not `Copy`, so a wrong move does not compile.
#[derive(Clone, Debug, PartialEq)]
pub struct V(pub u64);

impl std::fmt::Display for V {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// Anything that an equation reads.
pub trait Read {
    /// A number that changes with each part of it, and with their order.
    fn digest(&self) -> u64;
}

impl Read for V {
    fn digest(&self) -> u64 {
        self.0
    }
}

impl Read for Vec<V> {
    fn digest(&self) -> u64 {
        mix(0, &self.iter().map(V::digest).collect::<Vec<_>>()).0
    }
}

impl Read for Option<V> {
    fn digest(&self) -> u64 {
        Vec::from_iter(self.clone()).digest()
    }
}

/// Reads a value by taking it.
pub fn take(value: impl Read) -> u64 {
    value.digest()
}

/// Combines an equation's own number with all that it reads.
pub fn mix(salt: u64, reads: &[u64]) -> V {
    V(reads.iter().fold(salt, |sum, read| (sum * 1_000_003 + read + 1) % 2_147_483_647))
}

/// Fails for a few values.
pub fn risky(value: V) -> Result<V, String> {
    if value.0.is_multiple_of(13) { Err(format!("failed at {value}")) } else { Ok(value) }
}

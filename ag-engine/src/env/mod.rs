//! A persistent symbol table.

use std::borrow::Borrow;
use std::fmt;
use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use foldhash::quality::RandomState;
use trie::{Binding, Trie};

#[cfg(test)]
mod tests;
mod trie;

/// A symbol table with nested scopes, made to be passed around as an attribute.
///
/// [`bind`](Env::bind) and [`enter`](Env::enter) give a new table and leave the old one as it was,
/// so there is no way to leave a scope: go on using the table from before it. Cloning and `enter`
/// take constant time; `bind` and look-up take O(log n), however deep the scopes are.
///
/// ```
/// use attrgram::Env;
///
/// let outer = Env::new().bind("x", "int").bind("y", "int");
/// let inner = outer.enter().bind("x", "real");
/// assert_eq!(inner.get("x"), Some(&"real"));
/// assert_eq!(outer.get("x"), Some(&"int"));
/// assert_eq!(inner.get("y"), Some(&"int"));
/// assert_eq!(inner.get_local("y"), None);
/// ```
pub struct Env<K, V> {
    /// One map serves all scopes, so there is no chain of parents to search or to drop.
    visible: Option<Arc<Visible<K, V>>>,
    level: usize,
}

struct Visible<K, V> {
    trie: Trie<K, V>,
    hasher: RandomState,
    len: usize,
    /// How many bindings led to this table, shadowed ones included.
    declared: usize,
}

impl<K, V> Env<K, V> {
    /// An empty table, at level 0.
    pub const fn new() -> Self {
        Env { visible: None, level: 0 }
    }

    /// This table with a new, empty innermost scope.
    #[must_use = "`enter` gives a new table and leaves this one unchanged"]
    pub fn enter(&self) -> Self {
        Env { level: self.level + 1, ..self.clone() }
    }

    /// How many scopes have been entered.
    pub fn level(&self) -> usize {
        self.level
    }

    /// Whether no name is bound, in any scope.
    pub fn is_empty(&self) -> bool {
        self.visible.is_none()
    }
}

impl<K: Hash + Eq, V> Env<K, V> {
    /// This table with `key` bound in the innermost scope, shadowing any earlier binding of it.
    #[must_use = "`bind` gives a new table and leaves this one unchanged"]
    pub fn bind(&self, key: K, value: V) -> Self {
        let visible = match self.visible.as_deref() {
            Some(visible) => visible,
            None => {
                &Visible { trie: Trie::Empty, hasher: RandomState::default(), len: 0, declared: 0 }
            }
        };
        let hasher = visible.hasher.clone();
        let level = self.level;
        let order = visible.declared;
        let hash = hasher.hash_one(&key);
        let (trie, replaced) = visible.trie.with(Binding { hash, key, value, level, order });
        let len = visible.len + usize::from(!replaced);
        Env { visible: Some(Arc::new(Visible { trie, hasher, len, declared: order + 1 })), level }
    }

    /// The value of the latest binding of `key`, in any scope.
    pub fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        Some(&self.binding(key)?.value)
    }

    /// The value of `key` if the innermost scope binds it: the test for a duplicate declaration.
    pub fn get_local<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        let binding = self.binding(key)?;
        (binding.level == self.level).then_some(&binding.value)
    }

    /// The number of visible bindings.
    pub fn len(&self) -> usize {
        self.visible.as_ref().map_or(0, |visible| visible.len)
    }

    /// The visible bindings in the order they were made, so a name bound twice has the later place.
    ///
    /// This sorts them, in O(n log n).
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&K, &V)> + ExactSizeIterator {
        self.in_order().into_iter().map(|binding| (&binding.key, &binding.value))
    }

    /// The same bindings as [`iter`](Env::iter) gives, each found only when it is asked for.
    ///
    /// A `Display` should use this. A view stops it after the first few, on every node of a tree.
    pub fn oldest_first(&self) -> impl Iterator<Item = (&K, &V)> {
        let bindings = self.visible.iter().flat_map(|visible| visible.trie.oldest_first());
        bindings.map(|binding| (&binding.key, &binding.value))
    }

    fn in_order(&self) -> Vec<&Binding<K, V>> {
        self.visible.as_ref().map_or_else(Vec::new, |visible| visible.trie.sorted())
    }

    fn binding<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<&Binding<K, V>>
    where
        K: Borrow<Q>,
    {
        let visible = self.visible.as_ref()?;
        visible.trie.get(visible.hasher.hash_one(key), key)
    }
}

impl<K, V> Clone for Env<K, V> {
    fn clone(&self) -> Self {
        Env { visible: self.visible.clone(), level: self.level }
    }
}

impl<K, V> Default for Env<K, V> {
    fn default() -> Self {
        Env::new()
    }
}

/// Tables are equal if no method can tell them apart: they have the same level, the same visible
/// bindings in the same order, and the same of those in the innermost scope.
impl<K: Hash + Eq, V: PartialEq> PartialEq for Env<K, V> {
    fn eq(&self, other: &Self) -> bool {
        let is_local = |binding: &Binding<K, V>| binding.level == self.level;
        self.level == other.level
            && self.len() == other.len()
            && self
                .in_order()
                .into_iter()
                .zip(other.in_order())
                .all(|(a, b)| a.key == b.key && a.value == b.value && is_local(a) == is_local(b))
    }
}

impl<K: Hash + Eq, V: Eq> Eq for Env<K, V> {}

impl<K: Hash + Eq + fmt::Debug, V: fmt::Debug> fmt::Debug for Env<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.oldest_first();
        if f.alternate() {
            return f.debug_map().entries(entries).finish();
        }
        // A view cuts a long value by failing, and `debug_map` would go on through every entry.
        f.write_str("{")?;
        for (index, (key, value)) in entries.enumerate() {
            f.write_str(if index == 0 { "" } else { ", " })?;
            key.fmt(f)?;
            f.write_str(": ")?;
            value.fmt(f)?;
        }
        f.write_str("}")
    }
}

//! A persistent hash trie that can list its oldest entries without looking at the rest.
//!
//! Each level picks one of four children by the next two bits of the hash, lowest first. A binding
//! lies only as deep as it must to be alone. Say that the hashes of `a`, `b` and `c` end in `01 00`,
//! `00 10` and `11 00`, and that `c` is added to a trie of the other two:
//!
//! ```text
//! old: [a - b -]      new: [* - b -]      `a` and `c` both end in 00,
//!                           |
//!                          [- a - c]      and differ in the next two bits
//! ```
//!
//! Only the branches on the path to `c` are new. All else is shared, and the old trie is as it was.
//!
//! Bindings are numbered as they are made, and a branch knows the least number below it. To list the
//! oldest first, keep subtries in a priority queue by that number, and open only the first.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::{array, iter};

/// The bits of a hash that each level uses. A copy of a branch touches the count of every child,
/// which in a large table is a cache miss, so branches are narrow.
const BITS: u32 = 2;
const WIDTH: usize = 1 << BITS;

pub struct Binding<K, V> {
    pub hash: u64,
    pub key: K,
    pub value: V,
    pub level: usize,
    /// Different for each binding of a trie, and greater for later ones.
    pub order: usize,
}

/// At most `64 / BITS` branches deep, so recursion is safe.
pub enum Trie<K, V> {
    Empty,
    Leaf(Arc<Binding<K, V>>),
    /// Bindings whose keys have the same hash, oldest first.
    Colliding(Arc<Vec<Arc<Binding<K, V>>>>),
    Branch(Arc<Branch<K, V>>),
}

pub struct Branch<K, V> {
    /// The least `order` below.
    oldest: usize,
    children: [Trie<K, V>; WIDTH],
}

fn index(hash: u64, depth: u32) -> usize {
    (hash >> (depth * BITS)) as usize % WIDTH
}

impl<K, V> Trie<K, V> {
    pub fn get<Q: Eq + ?Sized>(&self, hash: u64, key: &Q) -> Option<&Binding<K, V>>
    where
        K: Borrow<Q>,
    {
        let mut trie = self;
        let mut depth = 0;
        while let Trie::Branch(branch) = trie {
            trie = &branch.children[index(hash, depth)];
            depth += 1;
        }
        let mut bindings = trie.bindings().iter().map(|binding| &**binding);
        bindings.find(|binding| binding.hash == hash && binding.key.borrow() == key)
    }

    /// A trie with this binding as its newest, and whether it replaced one.
    pub fn with(&self, binding: Binding<K, V>) -> (Self, bool)
    where
        K: Eq,
    {
        let mut replaced = false;
        let trie = self.insert(Arc::new(binding), 0, &mut replaced);
        (trie, replaced)
    }

    fn insert(&self, new: Arc<Binding<K, V>>, depth: u32, replaced: &mut bool) -> Self
    where
        K: Eq,
    {
        let children = match (self, self.bindings()) {
            (Trie::Branch(branch), _) => {
                let at = index(new.hash, depth);
                let child = branch.children[at].insert(new, depth + 1, replaced);
                let sibling =
                    |i: usize| if i == at { Trie::Empty } else { branch.children[i].clone() };
                let mut children: [Self; WIDTH] = array::from_fn(sibling);
                children[at] = child;
                // Only a binding that is replaced can change which is the oldest.
                if !*replaced {
                    return Trie::Branch(Arc::new(Branch { oldest: branch.oldest, children }));
                }
                children
            }
            (_, []) => return Trie::Leaf(new),
            // Another hash is here, so both go one level down.
            (_, [old, ..]) if old.hash != new.hash => {
                let at = index(new.hash, depth);
                let mut children: [Self; WIDTH] = array::from_fn(|_| Trie::Empty);
                children[index(old.hash, depth)] = self.clone();
                children[at] = children[at].insert(new, depth + 1, replaced);
                children
            }
            // The same hash: the key is bound again, or two keys collide.
            (_, olds) => {
                let mut kept =
                    Vec::from_iter(olds.iter().filter(|old| old.key != new.key).cloned());
                *replaced = kept.len() < olds.len();
                if kept.is_empty() {
                    return Trie::Leaf(new);
                }
                kept.push(new);
                return Trie::Colliding(Arc::new(kept));
            }
        };
        let oldest = children.iter().map(Trie::oldest).fold(usize::MAX, usize::min);
        Trie::Branch(Arc::new(Branch { oldest, children }))
    }

    /// Every binding, oldest first. This is faster than `oldest_first` if all are wanted.
    pub fn sorted(&self) -> Vec<&Binding<K, V>> {
        let mut waiting = vec![self];
        let mut found = Vec::new();
        while let Some(trie) = waiting.pop() {
            waiting.extend(trie.children());
            found.extend(trie.bindings().iter().map(|binding| (binding.order, &**binding)));
        }
        found.sort_unstable_by_key(|&(order, _)| order);
        found.into_iter().map(|(_, binding)| binding).collect()
    }

    /// The same bindings, each found only when it is asked for.
    pub fn oldest_first(&self) -> impl Iterator<Item = &Binding<K, V>> {
        // Subtries, each with how many of its own bindings are given, by the order of its next.
        let mut waiting = BTreeMap::from([(self.oldest(), (self, 0))]);
        iter::from_fn(move || {
            loop {
                let (_, (trie, given)) = waiting.pop_first()?;
                waiting.extend(trie.children().iter().map(|child| (child.oldest(), (child, 0))));
                if let [binding, rest @ ..] = &trie.bindings()[given..] {
                    waiting.extend(rest.first().map(|next| (next.order, (trie, given + 1))));
                    return Some(&**binding);
                }
            }
        })
    }

    fn oldest(&self) -> usize {
        match self {
            Trie::Branch(branch) => branch.oldest,
            _ => self.bindings().first().map_or(usize::MAX, |binding| binding.order),
        }
    }

    fn children(&self) -> &[Self] {
        match self {
            Trie::Branch(branch) => &branch.children,
            _ => &[],
        }
    }

    /// Those that are in this node itself.
    fn bindings(&self) -> &[Arc<Binding<K, V>>] {
        match self {
            Trie::Leaf(binding) => std::slice::from_ref(binding),
            Trie::Colliding(bindings) => bindings,
            Trie::Empty | Trie::Branch(_) => &[],
        }
    }
}

impl<K, V> Clone for Trie<K, V> {
    fn clone(&self) -> Self {
        match self {
            Trie::Empty => Trie::Empty,
            Trie::Leaf(binding) => Trie::Leaf(binding.clone()),
            Trie::Colliding(bindings) => Trie::Colliding(bindings.clone()),
            Trie::Branch(branch) => Trie::Branch(branch.clone()),
        }
    }
}

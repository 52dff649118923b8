//! Puts the vertices of a graph after those that they read.

/// A depth-first post-order, without recursion. An edge that closes a cycle is not followed.
pub(super) fn post_order<'g>(
    count: usize,
    starts: impl IntoIterator<Item = usize>,
    reads: impl Fn(usize) -> &'g [usize],
) -> Vec<usize> {
    let mut order = Vec::with_capacity(count);
    let mut seen = vec![false; count];
    let mut path = Vec::new();
    for start in starts {
        let mut next = Some(start);
        loop {
            if let Some(vertex) = next.filter(|&vertex| !seen[vertex]) {
                seen[vertex] = true;
                path.push((vertex, reads(vertex).iter()));
            }
            let Some((vertex, reads)) = path.last_mut() else { break };
            next = reads.next().copied();
            if next.is_none() {
                order.push(*vertex);
                path.pop();
            }
        }
    }
    order
}

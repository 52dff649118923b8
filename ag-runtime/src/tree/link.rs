//! Points each record to its parent, for on-demand evaluation.
//!
//! This cannot be done while parsing: lists of one shape share their rules, so which list a record
//! belongs to is known only from above.

use super::record::{EMPTY, HEADER, OWNER, PARENT, SITE};
use crate::schema::{Kind, Operand, Schema};

struct Pending {
    symbol: usize,
    node: u32,
    parent: u32,
    site: u32,
    owner: u32,
}

/// Fills the links of `top`, which is a `symbol`, and of all below it. `words[0]` has `first_id`.
pub(crate) fn link(
    schema: &Schema,
    words: &mut [u32],
    first_id: u32,
    symbol: usize,
    top: u32,
    parent: u32,
    site: u32,
) {
    let mut pending = vec![Pending { symbol, node: top, parent, site, owner: parent }];
    while let Some(Pending { symbol, node, parent, site, owner }) = pending.pop() {
        let record = (node - first_id) as usize;
        let (symbol, header) = (&schema.symbols[symbol], words[record + HEADER]);
        words[record + PARENT] = parent;
        words[record + SITE] = site;
        let production = if symbol.kind.is_group() {
            words[record + OWNER] = owner;
            &schema.productions[symbol.productions[usize::from(header & EMPTY == 0)]]
        } else {
            &schema.productions[usize::from(header as u16)]
        };
        let is_list = matches!(symbol.kind, Kind::List { .. });
        for (child, at) in production.children.iter().zip(1..) {
            if let Operand::Node(offset) = child.operand {
                pending.push(Pending {
                    symbol: child.symbol,
                    node: words[record + offset],
                    parent: node,
                    site: production.first_site + at,
                    owner: if is_list && at == 1 { owner } else { node },
                });
            }
        }
    }
}

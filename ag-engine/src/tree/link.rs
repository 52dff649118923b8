//! Points each record to its parent, for on-demand evaluation.
//!
//! This walks a whole tree. A parser mostly does without it, by `parse/links.rs`.

use super::record::{EMPTY, HEADER, NONE, ORIGINAL, OWNER, PARENT, SITE};
use crate::schema::{Kind, Operand, Schema};

struct Pending {
    symbol: usize,
    node: u32,
    parent: u32,
    site: u32,
    owner: u32,
    is_original: u32,
}

/// Fills the links of every record, and gives each of a group its own production.
pub(crate) fn link(schema: &Schema, words: &mut [u32], root: u32) {
    let mut pending = vec![Pending {
        symbol: schema.start,
        node: root,
        parent: NONE,
        site: 0,
        owner: NONE,
        is_original: 0,
    }];
    while let Some(Pending { symbol, node, parent, site, owner, is_original }) = pending.pop() {
        let record = node as usize;
        let symbol = &schema.symbols[symbol];
        let header = words[record + HEADER];
        words[record + PARENT] = parent;
        words[record + SITE] = site;
        let id = if symbol.kind.is_group() {
            words[record + OWNER] = owner;
            symbol.productions[usize::from(header & EMPTY == 0)]
        } else {
            usize::from(header as u16)
        };
        words[record + HEADER] = header & !0xffff | id as u32 | is_original;
        let production = &schema.productions[id];
        let is_list = matches!(symbol.kind, Kind::List { .. });
        for (child, at) in production.children.iter().zip(1..) {
            if let Operand::Node(offset) = child.operand {
                pending.push(Pending {
                    symbol: child.symbol,
                    node: words[record + offset],
                    parent: node,
                    site: production.first_site + at,
                    owner: if is_list && at == 1 { owner } else { node },
                    is_original: if child.is_original { ORIGINAL } else { is_original },
                });
            }
        }
    }
}

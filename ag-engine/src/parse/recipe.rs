//! What each reduction writes, in a form that takes few decisions to follow.
//!
//! A processor guesses badly which rule comes next, and pays again for each choice that depends on
//! it. So a record starts as a copy of all its constant words, and the others are sorted by kind.

use attrgram_format::tables::{Field, NewRecord, Rule};

use super::links::{Edge, edges_by_production};
use crate::schema::Schema;
use crate::tree::record::{FIXED_WORDS, HEADER, NONE};

/// A template has at least this many words, since a copy of a known length takes no loop.
pub(super) const BLOCK: usize = 12;

/// Those of one grammar.
pub(super) struct Recipes {
    pub rules: Box<[Recipe]>,
    /// By production, if links can be written while parsing.
    pub edges: Option<Box<[Box<[Edge]>]>>,
}

pub(super) enum Recipe {
    /// The production is elided.
    Nothing,
    /// Most reductions: one record over one symbol, which keeps at most that symbol's id.
    Unit(Unit),
    Records(Records),
}

pub(super) struct Unit {
    pub block: [u32; BLOCK],
    pub size: usize,
    pub family: usize,
    pub child: Option<Child>,
}

pub(super) struct Records {
    /// How many symbols the right side has.
    pub length: usize,
    /// The size of all records.
    pub words: usize,
    pub records: Box<[Record]>,
}

pub(super) struct Record {
    /// The first words of its template.
    pub block: [u32; BLOCK],
    /// The others, if it is longer.
    pub rest: Box<[u32]>,
    pub size: usize,
    pub family: usize,
    /// The first symbol under it, as an index into the right side.
    pub from: usize,
    /// The index just past the last.
    pub to: usize,
    pub children: Vec<Child>,
    pub places: Vec<Place>,
}

/// A word that holds the id of a record.
pub(super) struct Child {
    pub offset: usize,
    /// Whether the same reduction makes that record.
    pub is_made: bool,
    /// If so, how many words into the reduction's it starts. If not, its index in the right side.
    pub index: usize,
    pub edge: Option<Edge>,
}

/// A word that holds the start or the end of a token.
pub(super) struct Place {
    pub offset: usize,
    pub index: usize,
    pub is_end: bool,
}

impl Recipes {
    pub fn new(schema: &Schema, rules: &[Rule]) -> Recipes {
        let edges = edges_by_production(schema);
        let rules = rules.iter().map(|rule| Recipe::new(rule, edges.as_deref())).collect();
        Recipes { rules, edges }
    }
}

impl Recipe {
    fn new(rule: &Rule, edges: Option<&[Box<[Edge]>]>) -> Recipe {
        let record = |record: &NewRecord| {
            let production = usize::from(record.header as u16);
            Record::new(record, edges.map_or(&[], |all| &all[production]))
        };
        let mut records: Box<[Record]> = rule.records.iter().map(record).collect();
        match &mut *records {
            [] => Recipe::Nothing,
            [only] if rule.length == 1 && only.places.is_empty() && only.rest.is_empty() => {
                let Record { block, size, family, .. } = *only;
                Recipe::Unit(Unit { block, size, family, child: only.children.pop() })
            }
            _ => Recipe::Records(Records { length: rule.length, words: rule.words, records }),
        }
    }
}

impl Record {
    fn new(record: &NewRecord, edges: &[Edge]) -> Record {
        let mut template = vec![NONE; record.size.max(BLOCK)];
        template[HEADER] = record.header;
        let mut children = Vec::new();
        let mut places = Vec::new();
        for (offset, &field) in (FIXED_WORDS..).zip(&record.fields) {
            match field {
                Field::Node(index) | Field::Made(index) => children.push(Child {
                    offset,
                    is_made: matches!(field, Field::Made(_)),
                    index: index as usize,
                    edge: edges.iter().find(|edge| edge.offset == offset).cloned(),
                }),
                Field::Start(index) | Field::End(index) => places.push(Place {
                    offset,
                    index: index as usize,
                    is_end: matches!(field, Field::End(_)),
                }),
                Field::Member(symbol) => template[offset] = symbol,
                Field::Nothing => {}
            }
        }
        let NewRecord { size, family, from, to, .. } = *record;
        let block = std::array::from_fn(|offset| template[offset]);
        Record { block, rest: template[BLOCK..].into(), size, family, from, to, children, places }
    }
}

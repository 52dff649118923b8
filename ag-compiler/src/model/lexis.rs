//! What a spec says of its tokens, beyond their patterns.

use std::collections::{BTreeMap, BTreeSet};

use super::{Grammar, LayoutToken, SymbolId, SymbolKind};
use crate::notation::syntax::{Skip, Then};

/// The declarations of all layers. A grammar that was not read from a module has the default.
#[derive(Default)]
pub(crate) struct Lexis {
    /// Each with its layer.
    pub skips: Vec<(usize, Skip)>,
    /// Whitespace is skipped only where a skip says so.
    pub keeps_whitespace: bool,
    pub ignore_case: bool,
    pub soft: BTreeSet<SymbolId>,
    /// The tokens whose patterns only open them.
    pub openers: BTreeMap<SymbolId, Then>,
    pub brackets: Vec<[SymbolId; 2]>,
    pub descriptions: BTreeMap<SymbolId, String>,
}

impl Grammar {
    /// The symbol of a token of layout, if a production has it.
    pub fn layout_token(&self, token: LayoutToken) -> Option<SymbolId> {
        self.symbols.position(|own| matches!(own.kind, SymbolKind::Layout(kind) if kind == token))
    }

    /// Whether line ends or indentation make tokens.
    pub fn has_layout(&self) -> bool {
        self.symbols.iter().any(|symbol| matches!(symbol.kind, SymbolKind::Layout(_)))
    }

    /// Whether a literal with this text matches in other letter cases too.
    pub fn is_caseless(&self, text: &str) -> bool {
        self.lexis.ignore_case && text.to_lowercase() != text.to_uppercase()
    }

    /// Every `then`, with its layer.
    pub(crate) fn end_finders(&self) -> Vec<(usize, &Then)> {
        let tokens = self.lexis.openers.iter().map(|(&id, then)| (self.symbols[id].layer, then));
        let skips = self.lexis.skips.iter();
        let skips = skips.filter_map(|(layer, skip)| Some((*layer, skip.then.as_ref()?)));
        tokens.chain(skips).collect()
    }

    /// Those of the module itself, whose paths it compiles.
    pub(crate) fn own_end_finders(&mut self) -> Vec<&mut Then> {
        let own = self.own_layer();
        let tokens =
            self.lexis.openers.iter_mut().filter(|(id, _)| self.symbols[**id].layer == own);
        let skips = self.lexis.skips.iter_mut().filter(|(layer, _)| *layer == own);
        let skips = skips.filter_map(|(_, skip)| skip.then.as_mut());
        tokens.map(|(_, then)| then).chain(skips).collect()
    }
}

//! Semantic tokens. A name has the colour of its declaration, and any other token that of its looks.

use std::collections::HashMap;

use attrgram_engine::__private::Verb;
use attrgram_engine::__private::internals::NodeInternals;
use attrgram_engine::__private::schema::Kind;
use attrgram_engine::{Node, Span};
use gen_lsp_types::{
    Position, SemanticToken, SemanticTokens, SemanticTokensLegend, SemanticTokensParams,
};

use super::file::{File, is_in_word};
use super::names::{self, Names};
use crate::project::Project;

#[rustfmt::skip]
const TYPES: [&str; 19] = [
    "keyword", "comment", "string", "number", "operator", "variable", "namespace", "class", "enum",
    "interface", "struct", "typeParameter", "parameter", "property", "enumMember", "event",
    "function", "method", "label",
];
const MODIFIERS: [&str; 2] = ["declaration", "readonly"];
const DECLARATION: u32 = 1;
const READONLY: u32 = 2;

/// One of [`TYPES`], and a set of modifiers.
type Colour = (&'static str, u32);

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend {
        token_types: TYPES.map(String::from).into(),
        token_modifiers: MODIFIERS.map(String::from).into(),
    }
}

pub fn colours(project: &Project, params: &SemanticTokensParams) -> Option<SemanticTokens> {
    project.read(&params.text_document, |file| {
        let names = of_names(file);
        let colour = |token: Node| {
            let own = names.get(&token.span()).copied();
            Some((token.span(), own.or_else(|| Some((by_looks(token)?, 0)))?))
        };
        let mut pieces = Vec::from_iter(file.tokens().filter_map(colour));
        pieces.extend(file.comments().into_iter().map(|span| (span, ("comment", 0))));
        pieces.sort_by_key(|&(span, _)| span);
        Some(SemanticTokens { result_id: None, data: encode(file, &pieces) })
    })
}

fn of_names(file: &File) -> HashMap<Span, Colour> {
    let mut colours = HashMap::new();
    let mut names = Names::new(file);
    for site in file.editor.sites(Verb::Refers, file.span()) {
        if let Some(declaration) = names.targets(&site).iter().find_map(|own| own.declaration) {
            colours.insert(site.place.span(), by_kind(names::kind(file.editor, &declaration)));
        }
    }
    for site in names::declarations(file.editor, file.span()) {
        let (kind, modifiers) = by_kind(names::kind(file.editor, &site));
        colours.insert(site.place.span(), (kind, modifiers | DECLARATION));
    }
    colours
}

fn by_kind(kind: &'static str) -> Colour {
    let own = match kind {
        "constant" => return ("variable", READONLY),
        "file" | "module" | "package" => "namespace",
        "field" | "key" => "property",
        "constructor" => "method",
        "enum_member" => "enumMember",
        "type_parameter" => "typeParameter",
        "string" | "number" | "boolean" | "array" | "object" | "null" => "variable",
        same => same,
    };
    (own, 0)
}

fn by_looks(token: Node) -> Option<&'static str> {
    let text = token.text();
    let is_quote = |c| "\"'`".contains(c);
    match token.kind() {
        Kind::Literal(_) if text.contains(char::is_alphabetic) => Some("keyword"),
        Kind::Literal("(" | ")" | "[" | "]" | "{" | "}" | "," | ";" | "." | ":") => None,
        Kind::Error => None,
        _ if text.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_ascii_digit()) => {
            Some("number")
        }
        Kind::Literal(_) => Some("operator"),
        _ if text.starts_with(is_quote) || text.ends_with(['"', '`']) => Some("string"),
        _ if token.symbol().contains("string") => Some("string"),
        _ if token.symbol().contains("comment") => Some("comment"),
        _ => text.contains(is_in_word).then_some("variable"),
    }
}

/// Each is given relative to the one before. Few editors take one of several lines.
fn encode(file: &File, pieces: &[(Span, Colour)]) -> Vec<SemanticToken> {
    let mut tokens = Vec::new();
    let mut last = Position::default();
    for &(span, (kind, modifiers)) in pieces {
        for part in file.lines.split(file.source.within(span)) {
            let range = file.lines.range(part);
            let delta_line = range.start.line - last.line;
            tokens.push(SemanticToken {
                delta_line,
                delta_start: range.start.character
                    - if delta_line == 0 { last.character } else { 0 },
                length: range.end.character - range.start.character,
                token_type: TYPES.iter().take_while(|&&own| own != kind).count() as u32,
                token_modifiers_bitset: modifiers,
            });
            last = range.start;
        }
    }
    tokens
}

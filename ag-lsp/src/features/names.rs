//! What `%declares` and `%refers` say of the names in a tree.
//!
//! A declaration is known by the span of its name, so the copies of one are the same.

use std::collections::{HashMap, HashSet};

use attrgram_engine::__private::{Editor, Fact, KINDS, Site, Verb, is_written};
use attrgram_engine::Span;

use super::file::File;

/// Every place in a tree.
pub const EVERYWHERE: Span = Span { start: 0, end: usize::MAX };

/// What a name refers to.
#[derive(Clone, Copy)]
pub struct Target<'a, 'src> {
    /// Of the declared name, or of a whole node that declares none.
    pub span: Span,
    pub declaration: Option<Site<'a, 'src>>,
}

impl<'a, 'src> From<Site<'a, 'src>> for Target<'a, 'src> {
    fn from(site: Site<'a, 'src>) -> Self {
        Target { span: site.place.span(), declaration: Some(site) }
    }
}

/// What a reference to one node means.
struct Meanings<'a, 'src> {
    /// For a name with this text. A node may declare several, as in `var a, b`.
    by_text: HashMap<&'src str, Vec<Target<'a, 'src>>>,
    /// For any other name, such as an alias.
    otherwise: Vec<Target<'a, 'src>>,
}

/// Follows references, for as long as one request lasts.
pub struct Names<'a, 'src> {
    editor: &'a Editor<'a, 'src>,
    known: HashMap<u32, Meanings<'a, 'src>>,
}

/// The name at a cursor.
pub struct Name<'a, 'src> {
    pub site: Site<'a, 'src>,
    /// What it refers to, and then itself if it is declared there.
    pub targets: Vec<Target<'a, 'src>>,
}

impl<'a, 'src> Names<'a, 'src> {
    pub fn new(file: &File<'a, 'src>) -> Self {
        Names { editor: file.editor, known: HashMap::new() }
    }

    /// Takes the site of a `%refers`.
    pub fn targets(&mut self, site: &Site<'a, 'src>) -> Vec<Target<'a, 'src>> {
        let Some(Fact::Targets(records)) = self.editor.fact(site) else { return Vec::new() };
        let mut targets = Vec::new();
        for record in records {
            let own = self.known.entry(record).or_insert_with(|| meanings(self.editor, record));
            targets.extend(own.by_text.get(site.place.text()).unwrap_or(&own.otherwise));
        }
        targets
    }

    pub fn at(&mut self, file: &File<'a, 'src>, offset: usize) -> Option<Name<'a, 'src>> {
        let sites = file.sites_at(&[Verb::Refers, Verb::Declares], offset);
        let mut targets: Vec<Target> = Vec::new();
        for &(verb, site) in &sites {
            let own = if verb == Verb::Refers { self.targets(&site) } else { vec![site.into()] };
            targets.extend(own);
        }
        let mut seen = HashSet::new();
        targets.retain(|target| seen.insert(target.span));
        Some(Name { site: sites.first()?.1, targets })
    }
}

fn meanings<'a, 'src>(editor: &Editor<'a, 'src>, record: u32) -> Meanings<'a, 'src> {
    let node = editor.node(record);
    let (own, others): (Vec<_>, Vec<_>) =
        editor.declarations(node).into_iter().partition(|site| site.extent == node);
    let mut by_text = HashMap::<_, Vec<Target>>::new();
    // The name of a function wins against a parameter of the same name.
    let hidden = |site: &&Site| own.iter().any(|own| own.place.text() == site.place.text());
    for &site in own.iter().chain(others.iter().filter(|site| !hidden(site))) {
        by_text.entry(site.place.text()).or_default().push(site.into());
    }
    let declared = if own.is_empty() { others } else { own };
    let mut otherwise = Vec::from_iter(declared.into_iter().map(Target::from));
    if otherwise.is_empty() && is_written(node) {
        otherwise.push(Target { span: node.span(), declaration: None });
    }
    Meanings { by_text, otherwise }
}

/// The declarations in a range, each once.
pub fn declarations<'a, 'src>(editor: &Editor<'a, 'src>, range: Span) -> Vec<Site<'a, 'src>> {
    let mut sites = editor.sites(Verb::Declares, range);
    sites.dedup_by_key(|site| site.place.span());
    sites
}

/// One of [`KINDS`]. A name whose kind is unknown, or could not be computed, is a variable.
pub fn kind(editor: &Editor, declaration: &Site) -> &'static str {
    let known = match editor.fact(declaration) {
        Some(Fact::Kind(kind)) => KINDS.into_iter().find(|&known| known == kind),
        _ => None,
    };
    known.unwrap_or("variable")
}

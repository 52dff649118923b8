//! A workspace, kept equal to the open documents and the files on disk.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use attrgram_engine::__private::AnyWorkspace;
use attrgram_engine::Span;
use gen_lsp_types::{Location, Uri};
use lsp_server::Notification;

use crate::client::Client;
use crate::disk::{self, Stamp};
use crate::documents::Documents;
use crate::positions::Lines;
use crate::uri;

pub struct Project {
    pub workspace: Box<dyn AnyWorkspace>,
    pub client: Client,
    pub extensions: Vec<String>,
    /// Why each file that is left out could not be read.
    pub unreadable: BTreeMap<String, String>,
    documents: Documents,
    /// How the editor spells the URI of each open file.
    open: HashMap<String, Uri>,
    on_disk: BTreeMap<String, Stamp>,
    lines: RefCell<HashMap<String, Rc<Lines>>>,
}

impl Project {
    pub fn new(workspace: Box<dyn AnyWorkspace>, client: Client, extensions: &[String]) -> Project {
        Project {
            workspace,
            client,
            extensions: extensions.iter().map(|own| own.trim_start_matches('.').into()).collect(),
            unreadable: BTreeMap::new(),
            documents: Documents::default(),
            open: HashMap::new(),
            on_disk: BTreeMap::new(),
            lines: RefCell::default(),
        }
    }

    /// The name of a file in the workspace. One outside the root goes by its URI.
    pub fn name(&self, uri: &Uri) -> String {
        let name = || disk::name(self.client.root.as_ref()?, &uri::to_path(&uri.0)?);
        name().unwrap_or_else(|| uri.0.clone())
    }

    pub fn uri(&self, name: &str) -> Uri {
        match (self.open.get(name), &self.client.root) {
            (Some(uri), _) => uri.clone(),
            (None, Some(root)) => uri::from_path(&root.join(name)),
            (None, None) => uri::from_path(name.as_ref()),
        }
    }

    /// Whether the editor can change a file. It cannot if the file came with the workspace.
    pub fn is_editable(&self, name: &str) -> bool {
        self.open.contains_key(name) || self.on_disk.contains_key(name)
    }

    /// The names and versions of the open files.
    pub fn versions(&self) -> impl Iterator<Item = (&str, i32)> {
        self.open
            .iter()
            .filter_map(|(name, uri)| Some((&**name, self.documents.0.get(uri)?.version)))
    }

    pub fn lines(&self, name: &str) -> Rc<Lines> {
        let mut known = self.lines.borrow_mut();
        let text = self.workspace.text(name).unwrap_or_default();
        let new = || Rc::new(Lines::new(text, self.client.encoding));
        known.entry(name.into()).or_insert_with(new).clone()
    }

    /// Takes a span within one file.
    pub fn location(&self, name: &str, span: Span) -> Location {
        Location { uri: self.uri(name), range: self.lines(name).range(span) }
    }

    /// Follows a notification about a document, and gives the name of that if it is of the language.
    pub fn follow(&mut self, notification: &Notification) -> Option<String> {
        let uri = self.documents.follow(notification, self.client.encoding)?;
        // One with no extension may be a script, or may not have been saved yet.
        let path = uri::to_path(&uri.0).filter(|path| path.extension().is_some());
        let is_foreign = path.is_some_and(|path| !disk::has_extension(&path, &self.extensions));
        if is_foreign && !self.extensions.is_empty() {
            return None;
        }
        let name = self.name(&uri);
        if self.documents.0.contains_key(&uri) {
            self.open.insert(name.clone(), uri);
        } else {
            self.open.remove(&name);
            // It may have been saved for the first time, or deleted.
            self.scan();
        }
        self.load(&name);
        Some(name)
    }

    /// Takes in what has changed on disk, and tells whether anything has.
    pub fn scan(&mut self) -> bool {
        let Some(root) = self.client.root.as_ref().filter(|_| !self.extensions.is_empty()) else {
            return false;
        };
        let before = std::mem::replace(&mut self.on_disk, disk::scan(root, &self.extensions));
        let gone = before.keys().filter(|name| !self.on_disk.contains_key(*name));
        let new = self.on_disk.iter().filter(|&(name, stamp)| before.get(name) != Some(stamp));
        let changed = Vec::from_iter(gone.chain(new.map(|(name, _)| name)).cloned());
        changed.iter().for_each(|name| self.load(name));
        !changed.is_empty()
    }

    /// Gives the workspace the present text of a file, or takes the file out.
    pub fn load(&mut self, name: &str) {
        self.lines.get_mut().remove(name);
        self.unreadable.remove(name);
        if let Some(document) = self.open.get(name).and_then(|uri| self.documents.0.get(uri)) {
            return self.workspace.set(name, &document.text);
        }
        let file = self.client.root.as_ref().zip(self.on_disk.get(name));
        match file.map(|(root, &stamp)| disk::read(&root.join(name), stamp)) {
            Some(Ok(text)) => self.workspace.set(name, &text),
            Some(Err(why)) => {
                self.unreadable.insert(name.into(), why);
                self.workspace.remove(name);
            }
            None => self.workspace.remove(name),
        }
    }
}

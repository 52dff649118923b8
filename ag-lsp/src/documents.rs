//! The texts that the editor has open, which count instead of the files on disk.

use std::collections::HashMap;

use gen_lsp_types::{
    DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams,
    TextDocumentContentChangeEvent as Change, TextDocumentItem, Uri,
};
use lsp_server::Notification;
use serde::de::DeserializeOwned;

use crate::positions::{Encoding, Lines};

#[derive(Default)]
pub struct Documents(pub HashMap<Uri, TextDocumentItem>);

impl Documents {
    /// Follows a notification that opens, changes or closes a document, and tells which that is.
    pub fn follow(&mut self, notification: &Notification, encoding: Encoding) -> Option<Uri> {
        match notification.method.as_str() {
            "textDocument/didOpen" => {
                let DidOpenTextDocumentParams { text_document } = params(notification)?;
                let uri = text_document.uri.clone();
                self.0.insert(uri.clone(), text_document);
                Some(uri)
            }
            "textDocument/didChange" => {
                let params: DidChangeTextDocumentParams = params(notification)?;
                let uri = params.text_document.text_document_identifier.uri;
                let document = self.0.get_mut(&uri)?;
                document.version = params.text_document.version;
                for change in params.content_changes {
                    apply(change, &mut document.text, encoding);
                }
                Some(uri)
            }
            "textDocument/didClose" => {
                let DidCloseTextDocumentParams { text_document } = params(notification)?;
                self.0.remove(&text_document.uri).map(|document| document.uri)
            }
            _ => None,
        }
    }
}

fn apply(change: Change, text: &mut String, encoding: Encoding) {
    match change {
        Change::TextDocumentContentChangePartial(part) => {
            let span = Lines::new(text, encoding).span(part.range);
            text.replace_range(span.range(), &part.text);
        }
        Change::TextDocumentContentChangeWholeDocument(whole) => *text = whole.text,
    }
}

/// A notification has no answer, so one that is malformed can only be ignored.
pub fn params<P: DeserializeOwned>(notification: &Notification) -> Option<P> {
    P::deserialize(&notification.params).ok()
}

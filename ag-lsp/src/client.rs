//! The handshake: what the editor can do, and what it is promised.

use std::path::PathBuf;

use gen_lsp_types::{
    CompletionOptions, InitializeResult, RenameOptions, SemanticTokensOptions, ServerCapabilities,
    ServerInfo, TextDocumentSyncKind, TextDocumentSyncOptions,
};
use lsp_server::{Connection, ErrorCode, Message, Response};
use serde_json::Value;

use crate::features::legend;
use crate::positions::Encoding;
use crate::transport::Peer;
use crate::uri;

pub struct Client {
    /// As it sent them. Only a few are read, so that an odd one elsewhere does no harm.
    pub params: Value,
    pub encoding: Encoding,
    pub root: Option<PathBuf>,
}

impl Client {
    /// Waits for `initialize`, and answers it. `None` if the editor leaves before.
    pub fn greet(connection: &Connection) -> Option<Client> {
        loop {
            match connection.receiver.recv().ok()? {
                Message::Request(request) if request.method == "initialize" => {
                    let client = Client::new(request.params);
                    connection.send(Response::new_ok(request.id, client.promise()));
                    return Some(client);
                }
                Message::Request(request) => {
                    let code = ErrorCode::ServerNotInitialized;
                    connection.refuse(request.id, code, "`initialize` must come first");
                }
                Message::Notification(notification) if notification.method == "exit" => {
                    return None;
                }
                _ => {}
            }
        }
    }

    fn new(params: Value) -> Client {
        let offered = params["capabilities"]["general"]["positionEncodings"].as_array();
        let mut offered = offered.into_iter().flatten().filter_map(Value::as_str);
        let encoding = offered.find_map(Encoding::named).unwrap_or(Encoding::Utf16);
        let uris = [&params["workspaceFolders"][0]["uri"], &params["rootUri"]];
        let root = uris.into_iter().find_map(|root| uri::to_path(root.as_str()?));
        let root = root.or_else(|| params["rootPath"].as_str().map(PathBuf::from));
        Client { params, encoding, root }
    }

    /// Whether it reports files that change on disk, once it is asked to.
    pub fn can_watch(&self) -> bool {
        self.can("/workspace/didChangeWatchedFiles/dynamicRegistration")
    }

    pub fn can_refresh_colours(&self) -> bool {
        self.can("/workspace/semanticTokens/refreshSupport")
    }

    pub fn can_nest_symbols(&self) -> bool {
        self.can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport")
    }

    fn can(&self, capability: &str) -> bool {
        self.params["capabilities"].pointer(capability) == Some(&Value::Bool(true))
    }

    /// It is the same for every spec, since one may gain its statements while it is served.
    fn promise(&self) -> InitializeResult {
        let sync = TextDocumentSyncOptions {
            open_close: Some(true),
            change: Some(TextDocumentSyncKind::Incremental),
            ..Default::default()
        };
        let colours = SemanticTokensOptions {
            legend: legend(),
            full: Some(true.into()),
            ..Default::default()
        };
        let completion =
            CompletionOptions { trigger_characters: Some(vec![".".into()]), ..Default::default() };
        let rename = RenameOptions { prepare_provider: Some(true), ..Default::default() };
        let capabilities = ServerCapabilities {
            position_encoding: Some(self.encoding.kind()),
            text_document_sync: Some(sync.into()),
            semantic_tokens_provider: Some(colours.into()),
            completion_provider: Some(completion),
            rename_provider: Some(rename.into()),
            hover_provider: Some(true.into()),
            definition_provider: Some(true.into()),
            references_provider: Some(true.into()),
            document_highlight_provider: Some(true.into()),
            document_symbol_provider: Some(true.into()),
            workspace_symbol_provider: Some(true.into()),
            code_action_provider: Some(true.into()),
            folding_range_provider: Some(true.into()),
            selection_range_provider: Some(true.into()),
            ..Default::default()
        };
        let version = Some(env!("CARGO_PKG_VERSION").into());
        let server_info = Some(ServerInfo { name: "attrgram".into(), version });
        InitializeResult { capabilities, server_info }
    }
}

//! The answer to each request.
//!
//! | module | answers |
//! |---|---|
//! | `diagnostics` | diagnostics and their fixes |
//! | `colours` | semantic tokens |
//! | `structure` | folding and selection ranges |
//! | `hover`, `completion` | those |
//! | `navigation`, `rename` | definition, references, highlights and rename, from what `names` finds |
//! | `symbols` | the outline and the symbols of the workspace |

mod colours;
mod completion;
mod diagnostics;
mod file;
mod hover;
mod names;
mod navigation;
mod rename;
mod structure;
mod symbols;

use lsp_server::ErrorCode;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::project::Project;
pub use colours::legend;
pub use diagnostics::Published;

/// Why a request has no result.
pub struct Refusal(pub ErrorCode, pub String);

pub fn answer(project: &mut Project, method: &str, params: Value) -> Result<Value, Refusal> {
    match method {
        "textDocument/codeAction" => call(params, |own| Ok(diagnostics::fixes(project, &own))),
        "textDocument/completion" => call(params, |own| Ok(completion::complete(project, &own))),
        "textDocument/definition" => call(params, |own| Ok(navigation::definition(project, &own))),
        "textDocument/documentHighlight" => {
            call(params, |own| Ok(navigation::highlights(project, &own)))
        }
        "textDocument/documentSymbol" if project.client.can_nest_symbols() => {
            call(params, |own| Ok(symbols::outline(project, &own)))
        }
        "textDocument/documentSymbol" => call(params, |own| Ok(symbols::of_file(project, &own))),
        "textDocument/foldingRange" => call(params, |own| Ok(structure::folds(project, &own))),
        "textDocument/hover" => call(params, |own| Ok(hover::hover(project, &own))),
        "textDocument/prepareRename" => call(params, |own| rename::prepare(project, &own)),
        "textDocument/references" => call(params, |own| Ok(navigation::references(project, &own))),
        "textDocument/rename" => call(params, |own| rename::rename(project, &own)),
        "textDocument/selectionRange" => {
            call(params, |own| Ok(structure::selections(project, &own)))
        }
        "textDocument/semanticTokens/full" => {
            call(params, |own| Ok(colours::colours(project, &own)))
        }
        "workspace/symbol" => call(params, |own| Ok(symbols::search(project, &own))),
        _ => Err(Refusal(ErrorCode::MethodNotFound, format!("this server has no `{method}`"))),
    }
}

fn call<P: DeserializeOwned, R: Serialize>(
    params: Value,
    feature: impl FnOnce(P) -> Result<R, Refusal>,
) -> Result<Value, Refusal> {
    let params = serde_json::from_value(params)
        .map_err(|error| Refusal(ErrorCode::InvalidParams, error.to_string()))?;
    serde_json::to_value(feature(params)?)
        .map_err(|error| Refusal(ErrorCode::InternalError, error.to_string()))
}

//! A language server for any spec with a workspace.
//!
//! **This crate is internal.** Depend on `attrgram` with its feature `lsp`.
//!
//! | module | has |
//! |---|---|
//! | `transport` | messages on a pair of streams, which nothing else can print to |
//! | `client` | the handshake, and what the editor can do |
//! | `server` | the loop: what is answered when |
//! | `project` | the workspace, kept equal to the open `documents` and the files on `disk` |
//! | `positions`, `uri` | the protocol's names for offsets and files |
//! | `features` | the answers |
//! | `relay` | stands before a server that is replaced whenever its spec is built anew |
//! | `program` | the `main` of such a server |

mod client;
mod disk;
mod documents;
mod features;
mod positions;
mod program;
mod project;
mod relay;
mod server;
mod transport;
mod uri;

use std::process::ExitCode;

use attrgram_engine::{Spec, Workspace};

/// Where this package's sources are. The build script of `agc` takes a copy.
#[doc(hidden)]
pub const SOURCES: &str = env!("CARGO_MANIFEST_DIR");

/// Is a language server on standard input and output, until the editor ends it.
///
/// It serves the files under the editor's root that have one of the `extensions`, which are written
/// without a dot, and those that the editor opens. What `workspace` has already, such as a prelude,
/// stays in it unless such a file has the same name.
///
/// From this call on, whatever the process prints to standard output goes to standard error.
pub fn serve<S: Spec, const FILES: bool>(
    workspace: Workspace<S, FILES>,
    extensions: &[&str],
) -> ExitCode {
    let extensions = Vec::from_iter(extensions.iter().map(|&own| own.to_owned()));
    __private::serve_any(Box::new(workspace), &extensions)
}

/// What only `agc` and the tests call. It may change in any release.
#[doc(hidden)]
pub mod __private {
    use std::process::ExitCode;

    use attrgram_engine::__private::AnyWorkspace;
    pub use lsp_server::{Connection, Message};

    pub use crate::program::{Options, main};
    pub use crate::relay::{Build, relay};
    pub use crate::server::run;
    pub use crate::transport::on_stdio;

    /// As [`serve`](crate::serve).
    pub fn serve_any(workspace: Box<dyn AnyWorkspace>, extensions: &[String]) -> ExitCode {
        let is_orderly = on_stdio(|connection| run(connection, workspace, extensions));
        if is_orderly { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

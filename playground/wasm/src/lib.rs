//! The workbench as WebAssembly: a request in JSON goes in, and an answer in JSON comes out.
//!
//! ```text
//! exports ─► request ─► notation ─► language ─► trees ─► tabs or files ─► answer
//!                                       └─────────┴────► faults ────────────┘
//! ```
//!
//! `playground/src/engine/protocol.ts` has the types of both.

mod advice;
mod answer;
mod exports;
mod faults;
mod files;
mod language;
mod notation;
mod request;
mod subject;
mod tabs;

// The very list that `agc` has, without building the compiled specs beside it.
#[expect(dead_code, reason = "the page finds a classic by itself")]
#[path = "../../../specs/src/textbook.rs"]
mod classics;

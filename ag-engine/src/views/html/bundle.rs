//! Joins the modules in `script/` into one script, since a single file has nothing to import from.
//!
//! They then share one scope, so no two may declare the same name at their top level.

use std::fmt::{self, Write};

/// Each after those that it imports.
const MODULES: &[&str] = &[
    include_str!("script/dom.js"),
    include_str!("script/lists.js"),
    include_str!("script/text.js"),
    include_str!("script/read_nodes.js"),
    include_str!("script/read_values.js"),
    include_str!("script/read_steps.js"),
    include_str!("script/model.js"),
    include_str!("script/state.js"),
    include_str!("script/positions.js"),
    include_str!("script/wording.js"),
    include_str!("script/boxes.js"),
    include_str!("script/layout.js"),
    include_str!("script/camera.js"),
    include_str!("script/edges.js"),
    include_str!("script/arrows.js"),
    include_str!("script/overview.js"),
    include_str!("script/tree.js"),
    include_str!("script/source.js"),
    include_str!("script/links.js"),
    include_str!("script/whole_value.js"),
    include_str!("script/value_details.js"),
    include_str!("script/node_details.js"),
    include_str!("script/details.js"),
    include_str!("script/frame.js"),
    include_str!("script/host.js"),
    include_str!("script/selection.js"),
    include_str!("script/switches.js"),
    include_str!("script/search.js"),
    include_str!("script/gestures.js"),
    include_str!("script/commands.js"),
    include_str!("script/pointer.js"),
    include_str!("script/counterparts.js"),
    include_str!("script/start.js"),
];

/// Leaves out comments and imports. An import must be on one line.
pub(super) fn write(out: &mut dyn Write) -> fmt::Result {
    // Within a strict block, a name that is declared twice is an error.
    out.write_str("\"use strict\";\n{\n")?;
    for line in MODULES.iter().flat_map(|module| module.lines()) {
        if !is_comment(line.trim()) && !line.starts_with("import ") {
            writeln!(out, "{}", line.strip_prefix("export ").unwrap_or(line))?;
        }
    }
    out.write_str("}\n")
}

/// Whether a line is all comment. No line of code starts with `*`, but one may start with a cast.
fn is_comment(line: &str) -> bool {
    let is_doc = line.starts_with("/**") && !line.contains("*/ ");
    is_doc || line.starts_with("//") || line.starts_with('*')
}

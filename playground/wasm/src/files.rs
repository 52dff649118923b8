//! What can be downloaded from a tab: the files that `agc` would write.

use attrgram_engine::View;
use attrgram_workbench::{graph, table};

use crate::subject::{self, Subject, Written};

pub fn file(subject: &Subject, format: &str) -> Written {
    let request = subject.request;
    match request.choice("tab") {
        "tree" => {
            let draw = |view: View| match format {
                "svg" => view.to_svg(),
                "arrows" => view.arrows().to_svg(),
                "dot" => view.to_dot(),
                "tikz" => view.to_tikz(),
                _ => view.to_html(),
            };
            subject.trees.map(|trees| trees.with_view(request, draw)).transpose()
        }
        "graph" => subject.graph(match format {
            "svg" => graph::Format::Svg,
            "tikz" => graph::Format::Tikz,
            _ => graph::Format::Dot,
        }),
        tab => {
            let Some(grammar) = subject.grammar() else { return Ok(None) };
            let method = request.class("table").filter(|_| tab == "tables");
            let format = match format {
                "svg" => table::Format::Svg,
                "dot" => table::Format::Dot,
                "tikz" => table::Format::Tikz,
                "latex" => table::Format::Latex,
                _ => table::Format::Text,
            };
            subject::table(&grammar, method, format)
        }
    }
}

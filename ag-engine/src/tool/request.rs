//! What the caller wants to see, and whether the grammar can give it.

use std::collections::BTreeSet;

use crate::escape::quoted;
use crate::schema::Schema;
use crate::views::is_visible;

/// How to print an annotated tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// An outline, one node to a line.
    #[default]
    Text,
    /// Flat JSON.
    Json,
    /// A graph for Graphviz.
    Dot,
    /// A picture.
    Svg,
    /// An interactive page.
    Html,
}

/// The options of one evaluation.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// How to print the tree.
    pub format: Format,
    /// The attributes to show in the tree, if not all.
    pub only: Option<Vec<String>>,
    /// How many levels to show below the root, if not all.
    pub depth: Option<usize>,
    /// Whether a chain of only children takes one line.
    pub fold: bool,
    /// Whether the text is plain ASCII.
    pub ascii: bool,
    /// Whether a picture has dependency arrows.
    pub arrows: bool,
    /// Whether to print the steps of the evaluation instead of the tree.
    pub trace: bool,
    /// The result to print instead of the tree.
    pub attr: Option<String>,
    /// What diagnostics call the input.
    pub file_name: String,
    /// Whether diagnostics are coloured.
    pub colour: bool,
}

impl Request {
    /// Gives the index of the attribute that `attr` names, or says why the request cannot be met.
    ///
    /// It needs no input, so a caller can refuse before it waits for any.
    pub fn check(&self, schema: &Schema) -> Result<Option<usize>, String> {
        self.check_format()?;
        let spec = schema.name;
        let name_of = |&attribute: &usize| schema.attributes[attribute].name;
        if !schema.has_parser {
            return Err(format!(
                "`{spec}` has `parser = none`, so it cannot read a text\n\
                 make its trees in Rust, with the `build` constructors"
            ));
        }
        if !schema.inputs.is_empty() {
            let inputs = list(schema.inputs.iter().map(name_of));
            return Err(format!(
                "`{spec}` has inputs, which only a Rust caller can supply: {inputs}\n\
                 end the declaration of each with `= value;`, or take `{}` out of its `on` list",
                schema.symbols[schema.start].name
            ));
        }
        let visible = || schema.attributes.iter().filter(|a| is_visible(a)).map(|a| a.name);
        if let Some(name) = self.only.iter().flatten().find(|name| !visible().any(|n| n == *name)) {
            let name = quoted(name);
            let choices = list(visible());
            return Err(format!("`{spec}` has no attribute {name}\nits attributes are: {choices}"));
        }
        let Some(name) = &self.attr else { return Ok(None) };
        match schema.outputs.iter().find(|output| name_of(output) == name) {
            Some(&output) => Ok(Some(output)),
            None => {
                let name = quoted(name);
                let choices = list(schema.outputs.iter().map(name_of));
                Err(format!("`{spec}` has no result {name}\nits results are: {choices}"))
            }
        }
    }

    /// Refuses an option that the format would ignore.
    fn check_format(&self) -> Result<(), String> {
        let is_text = self.format == Format::Text;
        let is_picture = matches!(self.format, Format::Dot | Format::Svg);
        let (option, formats) = if self.arrows && !is_picture {
            ("--arrows", "svg or dot")
        } else if self.depth.is_some() && !is_text && !is_picture {
            ("--depth", "text, svg or dot")
        } else if (self.fold || self.ascii) && !is_text {
            (if self.fold { "--fold" } else { "--ascii" }, "text")
        } else {
            return Ok(());
        };
        Err(format!("{option} needs --format {formats}"))
    }
}

/// Each name once, in alphabetical order.
fn list(names: impl Iterator<Item = &'static str>) -> String {
    let names = Vec::from_iter(BTreeSet::from_iter(names));
    if names.is_empty() { "(none)".to_owned() } else { names.join(", ") }
}

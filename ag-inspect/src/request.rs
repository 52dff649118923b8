//! What the caller wants to see, and whether the grammar can give it.

use attrgram_engine::__private::internals::{is_visible, name_list, naming, quoted};
use attrgram_engine::__private::schema::Schema;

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
    /// The same picture, for LaTeX.
    Tikz,
    /// An interactive page.
    Html,
}

impl Format {
    /// Whether it draws.
    pub fn is_picture(self) -> bool {
        matches!(self, Format::Dot | Format::Svg | Format::Tikz)
    }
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
    /// Whether the picture of that result has equal subtrees once.
    pub dag: bool,
    /// Whether to repair the text, and go on after a failure.
    pub recover: bool,
    /// What diagnostics call the input.
    pub file_name: String,
    /// Whether diagnostics are coloured.
    pub colour: bool,
}

/// What a request prints.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    /// The annotated tree, or its trace.
    Tree,
    /// The result with this attribute index.
    Output(usize),
    /// The value with this name, of the first node in pre-order that has one.
    Outermost(&'a str),
}

impl Request {
    /// Gives what to print, or says why the request cannot be met.
    ///
    /// It needs no input, so a caller can refuse before it waits for any.
    pub fn wanted(&self, schema: &Schema) -> Result<Wanted<'_>, String> {
        self.check_format()?;
        for name in self.only.iter().flatten() {
            naming::check(schema, name, is_visible)?;
        }
        let Some(name) = &self.attr else { return Ok(Wanted::Tree) };
        let covered = naming::covered(schema, &[name]);
        if let Some(&output) = schema.outputs.iter().find(|&&output| covered[output]) {
            return Ok(Wanted::Output(output));
        }
        if naming::has_symbol(schema, name) {
            naming::check(schema, name, naming::has_value)?;
            return Ok(Wanted::Outermost(name));
        }
        let results = schema.outputs.iter().map(|&output| schema.attributes[output].name);
        let choices = name_list(results);
        Err(format!("`{}` has no result {}\nits results are: {choices}", schema.name, quoted(name)))
    }

    /// Refuses an option that the format would ignore.
    fn check_format(&self) -> Result<(), String> {
        let is_text = self.format == Format::Text;
        let is_picture = self.format.is_picture();
        let (option, formats) = if self.arrows && !is_picture {
            ("--arrows", "svg, tikz or dot")
        } else if self.dag && !is_picture {
            ("--dag", "svg, tikz or dot")
        } else if self.attr.is_some() && !is_text && !is_picture {
            ("--attr", "text, svg, tikz or dot")
        } else if self.depth.is_some() && !is_text && !is_picture {
            ("--depth", "text, svg, tikz or dot")
        } else if (self.fold || self.ascii) && !is_text {
            (if self.fold { "--fold" } else { "--ascii" }, "text")
        } else {
            return Ok(());
        };
        Err(format!("{option} needs --format {formats}"))
    }
}

//! What `graph` can be asked for.

/// How to print a graph.
#[derive(Clone, Copy)]
pub enum Format {
    /// One attribute to a line, with what it reads.
    Text,
    /// For Graphviz.
    Dot,
    /// A picture.
    Svg,
    /// The same picture, for LaTeX.
    Tikz,
}

/// What to show of a graph, and how.
#[derive(Clone)]
pub struct Options {
    /// How to print it.
    pub format: Format,
    /// The attributes to show, if not all.
    pub only: Option<Vec<String>>,
}

impl From<Format> for Options {
    fn from(format: Format) -> Options {
        Options { format, only: None }
    }
}

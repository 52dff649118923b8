//! An annotated tree as one interactive page: a fixed frame, style and script around its data.

use std::fmt::{self, Display};
use std::io::{self, Write};

use super::View;

mod bundle;
mod data;

const HEAD: &str = concat!(
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n",
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
    "<meta http-equiv=\"Content-Security-Policy\" ",
    "content=\"default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'\">\n",
    "<title>Annotated tree</title>\n<style>\n",
    include_str!("style/frame.css"),
    include_str!("style/source.css"),
    include_str!("style/tree.css"),
    include_str!("style/details.css"),
    include_str!("style/small.css"),
    "</style>\n",
    include_str!("body.html"),
    "<script id=\"data\" type=\"application/json\">",
);

impl View<'_, '_> {
    /// The tree as an interactive page: one HTML file that uses no network.
    ///
    /// It shows the source beside the tree, each value's equation and dependencies, an order of
    /// evaluation and the diagnostics. It holds the 50,000 nodes nearest the root, and says what it
    /// left out. Attributes that [`only`](View::only) hides are still in its details pane.
    pub fn to_html(&self) -> String {
        Page(Some(self)).to_string()
    }

    /// Writes what [`to_html`](View::to_html) gives, as it goes. It does its own buffering.
    pub fn write_html(&self, out: impl io::Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        write!(out, "{}", Page(Some(self)))?;
        out.flush()
    }
}

/// The JSON that a view's page holds. A page in a frame shows it when its parent posts it.
pub fn page_data(view: &View) -> String {
    let mut json = String::new();
    // Writing to a string cannot fail.
    let _ = data::write(view, &mut json);
    json
}

/// A page with no tree, which waits for its parent to post one.
pub fn empty_page() -> String {
    Page(None).to_string()
}

/// Fails only if the destination does.
struct Page<'v, 'a, 'src>(Option<&'v View<'a, 'src>>);

impl Display for Page<'_, '_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(HEAD)?;
        match self.0 {
            Some(view) => data::write(view, f)?,
            None => f.write_str("null")?,
        }
        f.write_str("</script>\n<script>\n")?;
        bundle::write(f)?;
        f.write_str("</script>\n</html>\n")
    }
}

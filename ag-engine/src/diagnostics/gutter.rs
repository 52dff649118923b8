//! Puts the true line numbers into a picture that ariadne drew of excerpts.
//!
//! ariadne numbers the lines of its source from 1, whatever display offset it is given. Padding an
//! excerpt with blank lines would cost time and memory for every line of the file in every report.
//!
//! This reads the picture row by row, so the manifest pins ariadne's version, and `tests.rs` holds
//! whole pictures that fail if it draws differently.

/// Stands for a file's name in the picture. All other text is escaped, so it cannot occur there.
pub(super) const FILE_MARK: char = '\0';

/// The characters that end the gutter on a row of the picture.
const BORDER: [char; 5] = ['│', '┆', '╭', '├', '╯'];

/// The truth about the excerpt of one file.
pub(super) struct Section {
    /// `FILE:LINE:COLUMN`.
    pub heading: String,
    pub line_numbers: Vec<usize>,
}

/// Rewrites the headings and the gutter. The sections are in the picture's order.
pub(super) fn renumber(picture: &str, sections: &[Section]) -> String {
    let highest = sections.iter().flat_map(|section| &section.line_numbers).max();
    let width = highest.map_or(0, |number| number.to_string().len());
    let mut sections = sections.iter();
    let mut line_numbers: &[usize] = &[];

    let (title, rows) = picture.split_once('\n').unwrap_or((picture, ""));
    let mut out = format!("{title}\n");
    for row in rows.lines() {
        let (gutter, body) = row.split_at(row.find(BORDER).unwrap_or(0));
        // A colour is set by an escape sequence that ends in `m`, ahead of any number.
        let (colour, number) = gutter.split_at(gutter.rfind('m').map_or(0, |at| at + 1));
        out += colour.trim_start();
        if body.starts_with('╯') {
            out += &"─".repeat(width + 2);
        } else {
            let index = number.trim().parse::<usize>().ok().and_then(|n| n.checked_sub(1));
            let number = index.and_then(|index| line_numbers.get(index));
            out += &format!(" {:>width$} ", number.map(usize::to_string).unwrap_or_default());
        }
        if let Some((opening, rest)) = body.split_once(FILE_MARK)
            && let Some(section) = sections.next()
        {
            let closing = rest.trim_start_matches(|c| c != ' ');
            out.extend([opening, &section.heading, closing]);
            line_numbers = &section.line_numbers;
        } else {
            out += body.trim_end();
        }
        out.push('\n');
    }
    out
}

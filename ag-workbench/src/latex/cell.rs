//! Lines of LaTeX whose width is roughly known, so that none grows too long for a page.

/// Lines are wrapped at this many columns.
pub const COLUMNS: usize = 72;

/// LaTeX that is not broken.
#[derive(Clone, Default)]
pub struct Line {
    pub tex: String,
    /// In columns of the typewriter font, roughly.
    pub width: usize,
}

/// The content of a table's cell.
#[derive(Clone, Default)]
pub struct Cell {
    pub lines: Vec<Line>,
}

impl Cell {
    /// A short text of our own, which is LaTeX already.
    pub fn of(tex: impl ToString) -> Cell {
        let tex = tex.to_string();
        Cell { lines: vec![Line { width: tex.len(), tex }] }
    }

    /// The cells, one below the other.
    pub fn stack(cells: impl IntoIterator<Item = Cell>) -> Cell {
        Cell { lines: cells.into_iter().flat_map(|cell| cell.lines).collect() }
    }

    pub fn width(&self) -> usize {
        self.lines.iter().map(|line| line.width).max().unwrap_or(0)
    }

    /// Adds a word after a blank, or on a new, indented line.
    pub fn push(&mut self, word: Line) {
        match self.lines.last_mut() {
            None => self.lines.push(word),
            Some(line) if line.width + word.width < COLUMNS => {
                // A roman blank is too narrow to part two words in typewriter type.
                let blank = if word.tex.starts_with(r"\texttt") { r"\,~" } else { "~" };
                line.tex.extend([blank, &word.tex]);
                line.width += 1 + word.width;
            }
            Some(_) => {
                let tex = format!(r"\quad{{}}{}", word.tex);
                self.lines.push(Line { tex, width: 2 + word.width });
            }
        }
    }

    /// Adds each line of another cell as a word.
    pub fn append(&mut self, other: Cell) {
        other.lines.into_iter().for_each(|line| self.push(line));
    }

    /// Adds a comma, with no blank before it.
    pub fn push_comma(&mut self) {
        if let Some(line) = self.lines.last_mut() {
            line.tex.push(',');
            line.width += 1;
        }
    }

    /// Makes each line the argument of a command.
    pub fn within(mut self, command: &str) -> Cell {
        for line in &mut self.lines {
            line.tex = format!("{command}{{{}}}", line.tex);
        }
        self
    }
}

//! A file that pdflatex compiles as it is, and that another document can also `\input` or paste.
//!
//! LaTeX makes `\@nodocument` harmless at `\begin{document}`, which tells the two uses apart. Alone,
//! each block is a page of its own size. In a document it is centred, and shrunk if it does not fit.
//! A frame of Beamer can hold neither a `#` nor a bare `\begin{document}`, so the file has none.

use std::fmt::{self, Display};

/// The package that a file needs.
#[derive(Clone, Copy)]
pub enum Package {
    /// For pictures.
    Tikz,
    /// For tables, which need it only to shrink.
    Graphicx,
}

/// Displays as a whole file.
pub struct Document<'a> {
    /// What the blocks need.
    pub package: Package,
    /// Each is a `tikzpicture` or a `tabular`. It uses nothing that the rest of the file defines,
    /// so that it can be cut out.
    pub blocks: &'a [String],
}

impl Display for Document<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (package, block) = match self.package {
            Package::Tikz => ("tikz", "the tikzpicture"),
            Package::Graphicx => ("graphicx", "a tabular"),
        };
        write!(
            f,
            r"% Compile this file with pdflatex, or \input it in a document that uses the package {package}.
% You can also cut out {block}, which needs nothing else from here.
\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\agshow{{\par
    \ifdefined\resizebox
      \ifdim\wd0>\linewidth \sbox0{{\resizebox{{\linewidth}}{{!}}{{\box0}}}}\fi
      \ifdim\dimexpr\ht0+\dp0>.8\textheight \sbox0{{\resizebox*{{!}}{{.8\textheight}}{{\box0}}}}\fi
    \fi
    {{\centering\leavevmode\box0\par}}\medskip}}%
  \def\agend{{}}%
\else
  \documentclass{{article}}
  \usepackage{{{package}}}
  \ifdefined\pdfpagewidth\else \let\pdfpagewidth\pagewidth \let\pdfpageheight\pageheight \fi
  \def\agbegin{{\begin{{document}}}}\agbegin
  \hoffset=-1in \voffset=-1in
  \def\agshow{{\pdfpagewidth=\dimexpr\wd0+12pt\relax \pdfpageheight=\dimexpr\ht0+\dp0+12pt\relax
    \shipout\vbox{{\kern6pt\hbox{{\kern6pt\box0}}}}}}
  \def\agend{{\end{{document}}}}
\fi
"
        )?;
        for block in self.blocks {
            write!(f, "\n\\setbox0=\\hbox{{%\n{}}}\\agshow\n", block.trim_end())?;
        }
        f.write_str("\n\\agend\n")
    }
}

//! Prints a picture in the format that was asked for.

use std::io::{self, Write};

use attrgram_engine::__private::internals::{Dot, Sheet, Svg};
use attrgram_engine::__private::write_tikz;

use crate::Format;

/// Writes a sheet in a format that [is a picture](Format::is_picture).
pub fn print_sheet(sheet: &Sheet, format: Format, out: &mut dyn Write) -> io::Result<()> {
    match format {
        Format::Dot => write!(out, "{}", Dot(sheet)),
        Format::Tikz => write_tikz(&sheet.draw(), out),
        _ => write!(out, "{}", Svg(&sheet.draw())),
    }
}

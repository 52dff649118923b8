//! `--set`, which several commands share.

use attrgram_workbench::textbook::Extras;

/// The inherited attributes of the root.
#[derive(clap::Args)]
pub struct Inherited {
    /// Give the root of the tree an inherited attribute; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
}

impl Inherited {
    pub fn extras(self, output: bool) -> Extras {
        Extras { output, inputs: self.set }
    }
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write NAME=VALUE, as in `--set depth=0`")?;
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

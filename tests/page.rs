//! The HTML page, used in headless Chromium. `page/driver.js` has the scenarios.

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use attrgram::grammar;
use attrgram_specs::{calc, decl};

#[grammar]
mod lines {
    rules! {
        token word = r"[^\s]+";

        /// For the tree only.
        syn copy: &'src str on Item;

        List -> Item* {}
        Item -> word {
            Item.copy = word.text;
            ensure!(!word.text.starts_with('<'), word, "{} is markup", word.text);
        }
    }
}

const AWKWARD: &str =
    "\u{feff}é🦀 漢字\r\n</script><b>x <!--<script>\r\n\t\"'&amp; \x1b[31m last\r\n";

macro_rules! page {
    ($spec:ident, $text:expr) => {
        $spec::annotate(&$spec::parse($text).unwrap()).unwrap().to_html()
    };
}

/// Runs one scenario at the end of the page, and reads its verdict from the DOM.
fn drive(scenario: &str, page: &str) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("page-{scenario}"));
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    let (file, driver) = (folder.join("page.html"), include_str!("page/driver.js"));
    fs::write(&file, format!("{page}<script>{{{driver}\nrun('{scenario}');}}</script>")).unwrap();

    let mut chromium = Command::new(env::var_os("CHROMIUM").unwrap_or("chromium".into()));
    chromium.args(["--headless", "--disable-gpu", "--no-first-run", "--window-size=1280,800"]);
    chromium.args(["--disable-background-networking", "--disable-component-update"]);
    chromium.args(["--disable-quic", "--disable-sync", "--dump-dom"]);
    chromium.arg(format!("--user-data-dir={}", folder.join("profile").display()));
    // Chromium's sandbox does not start as root.
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::uid(&file.metadata().unwrap()) == 0 {
        chromium.arg("--no-sandbox");
    }
    let is_required = env::var_os("ATTRGRAM_REQUIRE_CHROMIUM").is_some();
    let output = match chromium.arg(&file).output() {
        Err(error) if error.kind() == ErrorKind::NotFound && !is_required => {
            return eprintln!("skipped: no `chromium` on the path, and CHROMIUM names none");
        }
        output => output.expect("Chromium should start"),
    };
    let dom = String::from_utf8_lossy(&output.stdout);
    let verdict = dom.split("data-verdict=\"").nth(1).and_then(|rest| rest.split('"').next());
    let verdict = verdict.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    assert_eq!(verdict, "passed", "in {}", file.display());
}

#[test]
fn the_mouse_and_the_keys_explore_a_tree() {
    drive("explore", &page!(calc, "23 * 5 + 4$"));
}

#[test]
fn inherited_values_and_diagnostics_are_in_place() {
    drive("declarations", &page!(decl, "real a,\r\n b, a"));
}

#[test]
fn awkward_text_stays_text_and_in_its_place() {
    let page = page!(lines, AWKWARD);
    assert!(!page.contains('\x1b') && !page.contains("<!--"));
    assert_eq!(page.matches("</script").count(), 2);
    drive("awkward", &page);
}

#[test]
fn a_deep_tree_of_20_000_nodes_draws_only_what_is_in_view() {
    drive("large", &page!(calc, &format!("{}7", "1 +\n".repeat(4_000))));
}

#[test]
fn past_its_limit_the_page_says_what_it_left_out() {
    drive("oversized", &page!(lines, &"a\n".repeat(50_005)));
}

#[test]
fn streaming_gives_the_same_page_and_reports_a_full_destination() {
    let tree = calc::parse("1 + 2").unwrap();
    let annotated = calc::annotate(&tree).unwrap();
    let mut written = Vec::new();
    annotated.write_html(&mut written).unwrap();
    assert_eq!(written, annotated.to_html().as_bytes());
    assert!(annotated.write_html(&mut [0; 100][..]).is_err());
    assert!(!annotated.to_html().contains("://"));
}

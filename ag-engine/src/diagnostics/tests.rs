use super::*;
use crate::escape::is_disruptive;

const PIECES: [&str; 14] =
    ["a", "m1", " ", "\n", "\r\n", "\r", "\t", "é", "漢", "\u{301}", "\x1b", "\0", "\u{2028}", "│"];

fn random_text(rng: &mut fastrand::Rng, pieces: usize) -> String {
    let mut text = String::from(["", "", "\u{feff}"][rng.usize(..3)]);
    for _ in 0..rng.usize(..pieces) {
        let times = if rng.u8(..20) == 0 { 130 } else { 1 };
        text += &PIECES[rng.usize(..PIECES.len())].repeat(times);
    }
    text
}

fn random_span(rng: &mut fastrand::Rng, text: &str) -> Span {
    Span::new(rng.usize(..text.len() + 3), rng.usize(..text.len() + 3))
}

/// A line and column found by stepping over each character that ends at or before `offset`.
fn naive_position(text: &str, offset: usize) -> (usize, usize) {
    let mut line = 1;
    let mut column = 1;
    for (at, c) in text.char_indices().take_while(|(at, c)| at + c.len_utf8() <= offset) {
        match c {
            '\n' => (line, column) = (line + 1, 1),
            '\r' if text[at..].starts_with("\r\n") => {}
            '\u{feff}' if at == 0 => {}
            _ => column += 1,
        }
    }
    (line, column)
}

fn label<'a>(text: &'a str, part: &str, message: &'a str) -> Underline<'a> {
    let start = text.find(part).unwrap();
    Underline { file: "f", text, span: Span::new(start, start + part.len()), message }
}

fn report(labels: Vec<Underline<'_>>) -> Report<'_> {
    Report { severity: Severity::Error, message: "bad", labels, notes: vec![], help: None }
}

#[track_caller]
fn check(report: Report<'_>, expected: &str) {
    let picture = report.render(false);
    assert!(picture == expected[1..], "\n{picture}");
}

fn without_colour(picture: &str) -> String {
    let mut parts = picture.split('\x1b');
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |plain, part| plain + part.split_once('m').unwrap().1)
}

#[test]
fn positions_agree_with_a_naive_count() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..300 {
        let text = random_text(&mut rng, if round % 30 == 0 { 2000 } else { 12 });
        let found = (0..10).map(|_| (Severity::Error, random_span(&mut rng, &text), String::new()));
        let diagnostics = locate(&text, found.collect());
        assert!(diagnostics.is_sorted_by_key(|d| d.span));
        let mut positions = Positions::new(&text);
        for Diagnostic { span, line, column, .. } in diagnostics.into_iter().rev() {
            assert!(text.get(span.range()).is_some());
            assert_eq!((line, column), naive_position(&text, span.start), "{text:?} {span}");
            let position = positions.at(span.start);
            assert_eq!((position.line, position.column), (line, column));
        }
    }
}

#[test]
fn an_error_prints_a_line_for_each_diagnostic() {
    let found = vec![
        (Severity::Warning, Span::new(2, 3), "a".into()),
        (Severity::Error, Span::new(2, 3), "b\nc".into()),
        (Severity::Error, Span::new(0, 1), "d".into()),
    ];
    let error = Error::new(locate("x\ny", found));
    assert_eq!(format!("{error:?}"), "1:1: d\n2:1: b\\nc\n2:1: warning: a");
    let _: Box<dyn std::error::Error + Send + Sync> = error.into();
}

#[test]
fn any_report_is_clean_and_has_true_headings() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..400 {
        let texts = [random_text(&mut rng, 20), random_text(&mut rng, 20)];
        let noise = random_text(&mut rng, 5);
        let labels = (0..rng.usize(..5)).map(|_| {
            let text = &texts[rng.usize(..2)];
            Underline { file: &noise, text, span: random_span(&mut rng, text), message: "label" }
        });
        let report = Report {
            message: &noise,
            notes: vec![&noise],
            help: Some(&noise),
            ..report(labels.collect())
        };
        let picture = report.render(false);
        assert!(!picture.contains(|c| c != '\n' && is_disruptive(c)), "{picture:?}");
        assert_eq!(picture.matches("label").count(), report.labels.len(), "{picture}");
        if let Some(primary) = report.labels.first() {
            let (line, column) = naive_position(primary.text, primary.span.start);
            assert!(picture.lines().nth(1).unwrap().ends_with(&format!(":{line}:{column} ]")));
        }
        let coloured = without_colour(&report.render(true));
        assert!(coloured.lines().map(str::trim_end).eq(picture.lines().map(str::trim_end)));
    }
}

#[test]
fn crlf_and_a_byte_order_mark_change_nothing() {
    let draw = |text: &str, newline: &str| {
        let spanning = format!("b{newline}c{newline}");
        report(vec![label(text, "a", ""), label(text, &spanning, "")]).render(false)
    };
    assert_eq!(draw("\u{feff}a b\r\nc\r\nd", "\r\n"), draw("a b\nc\nd", "\n"));
}

#[test]
fn a_huge_line_is_shortened_around_the_place() {
    let text = format!("{0}fault{0}", "x".repeat(100_000));
    let picture = report(vec![label(&text, "fault", "")]).render(false);
    assert!(picture.contains("f:1:100001 ]"));
    assert!(picture.contains(&format!(" 1 │ …{0}fault{1}…\n", "x".repeat(60), "x".repeat(59))));
    assert!(picture.contains(&format!("   │ {}┬────\n", " ".repeat(61))));
}

#[test]
fn errors_are_shown_in_preference_to_warnings() {
    let severity = |n| if n < 150 { Severity::Warning } else { Severity::Error };
    let draw = |count| {
        let text = "x\n".repeat(count);
        let found = (0..count).map(|n| (severity(n), Span::new(2 * n, 2 * n + 1), String::new()));
        Error::new(locate(&text, found.collect())).report("f", &text)
    };
    let picture = draw(153);
    assert_eq!((picture.matches("Error:").count(), picture.matches("Warning:").count()), (3, 97));
    assert!(picture.ends_with("╯\n… and 53 more warnings\n"));
    assert!(draw(251).ends_with("╯\n… and 1 more error\n… and 150 more warnings\n"));
    assert!(draw(100).ends_with("╯\n"));
}

#[test]
fn an_empty_text_still_has_a_place_to_point_at() {
    let error = Error::new(locate("", vec![(Severity::Error, Span::new(4, 9), "bad".into())]));
    assert_eq!(error.report("f", ""), error.diagnostics()[0].report("f", ""));
    check(
        report(vec![label("", "", "")]),
        r"
Error: bad
   ╭─[ f:1:1 ]
   │
 1 │
   │ ┬
   │ ╰── here
───╯
",
    );
}

#[test]
fn underlines_follow_tabs_wide_scripts_and_escapes() {
    let text = "\t漢字 \x1b e\u{301} = \u{200b};";
    let labels = vec![
        label(text, "漢字", "wide"),
        label(text, "e\u{301}", "accent"),
        label(text, "\u{200b}", "unseen"),
    ];
    check(
        report(labels),
        r"
Error: bad
   ╭─[ f:1:2 ]
   │
 1 │     漢字 \u{1b} é = \u{200b};
   │     ┬───        ┬   ┬───────
   │     │           │   ╰───────── unseen
   │     │           │
   │     │           ╰───────────── accent
   │     │
   │     ╰───────────────────────── wide
───╯
",
    );
}

#[test]
fn distant_lines_and_other_files_keep_their_numbers() {
    let text = format!("first\n{}begin\n{}end;\n", "\n".repeat(7), "body\n".repeat(1000));
    let block = Underline { span: Span::new(13, text.len() - 2), ..label(&text, "", "this block") };
    let other = Underline { file: "g", ..label("\n\nbase", "base", "declared here") };
    let labels = vec![block, other, label(&text, "first", "")];
    check(
        Report { notes: vec!["one\ntwo"], help: Some("fix it"), ..report(labels) },
        r"
Error: bad
      ╭─[ f:9:1 ]
      │
    1 │     first
      │     ┬────
      │     ╰────── here
      │
    9 │ ╭─▶ begin
      ┆ ┆
 1010 │ ├─▶ end;
      │ │
      │ ╰─────────── this block
      │
      ├─[ g:3:1 ]
      │
    3 │ base
      │ ┬───
      │ ╰───── declared here
      │
      │ Help: fix it
      │
      │ Note: one
      │       two
──────╯
",
    );
}

#[test]
fn a_report_with_no_labels_keeps_its_notes() {
    check(
        Report { notes: vec!["one\ntwo"], help: Some("fix it"), ..report(vec![]) },
        r"
Error: bad
  Help: fix it
  Note: one
        two
",
    );
}

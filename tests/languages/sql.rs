//! The SQL `SELECT`. The headings and verdicts in the tables are those of SQLite 3.40.

#[path = "../../examples/sql/spec.rs"]
pub mod spec;

use spec::sql;

/// A query, and the headings of its result.
const ACCEPTED: &[(&str, &[&str])] = &[
    ("sElEcT a, t.b, a+1 FrOm t", &["a", "b", "a+1"]),
    ("select distinct(a) from t", &["a"]),
    ("select a first, b as last from t order by first desc nulls last", &["first", "last"]),
    ("select case when a then b else c end end from t", &["end"]),
    ("select a offset from t limit 1 offset 2", &["offset"]),
    ("select cast(a as int) cast, 'it''s' \"a \"\"b\"\"\" from t", &["cast", "a \"b\""]),
    ("select a from t left join u on a = x union all select 1", &["a"]),
    ("select 1 between 2 /* to */ and 3 and 4", &["1 between 2 /* to */ and 3 and 4"]),
    ("select a from t where (select count(*) from u) not in (1, 2)", &["a"]),
];

/// A query, and the start of its error.
const REJECTED: &[(&str, &str)] = &[
    ("SELECT from FROM t", "1:8: unexpected \"from\""),
    ("select a from", "1:14: unexpected end of input; expected \"(\" or a name"),
    ("select a from t order a", "1:23: unexpected name \"a\"; expected \"by\""),
    ("select 'a", "1:8: unclosed string"),
    ("select a from t group by Sum(a)", "1:26: `Sum` is an aggregate"),
    ("select 1, 2 except select 1", "1:20: the first `SELECT` has 2 columns"),
];

const SOFT: &str = "all distinct group by having union intersect except order asc desc nulls first \
    last limit offset natural left right full outer inner cross join on using is in like between \
    exists cast when then else end";

#[test]
fn samples_meet_their_expectations() {
    for (sample, count) in [
        (include_str!("../../examples/sql/samples/orders.sql"), 6),
        (include_str!("../../examples/sql/samples/mistakes.sql"), 2),
    ] {
        assert_eq!(sql::check_sample(sample), Ok(count));
        assert_eq!(sql::check_sample(&sample.replace('\n', "\r\n")), Ok(count));
    }
}

#[test]
fn it_finds_the_headings_that_sqlite_does() {
    for (query, headings) in ACCEPTED {
        assert_eq!(sql::run(query).unwrap().columns, *headings, "{query}");
    }
}

#[test]
fn it_rejects_what_sqlite_does() {
    for (query, start) in REJECTED {
        let error = sql::run(query).expect_err(query).to_string();
        assert!(error.starts_with(start), "{query}: {error}");
    }
}

#[test]
fn each_soft_keyword_is_a_name_in_any_case() {
    for word in SOFT.split(' ').flat_map(|word| [word.to_string(), word.to_uppercase()]) {
        let query = "Select @, 1 @, @.@ From @ @ Where @ = 1 Order By @ Desc".replace('@', &word);
        let output = sql::run(&query).unwrap_or_else(|error| panic!("{query}: {error}"));
        assert_eq!(output.columns, [word.as_str(); 3]);
        assert_eq!(output.tables, [word]);
    }
}

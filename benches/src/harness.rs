//! Times several ways to get one result.
//!
//! Each round runs every row once, so a slow spell of the machine falls on all of them alike.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::Instant;

use crate::heap;

/// Odd, so that the median is a time that was measured.
const ROUNDS: usize = 11;
const MEGABYTE: f64 = 1e6;
const HEADINGS: &str = "| | median, ms | range, ms | MB/s | time ÷ first row |";
const RULER: &str = "|---|--:|--:|--:|--:|";

/// A name, and a way from the input to the result. What it builds is dropped on its own time.
pub type Row<T> = (&'static str, fn(&str) -> T);

/// The same, for work whose input is made beforehand.
pub type Job<'a, T> = (&'static str, &'a dyn Fn() -> T);

/// A name, and work that gives the seconds that it took.
pub type TimedJob<'a> = (&'static str, &'a dyn Fn() -> f64);

/// Prints a Markdown table, with ratios to the first row. Panics on any result but `expected`.
pub fn compare<T: PartialEq + Debug>(input: &str, expected: &T, rows: &[Row<T>]) {
    let work: Vec<_> =
        rows.iter().map(|&(name, run)| (name, move || run(black_box(input)))).collect();
    let jobs: Vec<Job<T>> = work.iter().map(|(name, run)| (*name, run as _)).collect();
    compare_jobs(input, expected, &jobs);
}

/// Like [`compare`], for jobs on something made from `input`.
pub fn compare_jobs<T: PartialEq + Debug>(input: &str, expected: &T, rows: &[Job<T>]) {
    let check = |(name, run): &Job<T>| assert_eq!(&black_box(run)(), expected, "{name}");
    // This is also the warm-up.
    let peaks: Vec<usize> = rows.iter().map(|row| heap::peak(|| check(row))).collect();

    let seconds = rounds(rows.len(), |index| {
        let start = Instant::now();
        check(&rows[index]);
        start.elapsed().as_secs_f64()
    });

    println!("Input: {} bytes. Rounds: {ROUNDS}.\n", input.len());
    println!("{HEADINGS} peak heap, MB |\n{RULER}--:|");
    for (((name, _), times), peak) in rows.iter().zip(&seconds).zip(peaks) {
        let cells = cells(input.len(), times, &seconds[0]);
        println!("| {name} | {cells} | {:.3} |", peak as f64 / MEGABYTE);
    }
    println!();
}

/// Like [`compare_jobs`], where a row runs in another process and so must time itself.
pub fn compare_timed(bytes: usize, rows: &[TimedJob]) {
    let seconds = rounds(rows.len(), |index| rows[index].1());
    println!("Input: {bytes} bytes. Rounds: {ROUNDS}.\n\n{HEADINGS}\n{RULER}");
    for ((name, _), times) in rows.iter().zip(&seconds) {
        println!("| {name} | {} |", cells(bytes, times, &seconds[0]));
    }
    println!();
}

/// The times of each row, sorted.
fn rounds(rows: usize, time: impl Fn(usize) -> f64) -> Vec<Vec<f64>> {
    let mut seconds = vec![Vec::new(); rows];
    for round in 0..ROUNDS {
        // A different row goes first each time.
        for index in (0..rows).map(|offset| (round + offset) % rows) {
            seconds[index].push(time(index));
        }
    }
    seconds.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
    seconds
}

fn cells(bytes: usize, times: &[f64], first_row: &[f64]) -> String {
    let median = times[ROUNDS / 2];
    format!(
        "{:.1} | {:.1}–{:.1} | {:.0} | {:.2}",
        median * 1e3,
        times[0] * 1e3,
        times[ROUNDS - 1] * 1e3,
        bytes as f64 / MEGABYTE / median,
        median / first_row[ROUNDS / 2],
    )
}

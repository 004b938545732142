//! Timing, and Markdown tables of the results.

use std::time::{Duration, Instant};

/// The seconds of the best of several passes, and the last pass's answer.
pub fn best_time<T>(mut pass: impl FnMut() -> T) -> (f64, T) {
    let (began, mut best) = (Instant::now(), Duration::MAX);
    for passes in 1.. {
        let start = Instant::now();
        let answer = std::hint::black_box(pass());
        best = best.min(start.elapsed());
        if passes >= 20 || began.elapsed().as_secs_f64() > if passes < 3 { 0.6 } else { 0.2 } {
            return (best.as_secs_f64(), answer);
        }
    }
    unreachable!()
}

/// A table whose rows are printed as they come. Columns that begin with `×` get a geometric mean.
pub struct Table {
    columns: Vec<String>,
    rows: Vec<Vec<f64>>,
}

impl Table {
    pub fn new(title: &str, columns: &[impl ToString]) -> Self {
        let columns: Vec<_> =
            columns.iter().map(|column| format!("{:>10}", column.to_string())).collect();
        println!("\n{title}\n");
        print_row("", columns.iter().cloned());
        print_row(
            &"-".repeat(24),
            columns.iter().map(|column| "-".repeat(column.chars().count() - 1) + ":"),
        );
        Self { columns, rows: Vec::new() }
    }

    /// Prints a row. NaN stands for a figure that was not measured.
    pub fn row(&mut self, name: &str, figures: &[f64]) {
        let cell = |(&figure, column): (&f64, &String)| {
            let (width, decimals) =
                (column.chars().count(), usize::from(figure < 100.0) + usize::from(figure < 10.0));
            if figure.is_nan() { " ".repeat(width) } else { format!("{figure:>width$.decimals$}") }
        };
        print_row(name, figures.iter().zip(&self.columns).map(cell));
        self.rows.push(figures.to_vec());
    }

    pub fn finish(mut self) {
        let mean = |(index, column): (usize, &String)| {
            let logs: f64 = self.rows.iter().map(|row| row[index].ln()).sum();
            if column.trim().starts_with('×') {
                (logs / self.rows.len() as f64).exp()
            } else {
                f64::NAN
            }
        };
        let means: Vec<_> = self.columns.iter().enumerate().map(mean).collect();
        self.row("geometric mean", &means);
    }
}

fn print_row(name: &str, cells: impl Iterator<Item = String>) {
    println!("| {name:<24} | {} |", Vec::from_iter(cells).join(" | "));
}

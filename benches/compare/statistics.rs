//! Times to figures.

/// By contender, then by run: microseconds a puzzle.
pub type Times = Vec<Vec<f64>>;

/// How many times as fast as the first contender another is: the median over the runs.
pub fn speed(times: &Times, contender: usize) -> f64 {
    median(
        times[0]
            .iter()
            .zip(&times[contender])
            .map(|(first, other)| first / other),
    )
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Three significant digits.
pub fn figure(value: f64) -> String {
    format!(
        "{value:.*}",
        (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize
    )
}

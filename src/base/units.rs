//! Times and sizes, as users write and read them.

use std::time::Duration;

pub const MIB: u64 = 1 << 20;

fn number_and_unit(text: &str) -> Option<(f64, String)> {
    let text = text.trim();
    let number = text.trim_end_matches(|c: char| c.is_alphabetic());
    let value: f64 = number.trim().parse().ok()?;
    (value > 0.0).then(|| (value, text[number.len()..].to_lowercase()))
}

/// Reads `2s`, `500ms` or a number of seconds, from a millisecond up to a day.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    let seconds = number_and_unit(text).and_then(|(value, unit)| match unit.as_str() {
        "ms" => Some(value / 1000.0),
        "" | "s" | "sec" | "second" | "seconds" => Some(value),
        "m" | "min" => Some(value * 60.0),
        "h" => Some(value * 3600.0),
        _ => None,
    });
    let seconds = seconds.filter(|seconds| (0.001..=86_400.0).contains(seconds));
    let advice = "write a time from 1ms to 24h, like \"2s\" or \"500ms\"";
    seconds.map(Duration::from_secs_f64).ok_or_else(|| advice.to_owned())
}

/// Reads `256MB` or a number of MB, up to a terabyte. MB means MiB, as on the online judges.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let bytes = number_and_unit(text).and_then(|(value, unit)| match unit.as_str() {
        "b" => Some(value),
        "k" | "kb" | "kib" => Some(value * 1024.0),
        "" | "m" | "mb" | "mib" => Some(value * MIB as f64),
        "g" | "gb" | "gib" => Some(value * 1024.0 * MIB as f64),
        _ => None,
    });
    let bytes = bytes.filter(|bytes| (1.0..=(MIB * MIB) as f64).contains(bytes));
    let advice = "write a size from 1B to 1024GB, like \"256MB\" or \"64KB\"";
    bytes.map(|bytes| bytes as u64).ok_or_else(|| advice.to_owned())
}

/// Three significant digits in the largest unit that keeps a whole part.
fn scaled(mut value: f64, step: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value >= step - 0.5 && unit + 1 < units.len() {
        (value, unit) = (value / step, unit + 1);
    }
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    let digits = format!("{value:.decimals$}");
    let digits = digits.trim_end_matches(".00").trim_end_matches(".0");
    format!("{digits} {}", units[unit])
}

pub fn nanos(ns: f64) -> String {
    scaled(ns, 1000.0, &["ns", "µs", "ms", "s"])
}

pub fn time(duration: Duration) -> String {
    scaled(duration.as_secs_f64() * 1000.0, 1000.0, &["ms", "s"])
}

pub fn size(bytes: u64) -> String {
    scaled(bytes as f64, 1024.0, &["B", "KB", "MB", "GB"])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_limits_as_people_write_them() {
        assert_eq!(parse_time(" 500 MS "), Ok(Duration::from_millis(500)));
        assert_eq!(parse_time("1.5"), Ok(Duration::from_millis(1500)));
        assert_eq!(parse_size("256mb"), Ok(256 * MIB));
        for bad in ["", "0", "-1s", "nan", "inf", "1e400", "2 parsecs"] {
            assert!(parse_time(bad).is_err() && parse_size(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn prints_three_digits() {
        assert_eq!([nanos(41.26), nanos(999.7), nanos(1.5e9)], ["41.3 ns", "1 µs", "1.50 s"]);
        assert_eq!([size(0), size(256 * MIB)], ["0 B", "256 MB"]);
    }
}

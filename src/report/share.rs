//! A part of a whole, for people.

/// Like `70%`. What would round to nothing is `under 1%`.
pub fn percent(share: f64) -> String {
    if share < 0.01 { "under 1%".to_owned() } else { format!("{:.0}%", 100.0 * share) }
}

//! The patterns of `submissions.yaml`: `*` within a name, and `{a,b}` for alternatives.

/// A few braces in a row could stand for millions of patterns.
const MOST_ALTERNATIVES: usize = 1000;

/// The patterns without braces that one stands for.
pub struct Glob(Vec<String>);

impl Glob {
    /// `None` if it has too many alternatives.
    pub fn new(pattern: &str) -> Option<Self> {
        let mut plain = Vec::new();
        let mut waiting = vec![pattern.trim_end_matches('/').to_owned()];
        while let Some(pattern) = waiting.pop() {
            if let Some((before, choices, after)) = innermost_braces(&pattern) {
                waiting.extend(choices.split(',').map(|choice| [before, choice, after].concat()));
            } else {
                plain.push(pattern);
            }

            if plain.len() + waiting.len() > MOST_ALTERNATIVES {
                return None;
            }
        }
        Some(Self(plain))
    }

    /// Whether it matches `path`, or a folder that holds it.
    pub fn covers(&self, path: &str) -> bool {
        self.0.iter().any(|pattern| {
            let mut names = path.split('/');
            pattern.split('/').all(|part| names.next().is_some_and(|name| matches(part, name)))
        })
    }
}

fn innermost_braces(pattern: &str) -> Option<(&str, &str, &str)> {
    let (start, after) = pattern.split_once('}')?;
    let (before, choices) = start.rsplit_once('{')?;
    Some((before, choices, after))
}

fn matches(pattern: &str, name: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));

    // Between two stars, the earliest place for a piece is as good as any.
    let inside = name.strip_prefix(first).and_then(|name| name.strip_suffix(last));
    let find_all = |inside| {
        middle.split('*').try_fold(inside, |rest: &str, piece| Some(rest.split_once(piece)?.1))
    };
    inside.and_then(find_all).is_some()
}

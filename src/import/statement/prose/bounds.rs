//! Bounds in words: "from 1 to n", "not exceeding 100".

use super::pattern::{skip, take};
use super::tokens::Token;
use super::variables::Variables;

#[derive(Clone, Debug, Default)]
pub struct Bounds {
    pub least: Option<String>,
    pub most: Option<String>,
}

impl Bounds {
    pub fn between(least: &str, most: &str) -> Self {
        Self { least: Some(least.to_owned()), most: Some(most.to_owned()) }
    }

    pub fn exactly(amount: &str) -> Self {
        Self::between(amount, amount)
    }

    pub fn take(tokens: &mut &[Token]) -> Option<Self> {
        let mut rest = *tokens;
        skip(
            "[ lie*|range*|ranging|var*|belong* ] \
             [ in|within|from|to range|interval|segment [ of ] ]",
            &mut rest,
        );
        let is_range = rest.len() < tokens.len();

        let bounds = if let Some(ends) = take("from|between # to|and|through #", &mut rest) {
            Self::between(&ends[0], &ends[1])
        } else if let Some(ends) = take("between|from - # and|to #", &mut rest) {
            Self::between(&format!("-{}", ends[0]), &ends[1])
        } else if is_range && let Some(ends) = take("# to|... #", &mut rest) {
            Self::between(&ends[0], &ends[1])
        } else if let Some(ends) =
            take("@at_least # [ , ] and|but [ is|are ] @at_most #", &mut rest)
        {
            Self::between(&ends[0], &ends[1])
        } else if let Some(most) = take("@at_most #", &mut rest) {
            Self { least: None, most: Some(most[0].clone()) }
        } else if let Some(least) = take("@at_least #", &mut rest) {
            Self { least: Some(least[0].clone()), most: None }
        } else if let Some(above) = take("[ strictly ] less|smaller|fewer than #", &mut rest) {
            Self { least: None, most: Some(format!("{} - 1", above[0])) }
        } else if let Some(below) = take("[ strictly ] greater|more|larger than #", &mut rest) {
            Self { least: Some(format!("{} + 1", below[0])), most: None }
        } else {
            let interval = take("[ in|within ] #", &mut rest)?.remove(0);
            let (least, most) =
                interval.strip_prefix('[')?.strip_suffix(']')?.split_once([',', ';'])?;
            Self::between(least.trim(), most.trim())
        };

        skip("[ , ] [ both ] inclusive*", &mut rest);
        *tokens = rest;
        Some(bounds)
    }

    /// Bounds, or one amount.
    pub fn take_size(tokens: &mut &[Token]) -> Option<Self> {
        Self::take(tokens)
            .or_else(|| Some(Self::exactly(&take("[ exactly / equal* [ to ] ] #", tokens)?[0])))
    }

    /// Whether an end is one of `chosen`, as in "a road from u to v".
    pub fn mentions(&self, chosen: &[usize], variables: &Variables) -> bool {
        let mut used =
            [&self.least, &self.most].into_iter().flatten().flat_map(|end| variables.used_in(end));
        used.any(|variable| chosen.contains(&variable))
    }

    pub fn line(&self, subject: &str, variables: &Variables) -> String {
        let [least, most] =
            [&self.least, &self.most].map(|end| end.as_ref().map(|end| variables.respell(end)));
        match (least, most) {
            (Some(least), Some(most)) if least == most => format!("{subject} = {most}"),
            (Some(least), Some(most)) => format!("{least} <= {subject} <= {most}"),
            (Some(least), None) => format!("{least} <= {subject}"),
            (None, most) => format!("{subject} <= {}", most.unwrap_or_default()),
        }
    }
}

//! What a package demands of a submission, by its folder and by `submissions.yaml`, as an `[expect]`.

use super::glob::Glob;
use super::yaml::Yaml;
use crate::base::Result;
use crate::model::Verdict;

/// A set of the format's four verdicts, as bits.
type Verdicts = u8;
const AC: Verdicts = 1;
const WA: Verdicts = 2;
const TLE: Verdicts = 4;
const RTE: Verdicts = 8;
const ANY: Verdicts = AC | WA | TLE | RTE;

/// Each with its name, and what gavel calls it.
const VERDICTS: [(Verdicts, &str, &[Verdict]); 4] = [
    (AC, "AC", &[Verdict::AC]),
    (RTE, "RTE", &[Verdict::RE, Verdict::MLE, Verdict::OLE]),
    (TLE, "TLE", &[Verdict::TLE]),
    (WA, "WA", &[Verdict::WA]),
];

/// Any other key under a submission's pattern is a pattern of cases.
const KEYS: [&str; 9] = [
    "language",
    "entrypoint",
    "authors",
    "model_solution",
    "permitted",
    "required",
    "score",
    "message",
    "use_for_time_limit",
];

#[derive(Clone, Copy)]
struct Demand {
    /// Every case gets one of these.
    permitted: Verdicts,
    /// Some case gets one of these.
    required: Verdicts,
}

impl Demand {
    const NONE: Self = Self { permitted: ANY, required: ANY };

    /// `None` for a folder that the format does not have. A legacy one also permits the failures
    /// that rank below its own.
    fn of_folder(folder: &str, is_legacy: bool) -> Option<Self> {
        let failures = match (folder, is_legacy) {
            ("accepted", _) => return Some(Self { permitted: AC, required: ANY }),
            ("wrong_answer", _) => WA,
            ("time_limit_exceeded", false) => TLE,
            ("time_limit_exceeded", true) => TLE | WA,
            ("run_time_error", false) => RTE,
            ("run_time_error", true) | ("rejected", false) => RTE | TLE | WA,
            ("brute_force", false) => RTE | TLE,
            ("partially_accepted", true) | (_, false) => return Some(Self::NONE),
            (_, true) => return None,
        };
        Some(Self { permitted: AC | failures, required: failures })
    }

    /// This, with what a rule says in place of its own.
    fn replaced_by(mut self, rule: &Yaml) -> Result<Self> {
        if let Some(names) = rule.get("permitted") {
            self.permitted = read_verdicts(names)?;
        }
        if let Some(names) = rule.get("required") {
            self.required = read_verdicts(names)?;
        }

        match rule.get("use_for_time_limit").map(Yaml::text).transpose()? {
            Some("lower") => self.permitted &= !TLE,
            Some("upper") => self.required = TLE,
            _ => {}
        }
        Ok(self)
    }
}

fn read_verdicts(names: &Yaml) -> Result<Verdicts> {
    let mut verdicts = 0;
    for word in names.words()? {
        let known = VERDICTS.iter().find(|(_, name, _)| name.eq_ignore_ascii_case(&word));
        let unknown = || names.invalid(format!("`{word}` is not AC, WA, TLE or RTE"));
        verdicts |= known.ok_or_else(unknown)?.0;
    }
    Ok(verdicts)
}

/// The entries of `submissions.yaml`.
#[derive(Default)]
pub struct Rules<'a>(Vec<Rule<'a>>);

struct Rule<'a> {
    pattern: &'a str,
    glob: Glob,
    body: &'a Yaml,
}

pub struct Expectation {
    /// For `[expect]`; none for a submission that must be right.
    pub verdicts: Vec<Verdict>,
    /// Whether the package demands more than those can say.
    pub is_looser: bool,
}

impl<'a> Rules<'a> {
    pub fn read(map: &'a Yaml) -> Result<Self> {
        let rules = map.entries()?.into_iter().map(|(pattern, body)| Rule::new(pattern, body));
        rules.collect::<Result<_>>().map(Self)
    }

    /// The patterns that cover none of `paths`.
    pub fn unused(&self, paths: &[&str]) -> Vec<String> {
        let is_unused = |rule: &&Rule| !paths.iter().any(|path| rule.glob.covers(path));
        self.0.iter().filter(is_unused).map(|rule| rule.pattern.to_owned()).collect()
    }

    fn covering(&self, path: &str) -> impl Iterator<Item = &Rule<'a>> {
        self.0.iter().filter(move |rule| rule.glob.covers(path))
    }

    pub fn language(&self, path: &str) -> Result<Option<&'a str>> {
        let declared = self.covering(path).filter_map(|rule| rule.body.get("language"));
        declared.last().map(Yaml::text).transpose()
    }

    /// For the submission at `path` in `submissions/`. `None` if its folder means nothing.
    pub fn expectation(
        &self,
        path: &str,
        cases: &[&str],
        is_legacy: bool,
    ) -> Result<Option<Expectation>> {
        let (folder, _) = path.split_once('/').unwrap_or_default();
        let Some(mut of_folder) = Demand::of_folder(folder, is_legacy) else { return Ok(None) };

        let mut of_all = Vec::new();
        let mut of_some = Vec::new();
        let mut is_looser = false;
        for rule in self.covering(path) {
            // The folder's own name replaces its demand. Any other pattern adds one.
            if rule.pattern == folder {
                of_folder = of_folder.replaced_by(rule.body)?;
            } else {
                of_all.push(Demand::NONE.replaced_by(rule.body)?);
            }

            for part in rule.for_some_cases()? {
                of_some.push((Demand::NONE.replaced_by(part.body)?, part.glob));
            }
            is_looser |= rule.body.get("score").or(rule.body.get("message")).is_some();
        }
        of_all.push(of_folder);

        let mut expectation = Expectation::of(&of_all, &of_some, cases);
        expectation.is_looser |= is_looser;
        Ok(Some(expectation))
    }
}

impl<'a> Rule<'a> {
    fn new(pattern: &'a str, body: &'a Yaml) -> Result<Self> {
        let glob =
            Glob::new(pattern).ok_or_else(|| body.invalid("a pattern has too many braces"))?;
        Ok(Self { pattern, glob, body })
    }

    /// The rules within this one, whose patterns are of cases.
    fn for_some_cases(&self) -> Result<Vec<Self>> {
        let entries = self.body.entries()?.into_iter().filter(|(key, _)| !KEYS.contains(key));
        let checked = |(pattern, body): (&'a str, &'a Yaml)| {
            if body.is_map() {
                Self::new(pattern, body)
            } else {
                Err(body.invalid(format!("`{pattern}` is no key of a submission")))
            }
        };
        entries.map(checked).collect()
    }
}

impl Expectation {
    /// `[expect]` has one list for all cases, so it gets each verdict that any of them permits.
    fn of(of_all: &[Demand], of_some: &[(Demand, Glob)], cases: &[&str]) -> Self {
        let permitted_on = |case: &&str| {
            let covering = of_some.iter().filter(|(_, glob)| glob.covers(case));
            covering.fold(ANY, |all, (demand, _)| all & demand.permitted)
        };
        let somewhere = cases.iter().map(permitted_on).reduce(|a, b| a | b).unwrap_or(ANY);
        let permitted = of_all.iter().fold(somewhere, |all, demand| all & demand.permitted);

        let mut demands = of_all.iter().chain(of_some.iter().map(|(demand, _)| demand));
        let must_fail = demands.any(|demand| demand.required & AC == 0);
        let listed = if must_fail { permitted & !AC } else { permitted };

        let is_looser = !of_some.is_empty()
            || permitted & AC == 0
            || listed == 0
            || of_all.iter().any(|demand| listed & !demand.required != 0);
        let named = VERDICTS.iter().filter(|&&(bit, ..)| listed != AC && listed & bit != 0);
        Self { verdicts: named.flat_map(|&(.., ours)| ours).copied().collect(), is_looser }
    }
}

//! Takes the rank from a variant whose time is that of a cache, since the same inputs are timed over
//! and over. This chooses the chains of inputs that the `probe` works on, and acts on what it finds.

use std::iter::successors;
use std::time::Duration;

use super::candidates::{Candidate, Candidates};
use super::probe::{CallTimes, Chain, Finding, SHORTEST_CHAIN, probe};
use crate::base::units::nanos;
use crate::base::{Blob, Result};
use crate::execute::{Purpose, Runnable};
use crate::model::{InputModel, Kind, Value};

/// Few inputs, far apart, make each step of a chain large enough to time.
const LONGEST_CHAIN: usize = 4;
/// In a longer input it is the length that takes the time, whatever its numbers are.
const LONGEST_WITH_MAGNITUDE: u64 = 256;
const SLOWDOWN_WITHOUT_JIT: u32 = 40;
/// Well above what it takes to fork and end a process.
const NOTABLE_SET_UP: Duration = Duration::from_millis(20);

/// Probes each candidate that was timed, on the chains that `chains_for` gives for it.
pub fn inspect(
    candidates: &mut Candidates,
    chains_for: impl Fn(&Candidate) -> Vec<Chain>,
) -> Result<()> {
    for candidate in &mut candidates.all {
        if let Some(runnable) = candidate.runnable
            && candidate.may_have_rank()
            && runnable.executable.may_keep_state()
            && candidate.was_quicker_when_timed
        {
            let finding = strongest_finding(runnable, &chains_for(candidate), candidate.pass_time)?;
            candidates.warnings.extend(act_on(finding, candidate));
        }
    }
    Ok(())
}

/// `None` if no chain could be run.
fn strongest_finding(
    runnable: Runnable,
    chains: &[Chain],
    pass_time: Duration,
) -> Result<Option<Finding>> {
    // An illegal input may keep a solution going for ever.
    let own = runnable.executable.limits();
    let slowdown = if runnable.executable.has_jit() { SLOWDOWN_WITHOUT_JIT } else { 8 };
    let limits = own.with_time(slowdown * pass_time.min(own.time) + Duration::from_millis(300));
    let executor = &mut *runnable.start(Purpose::Probing);

    let mut strongest = None;
    for chain in chains.iter().filter(|chain| chain.inputs.len() >= SHORTEST_CHAIN) {
        match probe(executor, limits, chain)? {
            cache @ Some(Finding::Cache(_)) => return Ok(cache),
            reuse @ Some(Finding::Reuse(_)) => strongest = reuse,
            weaker => strongest = strongest.or(weaker),
        }
    }
    Ok(strongest)
}

/// Gives the warning that the finding calls for.
fn act_on(finding: Option<Finding>, candidate: &mut Candidate) -> Option<String> {
    let name = &candidate.standing.solution.name;
    let evidence = |CallTimes { unseen, repeated, .. }| {
        format!(
            "an input takes {} when it is new, and {} after that",
            nanos(unseen),
            nanos(repeated)
        )
    };

    let cause = match finding {
        Some(Finding::Cache(call)) => {
            let reason = format!("a cache outlives its calls: {}", evidence(call));
            candidate.standing.unfair = Some(reason);
            return Some(format!(
                "{name} has no rank, since a cache outlives its calls; make the cache inside the \
                 call, or empty it there"
            ));
        }
        Some(Finding::Reuse(call)) => {
            let evidence = evidence(call);
            return Some(format!(
                "{name} reuses earlier work, so its time is too good: {evidence}"
            ));
        }
        Some(Finding::Nothing) => "it sets something up once",
        None => "either it sets something up once or a cache outlives its calls",
    };

    let Some(passes) = candidate.slow_start else { return set_up_before_call(candidate) };
    let (first, later) = (nanos(passes.first), nanos(passes.later));
    Some(format!(
        "{name} took {first} on its first pass over the inputs and {later} later: {cause}, which \
         its time leaves out"
    ))
}

/// A warning if every case takes far longer than a call, though no call is slow.
fn set_up_before_call(candidate: &Candidate) -> Option<String> {
    // A case is judged before a JIT has got to work.
    candidate.runnable.filter(|runnable| !runnable.executable.has_jit())?;
    let case = candidate.quickest_case.filter(|&case| case > NOTABLE_SET_UP)?.as_nanos() as f64;
    let call = candidate.samples.iter().copied().reduce(f64::min)?;
    (case > 10.0 * call).then(|| {
        format!(
            "{} takes {} or more for a case, mostly before the call, which its time leaves out",
            candidate.standing.solution.name,
            nanos(case)
        )
    })
}

/// A chain that halves down from the largest case, and one of cases alone. Halves make a chain of even
/// one case, but a solution may not be able to work on them.
pub fn chains_from_cases(kind: &Kind, inputs: &[Blob]) -> Vec<Chain> {
    // Half of what a constructor was given would leave its calls pointing past the end.
    let model = kind.input_model().filter(|model| model.schema.calls.is_none());
    let cases = in_order(inputs.to_vec(), model.as_ref());
    let Some(last) = cases.len().checked_sub(1) else { return Vec::new() };

    let mut chains = Vec::new();
    if let Some(model) = &model
        && let Ok(largest) = model.codec.decode(&cases[last])
    {
        let halves = successors(Some(largest), |values| Some(values.iter().map(halved).collect()));
        let inputs = halves.take(LONGEST_CHAIN).map(|values| model.codec.encode(&values));
        chains.push(Chain { inputs: in_order(inputs.collect(), Some(model)), doubles: true });
    }

    let count = cases.len().min(LONGEST_CHAIN);
    let spread = (0..count).map(|at| cases[at * last / (count - 1).max(1)].clone());
    chains.push(Chain { inputs: spread.collect(), doubles: false });
    chains
}

/// Of the inputs of growing sizes, a chain that halves down from size `reached`.
pub fn chain_from_sizes(by_size: &[(u64, Blob)], reached: u64) -> Chain {
    let mut inputs = Vec::new();
    let mut most = reached;
    for (size, input) in by_size.iter().rev() {
        if *size <= most && inputs.len() < LONGEST_CHAIN {
            inputs.insert(0, input.clone());
            most = size.div_ceil(2);
        }
    }
    Chain { inputs, doubles: true }
}

/// From small to large, each once.
fn in_order(mut inputs: Vec<Blob>, model: Option<&InputModel>) -> Vec<Blob> {
    let magnitude = |input: &Blob| {
        let model = model.filter(|_| input.size() <= LONGEST_WITH_MAGNITUDE)?;
        Some(magnitude(&Value::List(model.codec.decode(input).ok()?)))
    };
    inputs.sort_by_cached_key(|input| (input.size(), magnitude(input)));
    inputs.dedup_by(|a, b| a.in_memory() == b.in_memory());
    inputs
}

fn magnitude(value: &Value) -> u128 {
    match value {
        Value::Int(number) => number.unsigned_abs(),
        _ => value.items().iter().map(magnitude).fold(0, u128::saturating_add),
    }
}

fn halved(value: &Value) -> Value {
    match value {
        Value::Int(number) => Value::Int(number / 2),
        Value::Str(text) => {
            Value::Str(text.chars().take(text.chars().count().div_ceil(2)).collect())
        }
        Value::List(items) => Value::List(items[..items.len().div_ceil(2)].to_vec()),
        other => other.clone(),
    }
}

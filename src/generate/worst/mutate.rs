//! Small changes to an input, made to its record of choices so that the result is legal too.

use super::pattern::pick;
use crate::base::rng::Rng;
use crate::generate::record::Record;
use crate::generate::space::InputSpace;
use crate::model::Value;
use crate::model::schema::each_case;

impl InputSpace<'_> {
    /// A legal input that differs from `input` in a run of one node's numbers. `None` if the change
    /// that was drawn gives no such input.
    pub fn mutate(&self, input: &[Value], rng: &mut Rng) -> Option<Vec<Value>> {
        let test_cases = self.shape().test_cases;
        let cases = each_case(test_cases, input);
        let chosen = rng.below(cases.len() as u64) as usize;

        let mut record = self.record(cases.get(chosen)?);
        self.change_a_run(&mut record, rng)?;
        let case = self.replay(record)?;

        let mutated = match test_cases {
            None => case,
            // What comes before the test cases cannot change for only one of them.
            Some(layout) if case[..layout.shared] != cases[chosen][..layout.shared] => return None,
            Some(layout) => {
                let mut cases: Vec<Vec<Value>> = cases.iter().map(|case| case.to_vec()).collect();
                cases[chosen] = case;
                layout.join(cases)
            }
        };
        (mutated != input && self.constraints.broken_by(&mutated).is_none()).then_some(mutated)
    }

    fn change_a_run(&self, record: &mut Record, rng: &mut Rng) -> Option<()> {
        // Each node is as likely as any other, or a lone number would hardly ever change.
        let mut is_present = vec![false; self.bounds.len()];
        for span in record.spans().iter().filter(|span| !span.is_sequence) {
            is_present[span.node] = true;
        }
        let nodes: Vec<_> = self.ids().filter(|&id| is_present[id]).collect();
        let node = *nodes.get(rng.below(nodes.len() as u64) as usize)?;

        let spans = record.positions(|span| span.node == node && !span.is_sequence);
        let mut numbers: Vec<i128> = spans.iter().map(|&span| record[span].number).collect();
        let bounds = self.bounds[node];
        let anywhere =
            bounds.low.saturating_add_unsigned(rng.up_to(bounds.high.abs_diff(bounds.low)));
        let another = pick(rng, &numbers);
        let fill = pick(rng, &[bounds.low, bounds.high, anywhere, another, another]);

        edit(&mut numbers, fill, rng);
        for (span, number) in spans.into_iter().zip(numbers) {
            record.set_number(span, number);
        }
        Some(())
    }
}

/// Changes a run whose length is as likely to be of one order of magnitude as of any other.
fn edit(numbers: &mut [i128], fill: i128, rng: &mut Rng) {
    let all = numbers.len();
    let length = (all >> rng.below(u64::from(all.ilog2()) + 1)).max(1);
    let [start, other] = [(); 2].map(|()| rng.below((all - length + 1) as u64) as usize);
    let run = start..start + length;

    match rng.below(6) {
        0 => numbers[run].fill(fill),
        1 => numbers[run].sort_unstable(),
        2 => numbers[run].reverse(),
        3 => numbers.copy_within(run, other),
        4 => numbers.swap(start, other),
        _ => {
            let shift = pick(rng, &[-1, 1]);
            numbers[run].iter_mut().for_each(|number| *number += shift);
        }
    }
}

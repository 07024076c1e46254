//! A patterned input in a few words, since it is too long to show.

use super::collisions::Table;
use super::pattern::{Items, Pattern, Rule, TreeForm};
use super::series::{Band, Pivot, Series};
use crate::base::text::{count, grouped};
use crate::generate::graph_style::{GraphStyle, Skeleton};
use crate::generate::space::InputSpace;
use crate::model::schema::each_case;
use crate::model::{Type, Value};

impl InputSpace<'_> {
    /// Like `nums.length = 100,000, k = 3, nums[i] rising`.
    pub(super) fn describe(&self, pattern: &Pattern, input: &[Value]) -> String {
        let shape = self.shape();
        let cases = each_case(shape.test_cases, input);

        let mut parts = Vec::new();
        match cases[..] {
            [only] => parts.extend(self.sizes_and_numbers(only)),
            _ => parts.push(count(cases.len(), "test case")),
        }

        // A rule has no effect on what is built whole, as a graph's edges are.
        for (id, rule) in pattern.rules.iter().enumerate() {
            if let Rule::Items(items) = *rule
                && items != Items::RANDOM
                && self.matters(pattern, |other| other.rules[id] = Rule::Items(Items::RANDOM))
            {
                let mut rule = if self.takes_words(id) { words(items) } else { series(items) };
                if self.domains[id].unique_in.is_some() && repeats_values(items.series) {
                    rule += " (as near as distinct values come)";
                }
                // The methods of a class may have arguments of one name.
                let part = format!("{} {rule}", shape[id].name);
                if !parts.contains(&part) {
                    parts.push(part);
                }
            }
        }
        let other_style = GraphStyle::HARD[usize::from(pattern.graph == GraphStyle::HARD[0])];
        if self.matters(pattern, |other| other.graph = other_style) {
            parts.push(graph(pattern.graph.skeleton).to_owned());
        }
        if shape.nodes.iter().any(|node| node.ty == Type::Tree) {
            parts.push(tree(pattern.tree).to_owned());
        }
        parts.join(", ")
    }

    fn sizes_and_numbers(&self, case: &[Value]) -> Vec<String> {
        let shape = self.shape();
        let mut parts = Vec::new();
        for (&id, value) in shape.params.iter().zip(case) {
            let node = &shape[id];
            if node.count.is_some() || self.takes_words(id) || self.bounds[id].is_point() {
                continue;
            }

            let shown = match u64::try_from(node.measure(value)) {
                Ok(number) if node.is_sequence() || matches!(value, Value::Int(_)) => {
                    grouped(number)
                }
                _ => value.to_string(),
            };
            parts.push(format!("{} = {shown}", node.quantity()));
        }
        parts
    }

    /// Whether a change to the pattern changes a small input.
    pub(super) fn matters(&self, pattern: &Pattern, change: impl FnOnce(&mut Pattern)) -> bool {
        const SIZE: u64 = 64;
        let mut changed = pattern.clone();
        change(&mut changed);
        self.patterned(pattern, SIZE) != self.patterned(&changed, SIZE)
    }
}

fn repeats_values(series: Series) -> bool {
    matches!(
        series,
        Series::Constant
            | Series::OneOff(_)
            | Series::Periodic(_)
            | Series::Steps(_)
            | Series::Few(_)
    )
}

fn series(items: Items) -> String {
    let either = |plain: &str, inverted: &str| {
        String::from(if items.is_inverted { inverted } else { plain })
    };
    match items.series {
        Series::Random => "random and close together".to_owned(),
        Series::Constant if items.band == Band::High => "all at their greatest".to_owned(),
        Series::Constant if items.band == Band::Low => "all at their least".to_owned(),
        Series::Constant => "all equal".to_owned(),
        Series::Rising => either("rising", "falling"),
        Series::Peak => either("rising and then falling", "falling and then rising"),
        Series::Zigzag => "low and high in turn".to_owned(),
        Series::Periodic(period) => format!("with period {period}"),
        Series::Steps(runs) => format!("in {runs} runs of equal values"),
        Series::Few(count) => format!("drawn from {count} values"),
        Series::NearlySorted => either("nearly sorted", "nearly sorted backwards"),
        Series::OneOff(_) => "all equal but one".to_owned(),
        Series::AgainstPivot(Pivot::Middle { .. }) => "ordered against a middle pivot".to_owned(),
        Series::AgainstPivot(Pivot::MedianOfThree) => {
            "ordered against a median of three".to_owned()
        }
        Series::ThueMorse => "in Thue–Morse order".to_owned(),
        Series::Twins => "in two halves with one hash".to_owned(),
        Series::Fibonacci => "in the order of the Fibonacci word".to_owned(),
        Series::Colliding(Table::PythonDict) => "colliding in CPython's dict".to_owned(),
        Series::Colliding(Table::PythonSet) => "colliding in CPython's set".to_owned(),
        Series::Colliding(_) => "colliding in libstdc++'s hash tables".to_owned(),
    }
}

/// Words have no order that a reader would know of.
fn words(items: Items) -> String {
    match items.series {
        Series::Constant => "all the same".to_owned(),
        Series::Rising | Series::Steps(_) | Series::NearlySorted | Series::Peak => {
            "in long runs of one kind".to_owned()
        }
        Series::Zigzag | Series::Periodic(_) => "taking turns".to_owned(),
        Series::OneOff(_) => "all the same but one".to_owned(),
        _ => "mixed".to_owned(),
    }
}

fn graph(skeleton: Skeleton) -> &'static str {
    match skeleton {
        Skeleton::Path => "a path",
        Skeleton::Star => "a star",
        Skeleton::Caterpillar => "a caterpillar",
        Skeleton::Binary => "a binary tree",
        Skeleton::Deep => "a deep tree",
        Skeleton::Shallow => "a shallow tree",
        Skeleton::Ladder => "a ladder",
        Skeleton::Dense => "a dense graph",
        Skeleton::Scattered => "random edges",
    }
}

fn tree(form: TreeForm) -> &'static str {
    match form {
        TreeForm::Random => "a random tree",
        TreeForm::Complete => "a complete tree",
        TreeForm::LeftChain => "a chain to the left",
        TreeForm::RightChain => "a chain to the right",
        TreeForm::Zigzag => "a zigzag chain",
    }
}

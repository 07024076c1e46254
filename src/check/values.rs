//! Compares a function's answers.

use std::sync::Arc;

use super::{Location, Mismatch, matching};
use crate::base::{Blob, Result, text};
use crate::model::{Class, InputCodec, Signature, Type, Value};
use crate::workspace::{Check, Order};

const TOLERANCE: f64 = 1e-5;

/// Whether `actual` is within an absolute or a relative `tolerance` of `expected`.
pub fn is_close(expected: f64, actual: f64, tolerance: f64) -> bool {
    let error = (expected - actual).abs();
    expected == actual || error.is_finite() && error <= tolerance.max(tolerance * expected.abs())
}

#[derive(Clone, Copy)]
struct Rules {
    order: Order,
    tolerance: f64,
}

impl Rules {
    /// The rules for the items of a list.
    fn inside(self, item: &Type) -> Self {
        let goes_on = self.order == Order::AnyNested && matches!(item, Type::Vec(_));
        Self { order: if goes_on { self.order } else { Order::Exact }, ..self }
    }

    fn ignores_order(self, ty: &Type) -> bool {
        self.order != Order::Exact && matches!(ty, Type::Vec(_) | Type::List)
    }

    fn sort(self, value: &mut Value, ty: &Type) {
        if let (Value::List(items), Some(item), true) = (value, ty.item(), self.ignores_order(ty)) {
            items.iter_mut().for_each(|value| self.inside(item).sort(value, item));
            items.sort_unstable_by(Value::order);
        }
    }

    /// The path to the first difference between two sorted values, innermost index first.
    fn difference(self, expected: &Value, actual: &Value, ty: &Type) -> Option<Vec<usize>> {
        let equal = match (expected, actual) {
            (Value::List(expected), Value::List(actual)) => {
                return self.list_difference(expected, actual, ty);
            }
            (&Value::Float(a), &Value::Float(b)) => {
                is_close(a, b, self.tolerance) || a.is_nan() && b.is_nan()
            }
            _ => expected == actual,
        };
        (!equal).then(Vec::new)
    }

    fn list_difference(
        self,
        expected: &[Value],
        actual: &[Value],
        ty: &Type,
    ) -> Option<Vec<usize>> {
        let item = ty.item().unwrap_or(ty);
        let differ =
            |a: usize, b: usize| self.inside(item).difference(&expected[a], &actual[b], item);
        let (common, same_length) =
            (expected.len().min(actual.len()), expected.len() == actual.len());
        let Some((at, mut path)) = (0..common).find_map(|at| Some((at, differ(at, at)?))) else {
            return (!same_length).then(|| vec![common]);
        };
        // Rows that begin almost alike can sort either way, so sorting alone may pair them wrongly.
        let may_be_mispaired = self.ignores_order(ty)
            && matches!(item, Type::Vec(_))
            && *ty.innermost() == Type::Float;
        if may_be_mispaired
            && same_length
            && matching::is_perfect(common, |a, b| differ(a, b).is_none())
        {
            return None;
        }
        path.push(at);
        Some(path)
    }

    fn mismatch(
        self,
        expected: &Arc<Value>,
        actual: &Arc<Value>,
        ty: &Type,
    ) -> Option<(Vec<usize>, [Arc<Value>; 2])> {
        let mut path = Self { order: Order::Exact, ..self }.difference(expected, actual, ty)?;
        let mut both = [expected.clone(), actual.clone()];
        if self.ignores_order(ty) {
            both.iter_mut().for_each(|value| self.sort(Arc::make_mut(value), ty));
            path = self.difference(&both[0], &both[1], ty)?;
        }
        path.reverse();
        Some((path, both))
    }
}

/// The first difference between two answers to `input`, if they are not equal under `check`.
pub fn compare(
    signature: &Signature,
    check: &Check,
    input: &Blob,
    expected: &Arc<Value>,
    actual: &Arc<Value>,
) -> Result<Option<Mismatch>> {
    if expected == actual {
        return Ok(None);
    }

    let rules = Rules { order: check.order, tolerance: check.tolerance.unwrap_or(TOLERANCE) };
    Ok(match signature {
        Signature::Function(function) => {
            compare_as(function.answer_type(), rules, expected, actual)
        }
        Signature::Class(class) => {
            compare_calls(class, &signature.decode(input)?, rules, expected, actual)
        }
    })
}

/// Compares the results of a class's calls one by one, each as the type that its method returns.
fn compare_calls(
    class: &Class,
    input: &[Value],
    rules: Rules,
    expected: &Arc<Value>,
    actual: &Arc<Value>,
) -> Option<Mismatch> {
    let (calls, argument_lists) = (input[0].items(), input[1].items());
    (0..calls.len().max(actual.items().len())).find_map(|at| {
        let result =
            |results: &Value| Arc::new(results.items().get(at).cloned().unwrap_or_default());
        let number = calls.get(at).and_then(|call| class.method_number(call));
        let method = class.method(number.unwrap_or(0));
        let mismatch = compare_as(&method.result, rules, &result(expected), &result(actual))?;

        let arguments = argument_lists.get(at).map_or(&[][..], Value::items);
        let arguments: Vec<String> = arguments.iter().map(|value| value.brief(30)).collect();
        let call = format!("{}({})", text::camel_case(&method.name), arguments.join(", "));
        Some(Mismatch {
            message: format!("call {}, {call}: {}", at + 1, mismatch.message),
            at: Location::Value {
                path: vec![at],
                expected: expected.clone(),
                actual: actual.clone(),
            },
            hint: mismatch.hint,
        })
    })
}

fn compare_as(
    ty: &Type,
    rules: Rules,
    expected: &Arc<Value>,
    actual: &Arc<Value>,
) -> Option<Mismatch> {
    let (path, [sorted, given]) = rules.mismatch(expected, actual, ty)?;
    let part = |whole: &Value| {
        let part = path.iter().try_fold(whole, |value, &at| value.items().get(at));
        part.map_or_else(|| "the end of the list".to_owned(), |part| part.brief(60))
    };
    let indices: String = path.iter().map(|at| format!("[{at}]")).collect();
    let place = match (path.is_empty(), rules.ignores_order(ty)) {
        (true, _) => String::new(),
        (false, false) => format!("at {indices}: "),
        (false, true) => format!("sorted, at {indices}: "),
    };
    let message = format!("{place}expected {}, got {}", part(&sorted), part(&given));
    let looser = [Order::Any, Order::AnyNested].into_iter().skip(rules.order as usize);
    let mut looser = looser.filter(|_| expected.items().len() == actual.items().len());
    let hint = looser
        .find(|&order| Rules { order, ..rules }.mismatch(expected, actual, ty).is_none())
        .map(|order| {
            format!(
                "only the order differs; if any order is right, set `order = \"{}\"` under [check]",
                order.name()
            )
        });
    Some(Mismatch { message, at: Location::Value { path, expected: sorted, actual: given }, hint })
}

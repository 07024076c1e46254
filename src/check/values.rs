//! Compares a function's answers.

use std::sync::Arc;

use super::float_rows::FloatRows;
use super::{Location, Mismatch};
use crate::base::{Blob, Result, Tolerance, text};
use crate::model::{Class, InputCodec, Signature, Type, Value};
use crate::workspace::{Check, Order};

const DEFAULT_TOLERANCE: Tolerance = Tolerance::both(1e-5);
/// Characters that a message shows of a differing value, and of each argument of a call.
const VALUE_WIDTH: usize = 60;
const ARGUMENT_WIDTH: usize = 30;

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

    let tolerance = check.tolerance.unwrap_or(DEFAULT_TOLERANCE);
    let equality = Equality { order: check.order, tolerance };
    Ok(match signature {
        Signature::Function(function) => {
            compare_as(function.answer_type(), equality, expected, actual)
        }
        Signature::Class(class) => {
            compare_calls(class, &signature.decode(input)?, equality, expected, actual)
        }
    })
}

/// Compares the results of a class's calls one by one, each as the type that its method returns.
fn compare_calls(
    class: &Class,
    input: &[Value],
    equality: Equality,
    expected: &Arc<Value>,
    actual: &Arc<Value>,
) -> Option<Mismatch> {
    let calls = input[0].items();
    let argument_lists = input[1].items();

    for at in 0..calls.len().max(actual.items().len()) {
        let number = calls.get(at).and_then(|call| class.method_number(call));
        let method = class.method(number.unwrap_or(0));
        let result = |all: &Value| Arc::new(all.items().get(at).cloned().unwrap_or_default());
        let mismatch = compare_as(&method.result, equality, &result(expected), &result(actual));
        let Some(Mismatch { message, hint, .. }) = mismatch else { continue };

        let arguments = argument_lists.get(at).map(Value::items).unwrap_or_default();
        let message = format!("call {}, {}: {message}", at + 1, call_text(&method.name, arguments));
        let location =
            Location::Value { path: vec![at], expected: expected.clone(), actual: actual.clone() };
        return Some(Mismatch { message, at: location, hint });
    }
    None
}

fn call_text(method: &str, arguments: &[Value]) -> String {
    let arguments: Vec<String> = arguments.iter().map(|it| it.brief(ARGUMENT_WIDTH)).collect();
    format!("{}({})", text::camel_case(method), arguments.join(", "))
}

fn compare_as(
    ty: &Type,
    equality: Equality,
    expected: &Arc<Value>,
    actual: &Arc<Value>,
) -> Option<Mismatch> {
    let difference = equality.difference(expected, actual, ty)?;
    let message = difference.message(equality.ignores_order(ty));
    let hint = order_hint(ty, equality, expected, actual);

    let ValueDifference { path, expected, actual } = difference;
    Some(Mismatch { message, at: Location::Value { path, expected, actual }, hint })
}

/// Advice for answers that would be equal under a looser `order`.
fn order_hint(
    ty: &Type,
    equality: Equality,
    expected: &Arc<Value>,
    actual: &Arc<Value>,
) -> Option<String> {
    if expected.items().len() != actual.items().len() {
        return None;
    }

    let looser: &[Order] = match equality.order {
        Order::Exact => &[Order::Any, Order::AnyNested],
        Order::Any => &[Order::AnyNested],
        Order::AnyNested => &[],
    };
    let are_equal_under =
        |&order: &Order| Equality { order, ..equality }.difference(expected, actual, ty).is_none();
    let order = looser.iter().copied().find(are_equal_under)?.name();
    Some(format!(
        "only the order differs; if any order is right, set `order = \"{order}\"` under [check]"
    ))
}

/// Where two values first differ. They are sorted if their order does not matter.
struct ValueDifference {
    /// Indices into both values, outermost first.
    path: Vec<usize>,
    expected: Arc<Value>,
    actual: Arc<Value>,
}

impl ValueDifference {
    fn message(&self, is_sorted: bool) -> String {
        let expected = self.differing_part(&self.expected);
        let actual = self.differing_part(&self.actual);
        if self.path.is_empty() {
            return format!("expected {expected}, got {actual}");
        }

        let sorted = if is_sorted { "sorted, " } else { "" };
        let indices: String = self.path.iter().map(|at| format!("[{at}]")).collect();
        format!("{sorted}at {indices}: expected {expected}, got {actual}")
    }

    fn differing_part(&self, whole: &Value) -> String {
        match self.path.iter().try_fold(whole, |value, &at| value.items().get(at)) {
            Some(part) => part.brief(VALUE_WIDTH),
            None => "the end of the list".to_owned(),
        }
    }
}

/// What it takes for two values to count as equal.
#[derive(Clone, Copy)]
struct Equality {
    order: Order,
    tolerance: Tolerance,
}

impl Equality {
    fn difference(
        self,
        expected: &Arc<Value>,
        actual: &Arc<Value>,
        ty: &Type,
    ) -> Option<ValueDifference> {
        // Values that are equal as they stand need no copying and sorting.
        let in_order = Self { order: Order::Exact, ..self };
        let mut path = in_order.path_to_difference(expected, actual, ty)?;

        let mut expected = expected.clone();
        let mut actual = actual.clone();
        if self.ignores_order(ty) {
            self.sort(Arc::make_mut(&mut expected), ty);
            self.sort(Arc::make_mut(&mut actual), ty);
            path = self.path_to_difference(&expected, &actual, ty)?;
        }

        path.reverse();
        Some(ValueDifference { path, expected, actual })
    }

    /// The equality for the items of a list.
    fn for_items(self, item_type: &Type) -> Self {
        let reaches_items = self.order == Order::AnyNested && matches!(item_type, Type::Vec(_));
        Self { order: if reaches_items { self.order } else { Order::Exact }, ..self }
    }

    fn ignores_order(self, ty: &Type) -> bool {
        self.order != Order::Exact && matches!(ty, Type::Vec(_) | Type::List)
    }

    /// Sorts each list in `value` whose order does not matter.
    fn sort(self, value: &mut Value, ty: &Type) {
        if self.ignores_order(ty)
            && let Value::List(items) = value
            && let Some(item_type) = ty.item()
        {
            for item in items.iter_mut() {
                self.for_items(item_type).sort(item, item_type);
            }
            items.sort_unstable_by(Value::order);
        }
    }

    /// The path to the first difference between two sorted values, innermost index first.
    fn path_to_difference(self, expected: &Value, actual: &Value, ty: &Type) -> Option<Vec<usize>> {
        let are_equal = match (expected, actual) {
            (Value::List(expected), Value::List(actual)) => {
                return self.path_in_lists(expected, actual, ty);
            }
            (&Value::Float(a), &Value::Float(b)) => {
                self.tolerance.admits(a, b) || a.is_nan() && b.is_nan()
            }
            _ => expected == actual,
        };
        if are_equal { None } else { Some(Vec::new()) }
    }

    fn path_in_lists(self, expected: &[Value], actual: &[Value], ty: &Type) -> Option<Vec<usize>> {
        let item_type = ty.item().unwrap_or(ty);
        let for_items = self.for_items(item_type);
        let path_between =
            |a: usize, b: usize| for_items.path_to_difference(&expected[a], &actual[b], item_type);

        let common = expected.len().min(actual.len());
        let same_length = expected.len() == actual.len();
        let Some((at, mut path)) = (0..common).find_map(|at| Some((at, path_between(at, at)?)))
        else {
            return if same_length { None } else { Some(vec![common]) };
        };

        // Rows that begin almost alike can sort either way, so sorting alone may pair them wrongly.
        if self.ignores_order(ty) && *ty.innermost() == Type::Float && same_length {
            let rows = FloatRows {
                tolerance: self.tolerance,
                is_ordered: !for_items.ignores_order(item_type),
            };
            if rows.can_pair(expected, actual, |a, b| path_between(a, b).is_none()) {
                return None;
            }
        }

        path.push(at);
        Some(path)
    }
}

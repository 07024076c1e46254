//! The arguments of a class's calls. They often repeat earlier ones, since a `get` of a key that was
//! never `put` shows little.

use crate::constraints::{Id, InputView, Range};
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::{Chooser, Strategy};
use crate::generate::space::Structure;
use crate::model::{Type, Value};

/// A repeated string is cut to a prefix one time in this many.
const PREFIX_ONE_IN: usize = 4;

/// The integers and the strings that have been drawn so far.
#[derive(Default)]
pub struct EarlierArguments {
    integers: Vec<Value>,
    strings: Vec<Value>,
}

impl EarlierArguments {
    fn of_type(&mut self, ty: &Type) -> Option<&mut Vec<Value>> {
        match ty {
            Type::Int(_) => Some(&mut self.integers),
            Type::String => Some(&mut self.strings),
            _ => None,
        }
    }
}

impl<C: Chooser> InputBuilder<'_, C> {
    /// Whether [`Self::argument`] is the way to draw this node.
    pub(super) fn may_repeat_argument(&self, id: Id) -> bool {
        C::STRATEGY == Strategy::Drawing
            && self.space.shape().calls.is_some()
            && self.space.shape()[id].guard.is_some()
    }

    /// Lets the calls repeat the items of a constructor's list.
    pub(in crate::generate) fn offer_items_of(&mut self, param: Id) {
        let shape = self.space.shape();
        if let Some(item) =
            shape[param].item.filter(|_| shape.calls.is_some() && shape[param].is_parameter())
            && let Some(earlier) = self.arguments.of_type(&shape[item].ty)
        {
            earlier.extend(InputView { shape, input: &self.input }.values(item));
        }
    }

    pub(super) fn argument(&mut self, id: Id, range: Range) -> Option<Value> {
        let ty = &self.space.shape()[id].ty;
        let earlier = self.arguments.of_type(ty).filter(|earlier| !earlier.is_empty());
        let repeated =
            earlier.and_then(|earlier| Some(earlier[self.chooser.repeat(earlier.len())?].clone()));

        let repeated = match repeated {
            Some(Value::Int(number)) => self.value(id, range.meet(Range::point(number)), 0),
            Some(string) => self.fit_string(id, &string, range),
            None => None,
        };
        if repeated.is_some() {
            return repeated;
        }

        let value = self.value(id, range, 0)?;
        if let Some(earlier) = self.arguments.of_type(ty) {
            earlier.push(value.clone());
        }
        Some(value)
    }

    /// The string or a prefix of it, if that is legal for this node.
    fn fit_string(&mut self, id: Id, string: &Value, range: Range) -> Option<Value> {
        let space = self.space;
        let (domain, leaf) = (&space.domains[id], space.shape().leaf(id));
        let is_plain = matches!(domain.structure, Structure::List)
            && domain.item_dependencies.is_empty()
            && space.shape()[id].columns.is_empty();

        let mut characters = string.cells().into_owned();
        if self.chooser.index(PREFIX_ONE_IN) == 0 {
            characters.truncate(1 + self.chooser.index(characters.len().max(1)));
        }
        characters.truncate(usize::try_from(range.high).ok()?);

        let length = characters.len() as u64;
        let is_allowed = |character: &Value| {
            space.domains[leaf].set.contains(space.shape()[leaf].measure(character))
        };
        let is_legal = domain.set.count(range.meet(Range::point(length.into()))) > 0
            && characters.iter().all(is_allowed);
        (is_plain && is_legal && space.domains[leaf].unique_in.is_none()).then_some(())?;

        self.items_left = self.items_left.checked_sub(length)?;
        Some(Value::string(&characters))
    }
}

//! How each kind of value is built from choices. A file here adds its methods to [`InputBuilder`],
//! and serves every [`Chooser`].

mod arguments;
mod graph;
mod list;
mod number;
mod ordered;
mod prime;
mod quota;
mod tree;
mod unique;
mod word;

use super::builder::InputBuilder;
use super::chooser::Chooser;
use super::record::Record;
use super::space::{InputSpace, Structure};
use crate::constraints::{Id, Range};
use crate::model::{Type, Value};
pub(super) use arguments::EarlierArguments;
pub(super) use quota::fair_share;

impl<C: Chooser> InputBuilder<'_, C> {
    /// A value for a node, with its number in `range`. `tries` counts the values for this same
    /// place that have been turned down.
    pub(super) fn value(&mut self, id: Id, range: Range, tries: u32) -> Option<Value> {
        let space = self.space;
        match &space.domains[id].structure {
            Structure::Scalar => Some(space.shape()[id].value(self.number(id, range, tries)?)),
            Structure::Word(words) => Some(self.word(id, words)),
            Structure::List => self.sequence(id, range, tries, Self::list),
            Structure::Ordered(op) => self.sequence(id, range, tries, |builder, id, length| {
                builder.ordered_list(id, length, *op)
            }),
            Structure::Tree => self.sequence(id, range, tries, Self::tree),
            Structure::SearchTree => self.sequence(id, range, tries, Self::search_tree),
        }
    }

    /// Draws a length, and has `fill` build that many items.
    fn sequence(
        &mut self,
        id: Id,
        range: Range,
        tries: u32,
        fill: impl FnOnce(&mut Self, Id, usize) -> Option<Vec<Value>>,
    ) -> Option<Value> {
        let length = u64::try_from(self.number(id, range, tries)?).ok()?;
        self.items_left = self.items_left.checked_sub(length)?;

        self.chooser.note_length(length as usize);
        self.chooser.open_sequence();
        let items = fill(self, id, length as usize);
        self.chooser.close_sequence();

        match self.space.shape()[id].ty {
            Type::String => Some(Value::string(&items?)),
            _ => items.map(Value::List),
        }
    }
}

impl InputSpace<'_> {
    /// The choices that build `input`.
    ///
    /// They are read from the finished input, not noted while it is built. So drawing pays nothing
    /// for records, and an input has one record, whatever was turned down or sorted on the way.
    pub(super) fn record(&self, input: &[Value]) -> Record {
        let mut record = Record::default();
        for (&param, value) in self.shape().params.iter().zip(input) {
            self.record_value(param, value, &mut record);
        }
        record
    }

    /// Only a structure whose choices are not simply its items, in order, needs an arm here.
    fn record_value(&self, id: Id, value: &Value, record: &mut Record) {
        match &self.domains[id].structure {
            // An item that its alternative lacks keeps its place, so that parallel lists stay in step.
            _ if *value == Value::Null && self.shape()[id].guard.is_some() => {
                record.push_number(id, self.simplest(id))
            }
            Structure::Scalar => record.push_number(id, self.shape()[id].measure(value)),
            Structure::Word(words) => word::record(id, words, value, record),
            Structure::Tree | Structure::SearchTree => self.record_tree(id, value.items(), record),
            _ => self.record_list(id, value, record),
        }
    }
}

//! Strings that are one of a few words. The choice is the word's position among them.

use crate::constraints::Id;
use crate::generate::builder::InputBuilder;
use crate::generate::chooser::Chooser;
use crate::generate::record::Record;
use crate::model::Value;

impl<C: Chooser> InputBuilder<'_, C> {
    pub(super) fn word(&mut self, id: Id, words: &[String]) -> Value {
        Value::Str(words[self.chooser.word(id, words.len())].clone())
    }
}

pub(super) fn record(id: Id, words: &[String], value: &Value, record: &mut Record) {
    let position = words.iter().position(|word| matches!(value, Value::Str(own) if own == word));
    record.push_number(id, position.unwrap_or(0) as i128);
}

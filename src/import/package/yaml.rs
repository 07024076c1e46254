//! A package's YAML files. A scalar stays the text that was written, so that `name: Off` is no
//! boolean and a constant `007` keeps its zeros.

use std::collections::HashMap;
use std::rc::Rc;

use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};

use crate::base::error::Place;
use crate::base::{Error, Result};

const DEEPEST: usize = 32;
/// Aliases can make a short file stand for any number of values.
const MOST_VALUES: usize = 100_000;
const MERGE_KEY: &str = "<<";

#[derive(Clone)]
pub struct Yaml {
    value: Value,
    file: Rc<File>,
    line: usize,
}

#[derive(Clone)]
enum Value {
    Null,
    Text(Rc<str>),
    List(Vec<Yaml>),
    Map(Vec<(Rc<str>, Yaml)>),
}

struct File {
    name: String,
    text: String,
}

impl Yaml {
    /// Reads the text of the file that messages call `name`. It is a map, or empty.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let file = Rc::new(File { name: name.to_owned(), text: text.to_owned() });
        let mut tree = TreeBuilder { file, open: Vec::new(), anchors: HashMap::new(), count: 0 };

        for event in Parser::new_from_str(text) {
            let (event, span) =
                event.map_err(|error| tree.null(error.marker().line()).invalid(error.info()))?;
            if let Some(root) = tree.add(event, span.start.line())? {
                root.entries()?;
                return Ok(root);
            }
        }
        Ok(tree.null(1))
    }

    /// The line on which it starts.
    pub fn place(&self) -> Place {
        let File { name, text } = &*self.file;
        let lines_above = text.split_inclusive('\n').take(self.line.saturating_sub(1));
        let start: usize = lines_above.map(str::len).sum();
        Place::new(name, text, start..text.len())
    }

    pub fn invalid(&self, reason: impl std::fmt::Display) -> Error {
        Error::new(format!("{} is not valid: {reason}", self.file.name))
            .at(self.place())
            .help("mend it, and import again")
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    /// A map's keys and values, less those that are null.
    pub fn entries(&self) -> Result<Vec<(&str, &Self)>> {
        let entries = match &self.value {
            Value::Null => &[][..],
            Value::Map(entries) => entries,
            _ => return Err(self.invalid("this should be keys with values")),
        };
        let given = entries.iter().filter(|(_, it)| !matches!(it.value, Value::Null));
        Ok(given.map(|(key, value)| (&**key, value)).collect())
    }

    /// `None` also for a null, and for what is no map.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let Value::Map(entries) = &self.value else { return None };
        let (_, found) = entries.iter().find(|(own, _)| **own == *key)?;
        (!matches!(found.value, Value::Null)).then_some(found)
    }

    pub fn text(&self) -> Result<&str> {
        match &self.value {
            Value::Text(text) => Ok(text),
            _ => Err(self.invalid("this should be one word, number or text")),
        }
    }

    /// The items of a list, or else the words of a text.
    pub fn words(&self) -> Result<Vec<String>> {
        match &self.value {
            Value::List(items) => items.iter().map(|item| item.text().map(str::to_owned)).collect(),
            _ => Ok(self.text()?.split_whitespace().map(str::to_owned).collect()),
        }
    }

    /// The [`words`](Self::words) under a key, of which there are none if it is missing.
    pub fn words_of(&self, key: &str) -> Result<Vec<String>> {
        self.get(key).map_or(Ok(Vec::new()), Self::words)
    }

    pub fn positive_number(&self) -> Result<f64> {
        let number = self.text()?.trim().replace('_', "").parse().ok();
        number
            .filter(|&number: &f64| number > 0.0 && number.is_finite())
            .ok_or_else(|| self.invalid("this should be a number above 0"))
    }

    /// How many values it holds, with itself, and how deep they lie.
    fn extent(&self) -> (usize, usize) {
        let inner: Vec<&Self> = match &self.value {
            Value::List(items) => items.iter().collect(),
            Value::Map(entries) => entries.iter().map(|(_, value)| value).collect(),
            Value::Null | Value::Text(_) => Vec::new(),
        };
        let extents = inner.into_iter().map(Self::extent);
        extents.fold((1, 1), |(count, depth), (more, below)| (count + more, depth.max(below + 1)))
    }
}

/// Turns the parser's events into values.
struct TreeBuilder {
    file: Rc<File>,
    /// The lists and maps that have begun, outermost first.
    open: Vec<OpenCollection>,
    anchors: HashMap<usize, Yaml>,
    count: usize,
}

struct OpenCollection {
    /// A map's are its keys and values in turn.
    items: Vec<Yaml>,
    line: usize,
    anchor: usize,
}

impl TreeBuilder {
    fn null(&self, line: usize) -> Yaml {
        Yaml { value: Value::Null, file: self.file.clone(), line }
    }

    /// Gives the whole document, once this event completes it.
    fn add(&mut self, event: Event, line: usize) -> Result<Option<Yaml>> {
        let here = self.null(line);
        let (done, anchor) = match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                let is_null = matches!(style, ScalarStyle::Plain { .. })
                    && matches!(&*value, "" | "~" | "null");
                let value = if is_null { Value::Null } else { Value::Text(value.into()) };
                (Yaml { value, ..here }, anchor_id)
            }
            Event::Alias { anchor_id, .. } => {
                let known = self.anchors.get(&anchor_id).cloned();
                (known.ok_or_else(|| here.invalid("this alias is inside its own anchor"))?, 0)
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                self.open.push(OpenCollection { items: Vec::new(), line, anchor: anchor_id });
                return Ok(None);
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(OpenCollection { items, line, anchor }) = self.open.pop() else {
                    return Ok(None);
                };
                let is_list = matches!(event, Event::SequenceEnd { .. });
                let value = if is_list { Value::List(items) } else { map_of(&items)? };
                (Yaml { value, ..self.null(line) }, anchor)
            }
            _ => return Ok(None),
        };

        let (count, depth) = done.extent();
        self.count += count;
        if self.count > MOST_VALUES || depth > DEEPEST {
            return Err(done.invalid("it has too many values, or they nest too deeply"));
        }

        // The parser numbers anchors from 1.
        if anchor != 0 {
            self.anchors.insert(anchor, done.clone());
        }
        let Some(parent) = self.open.last_mut() else { return Ok(Some(done)) };
        parent.items.push(done);
        Ok(None)
    }
}

/// `items` are keys and values in turn. The map's own keys win over those that it merges in.
fn map_of(items: &[Yaml]) -> Result<Value> {
    let mut entries: Vec<(Rc<str>, Yaml)> = Vec::new();
    let mut merged = Vec::new();
    for [key, value] in items.as_chunks().0 {
        match (key.text()?, &value.value) {
            (MERGE_KEY, Value::List(maps)) => merged.extend(maps),
            (MERGE_KEY, _) => merged.push(value),
            (name, _) if entries.iter().any(|(other, _)| **other == *name) => {
                return Err(key.invalid(format!("`{name}` is given twice")));
            }
            (name, _) => entries.push((name.into(), value.clone())),
        }
    }

    for map in merged {
        for (name, value) in map.entries()? {
            if !entries.iter().any(|(other, _)| **other == *name) {
                entries.push((name.into(), value.clone()));
            }
        }
    }
    Ok(Value::Map(entries))
}

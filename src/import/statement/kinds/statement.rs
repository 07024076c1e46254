//! What the kind of a problem is told by: its words, and its examples.

use crate::import::statement::example::{Example, ExampleArgument};
use crate::import::statement::page::Page;
use crate::import::statement::phrases::{contains_any, has_word};
use crate::language::foreign::Wording;
use crate::model::Value;

pub struct Statement<'a> {
    pub page: &'a Page,
    /// All of [`Page::prose`], on one line.
    pub text: String,
    /// The same, above the first example.
    pub task: String,
    pub examples: &'a [Example],
    /// Those of the first example that can be read.
    pub arguments: &'a [ExampleArgument],
    /// Whether the examples are lists of calls.
    pub is_class: bool,
}

impl<'a> Statement<'a> {
    pub fn new(page: &'a Page, examples: &'a [Example]) -> Self {
        let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        Self {
            text: one_line(&page.prose),
            task: one_line(&page.task()),
            page,
            examples,
            arguments: examples.iter().find_map(Example::arguments).unwrap_or_default(),
            is_class: examples.iter().any(|example| example.calls().is_some()),
        }
    }

    pub fn wording(&self) -> Wording<'_> {
        let unreadable = self.examples.iter().filter(|example| example.input.is_err());
        Wording {
            text: &self.text,
            task: &self.task,
            has_examples: !self.examples.is_empty(),
            has_values: !self.arguments.is_empty(),
            other_inputs: unreadable.map(|example| example.input_text.as_str()).collect(),
        }
    }

    pub fn says(&self, phrases: &[&str]) -> bool {
        contains_any(&self.task, phrases)
    }

    pub fn has_word(&self, wanted: &[&str]) -> bool {
        has_word(&self.task, wanted)
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.arguments.iter().filter_map(|argument| Some(argument.name.as_ref()?.to_lowercase()))
    }

    /// Whether an argument is a tree or a linked list, rather than edges or parents in an array.
    pub fn takes_nodes(&self) -> bool {
        let is_linked = |argument: &ExampleArgument| {
            let name = argument.name.as_deref().unwrap_or_default().to_lowercase();
            let is_list = matches!(argument.value, Value::List(_));
            is_list && contains_any(&name, &["root", "head", "tree"])
        };
        let is_unreadable = self.arguments.is_empty();
        self.has_word(&["node", "nodes", "tree", "trees", "linked"])
            && (is_unreadable || self.arguments.iter().any(is_linked))
    }
}

//! Puts each block where a line names it, and gives each name its field.

use super::blocks::{self, Block};
use super::fields::{Fields, first_index};
use super::lexer::{Item, ItemKind};
use super::polynomial::Polynomial;
use super::{Element, Format, FormatError, FormatText};
use crate::model::schema::{Dimension, Guard, TestCases};
use crate::model::{InputSchema, Length, Type, Value};

/// The limit on repeats within repeats.
const MOST_DEPTH: usize = 6;

type Elements = Result<Vec<Element>, FormatError>;

pub fn resolve(text: &FormatText) -> Result<Format, FormatError> {
    let (lines, blocks) = blocks::parse(text)?;
    let mut resolver =
        Resolver { blocks: &blocks, is_used: vec![false; blocks.len()], fields: Fields::default() };

    let (others, last) = lines.split_at(lines.len() - 1);
    let mut head = resolver.items(others, false)?;
    let mut case = Vec::new();
    let test_cases = resolver.test_cases(&last[0]);
    match test_cases {
        Some((_, line)) => case = resolver.items(line, false)?,
        None => head.extend(resolver.items(last, false)?),
    }

    if let Some(unused) = resolver.is_used.iter().position(|is_used| !is_used) {
        let Block { name, spot, .. } = &blocks[unused];
        let help = format!("name it on a line of its own, like `{name}_1`, or remove it");
        return Err(spot.error(format!("no line of the format names the block `{name}`"), help));
    }

    let test_cases = test_cases.map(|(test_cases, _)| test_cases);
    let schema =
        InputSchema { fields: resolver.fields.all, is_format: true, test_cases, calls: None };
    Ok(Format { schema, head, case })
}

struct Resolver<'a> {
    blocks: &'a [Block],
    is_used: Vec<bool>,
    fields: Fields,
}

impl Resolver<'_> {
    /// Whether the last item of the input repeats a test case, and if so the line that names it.
    fn test_cases<'i>(&self, last: &'i Item) -> Option<(TestCases, &'i [Item])> {
        let ItemKind::Repeat { count, body, .. } = &last.kind else { return None };
        let [line] = &body[..] else { return None };
        let block = &self.blocks[blocks::named_by(self.blocks, line)?];
        let Ok(Length::Field(count)) = self.fields.length(count, &last.spot) else { return None };

        let shared = &self.fields.all;
        let name = block.name.to_lowercase();
        let is_named_so = name.starts_with("case")
            || name.starts_with("test")
            || shared.len() == 1 && shared[count].name.eq_ignore_ascii_case("t");
        let stands_alone =
            block.bodies.len() == 1 && shared.iter().all(|field| field.dimensions.is_empty());
        (is_named_so && stands_alone).then_some((TestCases { count, shared: shared.len() }, body))
    }

    /// Items that touch make one word, in which each name is a character.
    fn items(&mut self, items: &[Item], is_in_word: bool) -> Elements {
        let mut elements = Vec::new();
        for group in items.chunk_by(|_, next| next.touches) {
            let is_word =
                group.len() > 1 || matches!(group[0].kind, ItemKind::Repeat { is_word: true, .. });

            let mut parts = Vec::new();
            for item in group {
                if group.len() > 1 && matches!(item.kind, ItemKind::Literal(_)) {
                    let message = "this touches its neighbour, and only characters may";
                    let help = "put a space between them, or call the whole word one string";
                    return Err(item.spot.error(message, help));
                }
                parts.extend(self.item(item, is_in_word || is_word)?);
            }

            if is_word && !is_in_word {
                elements.push(Element::Word(parts));
            } else {
                elements.extend(parts);
            }
        }
        Ok(elements)
    }

    fn item(&mut self, item: &Item, is_in_word: bool) -> Elements {
        if let Some(block) = blocks::named_by(self.blocks, item) {
            return self.block(block, item);
        }

        match &item.kind {
            ItemKind::Name(name, subscripts) => {
                let field = self.fields.declare(name, subscripts, is_in_word, &item.spot)?;
                Ok(vec![Element::Field(field)])
            }
            ItemKind::Literal(literal) => Ok(vec![Element::Literal(literal.clone())]),
            ItemKind::Line(items) => {
                let mut elements = self.items(items, false)?;
                elements.push(Element::EndOfLine);
                Ok(elements)
            }
            ItemKind::Repeat { count, body, .. } => self.repeat(item, count, body, is_in_word),
            // Folding has left none.
            ItemKind::Dots => Ok(Vec::new()),
        }
    }

    fn repeat(
        &mut self,
        item: &Item,
        count: &Polynomial,
        body: &[Item],
        is_in_word: bool,
    ) -> Elements {
        if self.fields.repeats.len() == MOST_DEPTH {
            let message = format!("repeats lie more than {MOST_DEPTH} deep here");
            return Err(item.spot.error(message, "set a `generator` instead"));
        }

        let count = self.fields.length(count, &item.spot)?;
        let first_index = self.first_index_of_block(&body[0]);
        self.fields.repeats.push(Dimension { length: count.clone(), first_index });
        let body = self.items(body, is_in_word)?;
        self.fields.repeats.pop();

        let mut fields = Vec::new();
        add_fields(&body, &mut fields);
        Ok(vec![Element::Repeat { count, body, fields }])
    }

    /// The 1 of `query_1`.
    fn first_index_of_block(&self, line: &Item) -> Option<i128> {
        blocks::named_by(self.blocks, line)?;
        let ItemKind::Line(items) = &line.kind else { return None };
        let ItemKind::Name(_, subscripts) = &items[0].kind else { return None };
        first_index(subscripts.last()?, 0)
    }

    fn block(&mut self, position: usize, line: &Item) -> Elements {
        let block = &self.blocks[position];
        if std::mem::replace(&mut self.is_used[position], true) {
            let message = format!("the block `{}` is named twice", block.name);
            return Err(line.spot.error(message, "join the two with dots, or make a second block"));
        }

        match &block.bodies[..] {
            [only] => self.items(&only.lines, false),
            _ => self.choice(block, line),
        }
    }

    /// The block's name becomes the field that says which alternative each turn is.
    fn choice(&mut self, block: &Block, line: &Item) -> Elements {
        if self.fields.repeats.is_empty() {
            let name = &block.name;
            let message = format!("`{name}` has alternatives, so it must repeat");
            let help = format!("write the lines `{name}_1`, `:` and `{name}_Q`");
            return Err(line.spot.error(message, help));
        }

        let field = self.fields.declare(&block.name, &[], false, &line.spot)?;
        let literals: Vec<&str> =
            block.bodies.iter().filter_map(|body| body.literal.as_deref()).collect();
        let as_number = |literal: &&str| {
            let number: i64 = literal.parse().ok()?;
            (number.to_string() == *literal).then_some(Value::Int(number.into()))
        };
        let kinds =
            literals.iter().map(as_number).collect::<Option<Vec<_>>>().unwrap_or_else(|| {
                let ty = &mut self.fields.all[field].ty;
                *ty = ty.with_innermost(Type::String);
                literals.iter().map(|&literal| Value::Str(literal.to_owned())).collect()
            });

        let outer = self.fields.guard.take();
        let mut bodies = Vec::new();
        for (body, kind) in block.bodies.iter().zip(&kinds) {
            self.fields.guard = Some(Guard { field, kinds: vec![kind.clone()] });
            bodies.push(self.items(&body.lines, false)?);
        }
        self.fields.guard = outer;

        self.fields.all[field].kinds = kinds;
        Ok(vec![Element::Choice { field, bodies }])
    }
}

/// Adds those that `elements` hold, each once.
fn add_fields(elements: &[Element], fields: &mut Vec<usize>) {
    for element in elements {
        match element {
            Element::Field(field) if !fields.contains(field) => fields.push(*field),
            Element::Word(body) | Element::Repeat { body, .. } => add_fields(body, fields),
            Element::Choice { field, bodies } => {
                fields.push(*field);
                bodies.iter().for_each(|body| add_fields(body, fields));
            }
            Element::Field(_) | Element::Literal(_) | Element::EndOfLine => {}
        }
    }
}

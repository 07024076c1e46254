//! The fields of a format, as its names are met, and the counts that refer to them.

use super::polynomial::{Factor, Polynomial};
use super::{FormatError, INTEGER, Spot};
use crate::base::text;
use crate::model::schema::{Dimension, Field, Guard};
use crate::model::{Arithmetic, Length, Type};

#[derive(Default)]
pub struct Fields {
    pub all: Vec<Field>,
    /// The repeats around the item in hand, from the outermost. Each has the first subscript of the
    /// block that it repeats, for the names in that block.
    pub repeats: Vec<Dimension>,
    /// The alternative that the item in hand lies in.
    pub guard: Option<Guard>,
}

impl Fields {
    /// The position of the field for a name. It is new, unless another alternative has it too.
    pub fn declare(
        &mut self,
        name: &str,
        subscripts: &[Polynomial],
        is_character: bool,
        spot: &Spot,
    ) -> Result<usize, FormatError> {
        let innermost = if is_character { Type::Char } else { INTEGER };
        let ty = self.repeats.iter().fold(innermost, |item, _| Type::vec(item));
        let field = Field {
            dimensions: self.dimensions(subscripts),
            is_written_bare: subscripts.is_empty() && !self.repeats.is_empty(),
            guard: self.guard.clone(),
            ..Field::new(self.field_name(name, subscripts), ty)
        };

        let Some(position) = self.all.iter().position(|earlier| earlier.name == field.name) else {
            self.all.push(field);
            return Ok(self.all.len() - 1);
        };

        let earlier = &mut self.all[position];
        let is_alike = earlier.ty == field.ty && earlier.dimensions == field.dimensions;
        match (&mut earlier.guard, field.guard) {
            (Some(old), Some(new))
                if is_alike && old.field == new.field && !old.kinds.contains(&new.kinds[0]) =>
            {
                old.kinds.extend(new.kinds);
                Ok(position)
            }
            _ => {
                let message = format!("`{}` is in the format twice", field.name);
                Err(spot.error(message, "rename one, or join them with dots, like `A_1 ... A_N`"))
            }
        }
    }

    /// `A` for `A_i`. A subscript that counts nothing is part of the name: `x_1`, `M_a`.
    fn field_name(&self, name: &str, subscripts: &[Polynomial]) -> String {
        let mut full = name.to_owned();
        for subscript in subscripts.iter().filter(|subscript| !subscript.has_index()) {
            let label = label(subscript);
            // A block may be written for any of its turns, like `l_i r_i`.
            if self.repeats.is_empty() || !matches!(&*label, "i" | "j") {
                full += &format!("_{label}");
            }
        }
        full
    }

    fn dimensions(&self, subscripts: &[Polynomial]) -> Vec<Dimension> {
        let mut dimensions = self.repeats.clone();
        let counting = subscripts.iter().rev().filter(|subscript| subscript.has_index());
        for (index, (subscript, dimension)) in counting.zip(dimensions.iter_mut().rev()).enumerate()
        {
            dimension.first_index = first_index(subscript, index);
        }
        dimensions
    }

    /// A count, in terms of the fields so far.
    pub fn length(&self, count: &Polynomial, spot: &Spot) -> Result<Length, FormatError> {
        let mut terms = Vec::new();
        for (factors, &coefficient) in count.terms.iter().rev() {
            let mut parts = Vec::new();
            if coefficient != 1 {
                parts.push(Length::Number(coefficient));
            }
            for factor in factors {
                parts.push(self.factor(factor, spot)?);
            }
            terms.push(join(Arithmetic::Multiply, parts, 1));
        }
        Ok(join(Arithmetic::Add, terms, 0))
    }

    fn factor(&self, factor: &Factor, spot: &Spot) -> Result<Length, FormatError> {
        match factor {
            Factor::Index(index) => Ok(Length::Index(self.repeats.len().saturating_sub(index + 1))),
            Factor::Binary(operator, sides) => {
                let sides = [self.length(&sides[0], spot)?, self.length(&sides[1], spot)?];
                Ok(Length::Binary(*operator, Box::new(sides)))
            }
            Factor::Name(name, subscripts) => {
                let name = self.field_name(name, subscripts);
                let count = self.count(&name).or_else(|| self.product_of_letters(&name));
                count.ok_or_else(|| self.no_count(&name, spot))
            }
        }
    }

    /// `N` times `M`, for `NM`.
    fn product_of_letters(&self, name: &str) -> Option<Length> {
        let letters = name.chars().map(|letter| self.count(&letter.to_string()));
        Some(join(Arithmetic::Multiply, letters.collect::<Option<_>>()?, 1))
    }

    /// The field of this name, if it has one integer at the indices in hand.
    fn count(&self, name: &str) -> Option<Length> {
        let find = |is_it: &dyn Fn(&str) -> bool| self.all.iter().position(|own| is_it(&own.name));
        let position =
            find(&|own| own == name).or_else(|| find(&|own| own.eq_ignore_ascii_case(name)))?;
        let field = &self.all[position];

        let around = self.repeats.get(..field.dimensions.len())?;
        let has_item =
            field.dimensions.iter().zip(around).all(|(own, repeat)| own.length == repeat.length);
        let is_present = field.guard.as_ref().is_none_or(|own| {
            self.guard
                .as_ref()
                .is_some_and(|here| own.field == here.field && own.kinds.contains(&here.kinds[0]))
        });
        (has_item && is_present && *field.ty.innermost() == INTEGER)
            .then_some(Length::Field(position))
    }

    fn no_count(&self, name: &str, spot: &Spot) -> FormatError {
        let message =
            format!("this repeats up to `{name}`, but no number `{name}` comes before it");
        let known: Vec<&str> = self.all.iter().map(|field| field.name.as_str()).collect();
        if known.is_empty() || known.contains(&name) {
            return spot.error(message, "give the count a place of its own, earlier in the format");
        }
        spot.error(message, text::suggest(name, known))
    }
}

/// The number that a subscript starts at, if it counts up with the repeat of this `index` alone.
pub fn first_index(subscript: &Polynomial, index: usize) -> Option<i128> {
    subscript.plus(-1, &Factor::Index(index).into()).as_number()
}

/// A subscript as part of a name.
fn label(subscript: &Polynomial) -> String {
    let mut label = String::new();
    for (factors, coefficient) in subscript.terms.iter().rev() {
        if *coefficient != 1 || factors.is_empty() {
            label += &coefficient.to_string();
        }
        for factor in factors {
            if let Factor::Name(name, _) = factor {
                label += name;
            }
        }
    }
    if label.is_empty() { "0".to_owned() } else { label }
}

fn join(operator: Arithmetic, parts: Vec<Length>, if_none: i128) -> Length {
    let joined = parts.into_iter().reduce(|a, b| Length::Binary(operator, Box::new([a, b])));
    joined.unwrap_or(Length::Number(if_none))
}

//! Turns a phrase into variables, and into the cells of a line.

use super::bounds::Bounds;
use super::choices::Choices;
use super::layout::Cell;
use super::phrase::{Noun, Phrase};
use super::property::Property;
use super::tex::{self, Name};
use super::variables::{Sort, Variable, Variables};

const MOST_UNNAMED: usize = 6;

pub struct CellMaker<'a> {
    pub variables: &'a mut Variables,
    pub choices: &'a mut Choices,
    /// What all the variables of the line have in common.
    pub model: Variable,
    /// The names in the sentence's formulas.
    pub bounded: Vec<Name>,
}

impl CellMaker<'_> {
    /// The phrase gains a length if its characters are read as one word.
    pub fn cells(&mut self, phrase: &mut Phrase) -> Vec<Cell> {
        let sort = match phrase.noun {
            Some(Noun::Text | Noun::Character) => Sort::Text,
            Some(Noun::Real) => Sort::Real,
            _ => Sort::Number,
        };
        let Some([first, last]) = self.ends(phrase) else {
            return self.singles(phrase, sort);
        };

        let base = phrase.names.first().map(|name| name.base.clone()).unwrap_or_default();
        let written = Name { base, subscript: String::new() };
        let count = match &*first {
            "1" => last.clone(),
            "0" => last
                .strip_suffix("- 1")
                .map_or(format!("{last} + 1"), |whole| whole.trim().to_owned()),
            _ => format!("{last} - 1"),
        };

        let is_likely_word = match phrase.noun {
            Some(Noun::Text) => !phrase.is_many,
            noun => noun == Some(Noun::Character),
        };
        if is_likely_word == self.choices.prefer() {
            phrase.properties.push(Property::Length(Bounds::exactly(&count)));
            return vec![Cell::Single(self.add(written, Sort::Text, None))];
        }

        let is_digit = phrase.properties.iter().any(Property::allows_only_digits);
        let is_letter = phrase.noun == Some(Noun::Character) && !is_digit;
        if is_letter {
            phrase.properties.push(Property::Length(Bounds::exactly("1")));
        }
        let sort = if is_digit && phrase.noun != Some(Noun::Text) { Sort::Number } else { sort };
        vec![Cell::Run { variable: self.add(written, sort, Some(count)), first, last }]
    }

    fn singles(&mut self, phrase: &mut Phrase, sort: Sort) -> Vec<Cell> {
        let mut names = phrase.names.clone();
        let number = phrase.count.as_ref().and_then(|count| count.parse().ok());
        names.resize(names.len().max(number.unwrap_or(1)), Name::default());

        if phrase.noun == Some(Noun::Character) && !phrase.is_many {
            phrase.properties.push(Property::Length(Bounds::exactly("1")));
        }
        names.into_iter().map(|name| Cell::Single(self.add(name, sort, None))).collect()
    }

    fn add(&mut self, written: Name, sort: Sort, count: Option<String>) -> usize {
        let mut variable = Variable { written, sort, ..self.model.clone() };
        variable.counts.extend(count);
        self.variables.add(variable)
    }

    /// The first and last subscripts, if the phrase is a list.
    fn ends(&mut self, phrase: &Phrase) -> Option<[String; 2]> {
        let count = phrase
            .count
            .as_ref()
            .filter(|count| *count != "1")
            .map(|count| self.variables.respell(tex::without_parentheses(count)));
        let from_one = |last: String| Some(["1".to_owned(), last]);
        if let [first, .., last] = &phrase.names[..]
            && (phrase.has_dots || self.is_spelled_out(&phrase.names))
        {
            let [first, last] =
                [first, last].map(|name| self.variables.respell(&tex::tidy(name.place_in_row())));
            return match count {
                Some(count) if first == "0" => Some([first, format!("{count} - 1")]),
                Some(count) if first != "2" => from_one(count),
                _ => Some([first, last]),
            };
        }

        let Some(count) = count else {
            let is_list =
                phrase.is_many && phrase.names.len() < 2 && phrase.noun != Some(Noun::Character);
            return from_one(self.choices.one_of(self.variables.sizes()).filter(|_| is_list)?);
        };
        let is_few = count.parse::<usize>().is_ok_and(|number| match phrase.names.len() {
            0 => number <= MOST_UNNAMED && phrase.noun != Some(Noun::Character),
            1 => {
                number == 2
                    && phrase.names[0].subscript.is_empty()
                    && phrase.noun != Some(Noun::Character)
            }
            _ => number <= MOST_UNNAMED.max(phrase.names.len()),
        });
        from_one(count).filter(|_| !is_few)
    }

    /// Whether they are like `a_1, a_2, a_3`, and the bounds speak of `a_i`.
    fn is_spelled_out(&self, names: &[Name]) -> bool {
        let base = &names[0].base;
        names.iter().all(|name| name.base == *base && tex::is_number(&name.subscript))
            && self.bounded.iter().any(|name| name.base == *base && name.label().is_empty())
    }
}

impl CellMaker<'_> {
    /// The cells of a line that the prose does not spell out. It may be no line at all.
    pub fn guess(&mut self) -> Vec<Cell> {
        let (noun, count) = match self.choices.pick(6) {
            0 => (Noun::Text, None),
            1 => return Vec::new(),
            2 => (Noun::Number, self.choices.one_of(self.variables.sizes())),
            way => (Noun::Number, Some((way - 1).to_string())),
        };
        self.cells(&mut Phrase { noun: Some(noun), count, ..Phrase::default() })
    }
}

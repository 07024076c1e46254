//! Reads what follows a name's `_`: `1`, `N-1`, `2N`, `i,K_i`, `N(N-1)/2`.

use super::polynomial::{Factor, Polynomial};
use crate::model::Arithmetic;

/// These bound the nesting, and the terms that products of sums can make.
const LONGEST: usize = 80;
const MOST_TERMS: usize = 32;

/// With `is_pair`, the comma after the first subscript may be left out, as in `A_{1W}`.
pub fn subscripts(text: &str, is_pair: bool) -> Option<Vec<Polynomial>> {
    if text.len() > LONGEST {
        return None;
    }
    let text: String = text.split_whitespace().collect();
    let in_parentheses = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let text = in_parentheses.filter(|inner| inner.contains(',')).unwrap_or(&text);

    let mut parser = Parser { rest: text };
    let mut all = Vec::new();
    if is_pair && !text.contains(',') {
        all.push(parser.first_of_pair()?);
    }
    all.extend(parser.list()?);
    parser.rest.is_empty().then_some(all)
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, symbol: char) -> bool {
        let after = self.rest.strip_prefix(symbol);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn take_while(&mut self, test: fn(char) -> bool) -> &'a str {
        let length = self.rest.find(|c| !test(c)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// One character with any offset, like the `N-1` of `N-1N`, or else something in brackets.
    fn first_of_pair(&mut self) -> Option<Polynomial> {
        if self.rest.starts_with(['(', '{']) {
            return self.atom();
        }
        let has_offset = self.rest.get(1..)?.starts_with(['+', '-']);
        let (first, rest) = self.rest.split_at_checked(if has_offset { 3 } else { 1 })?;
        self.rest = rest;
        Parser { rest: first }.sum()
    }

    fn list(&mut self) -> Option<Vec<Polynomial>> {
        let mut all = vec![self.sum()?];
        while self.eat(',') {
            all.push(self.sum()?);
        }
        Some(all)
    }

    fn sum(&mut self) -> Option<Polynomial> {
        let mut sum =
            if self.rest.starts_with('-') { Polynomial::default() } else { self.product()? };
        loop {
            if self.eat('+') {
                sum = sum.plus(1, &self.product()?);
            } else if self.eat('-') {
                sum = sum.plus(-1, &self.product()?);
            } else {
                return Some(sum);
            }
        }
    }

    fn product(&mut self) -> Option<Polynomial> {
        let starts_factor = |c: char| c.is_alphanumeric() || matches!(c, '(' | '{');

        let mut product = self.power()?;
        while product.terms.len() <= MOST_TERMS {
            if self.eat('/') {
                product = binary(Arithmetic::Divide, product, self.power()?);
            } else if self.eat('*') || self.rest.starts_with(starts_factor) {
                product = product.times(&self.power()?);
            } else {
                return Some(product);
            }
        }
        None
    }

    fn power(&mut self) -> Option<Polynomial> {
        let base = self.atom()?;
        Some(if self.eat('^') { binary(Arithmetic::Power, base, self.atom()?) } else { base })
    }

    fn atom(&mut self) -> Option<Polynomial> {
        for (opening, closing) in [('(', ')'), ('{', '}')] {
            if self.eat(opening) {
                let inner = self.sum()?;
                return self.eat(closing).then_some(inner);
            }
        }
        if self.rest.starts_with(|c: char| c.is_ascii_digit()) {
            let number: i64 = self.take_while(|c| c.is_ascii_digit()).parse().ok()?;
            return Some(Polynomial::number(number.into()));
        }

        let name = self.take_while(char::is_alphanumeric);
        if name.is_empty() {
            return None;
        }
        let subscripts = if self.eat('_') { self.inner_subscripts()? } else { Vec::new() };
        Some(Factor::Name(name.to_owned(), subscripts).into())
    }

    /// Those of a name within a subscript, like the `1` of `A_{K_1}`.
    fn inner_subscripts(&mut self) -> Option<Vec<Polynomial>> {
        if !self.eat('{') {
            return Some(vec![self.atom()?]);
        }
        let all = self.list()?;
        self.eat('}').then_some(all)
    }
}

fn binary(operator: Arithmetic, left: Polynomial, right: Polynomial) -> Polynomial {
    Factor::Binary(operator, Box::new([left, right])).into()
}

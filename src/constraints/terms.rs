//! Arithmetic and references to parts of the input, like `2 * nums.length - 1`.

use super::cursor::Cursor;
use super::expr::Operator;
use super::lexer::Token;
use super::node::scaled;
use super::{Expr, Fact, Id, Op, Relation};
use crate::model::Type;

/// A term can stand for several things: `Node.val` is a part of every list and tree.
pub type Terms = Vec<Expr>;

const MOST_TERMS: usize = 64;

fn combine(operator: Operator, left: &[Expr], right: &[Expr]) -> Option<Terms> {
    let pair = |left: &Expr| {
        right
            .iter()
            .map(|right| Expr::binary(operator, left.clone(), right.clone()))
            .collect::<Vec<_>>()
    };
    (left.len() * right.len() <= MOST_TERMS).then(|| left.iter().flat_map(pair).collect())
}

impl Cursor<'_> {
    pub fn sum(&mut self) -> Option<Terms> {
        self.chain_of(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Option<Terms> {
        let operators = [
            ("*|x", Operator::Multiply),
            ("/ /?", Operator::Divide),
            ("%|mod", Operator::Remainder),
        ];
        self.chain_of(&operators, Self::signed)
    }

    fn chain_of(
        &mut self,
        operators: &[(&str, Operator)],
        operand: fn(&mut Self) -> Option<Terms>,
    ) -> Option<Terms> {
        let mut left = self.attempt(operand)?;
        while let Some((operator, right)) =
            self.attempt(|this| Some((this.choose(operators)?, operand(this)?)))
        {
            left = combine(operator, &left, &right)?;
        }
        Some(left)
    }

    fn signed(&mut self) -> Option<Terms> {
        if self.eat("-") {
            return combine(Operator::Subtract, &[Expr::Number(0)], &self.attempt(Self::signed)?);
        }
        let is_number = matches!(self.peek(), Some(Token::Number(_)));
        let base = self.attempt(Self::atom)?;
        if self.eat("^") {
            return combine(Operator::Power, &base, &self.attempt(Self::signed)?);
        } else if self.eat("<<") {
            return combine(
                Operator::Multiply,
                &base,
                &combine(Operator::Power, &[Expr::Number(2)], &self.attempt(Self::sum)?)?,
            );
        }
        // As in `3n`.
        match self.peek() {
            Some(Token::Word(word)) if is_number && matches!(word.as_str(), "n" | "m" | "k") => {
                combine(Operator::Multiply, &base, &self.atom()?)
            }
            _ => Some(base),
        }
    }

    fn atom(&mut self) -> Option<Terms> {
        match self.peek()? {
            Token::Number(number) => return self.next().map(|_| vec![Expr::Number(*number)]),
            Token::Decimal(number) => return self.next().map(|_| vec![Expr::Decimal(*number)]),
            _ => {}
        }
        let closed = |this: &mut Self, close: &str| this.sum().filter(|_| this.eat(close));
        if let Some(close) = self.choose(&[("(", ")"), ("{", "}"), ("floor (", ")")]) {
            return closed(self, close);
        }
        if let Some(operator) = self.choose(&[("min (", Operator::Min), ("max (", Operator::Max)]) {
            let first = closed(self, ",")?;
            return combine(operator, &first, &closed(self, ")")?);
        }
        if let Some(lengths) = self.attempt(Self::length) {
            return Some(lengths.into_iter().map(Expr::Node).collect());
        }
        if let Some(close) = self.choose(&[("|", "|"), ("abs (", ")")]) {
            let inner = closed(self, close)?;
            return combine(
                Operator::Max,
                &inner,
                &combine(Operator::Subtract, &[Expr::Number(0)], &inner)?,
            );
        }
        if let Some(ids) = self.attempt(Self::reference) {
            return ids
                .into_iter()
                .map(|id| self.shape[id].item.is_none().then_some(Expr::Node(id)))
                .collect();
        }
        let word = self.word()?;
        if let Some((list, _)) = self.letters.iter().find(|(_, letter)| letter == word) {
            return Some(vec![Expr::Index(self.shape[*list].steps.len())]);
        }
        let small = ["zero", "one", "two", "three", "four"].iter().position(|small| *small == word);
        Some(vec![small.map_or_else(
            || Expr::Node(self.shape.new_name(word)),
            |number| Expr::Number(number as i128),
        )])
    }

    /// The sequences whose length is spoken of.
    pub fn length(&mut self) -> Option<Vec<Id>> {
        let ids = if let Some(close) = self.choose(&[("len|length|size (", ")"), ("|", "|")]) {
            self.sequences().filter(|_| self.eat(close))?
        } else if self.eat("the? total? number of the? nodes") {
            self.node_holders()?
        } else if self.eat_any(&[
            "the? length|lengths|size of",
            "the? number of elements|items|characters in|of",
        ]) {
            self.skip("the|each|both|all|input|given|array|string|list");
            self.sequences()?
        } else {
            let ids = self.sequences()?;
            self.expect(". length|size|len|count")?;
            self.eat("( )");
            ids
        };
        ids.iter().all(|&id| self.shape[id].item.is_some()).then_some(ids)
    }

    /// Like a reference, but the `grid[0]` of `grid[0].length` is any row.
    fn sequences(&mut self) -> Option<Vec<Id>> {
        self.path(true)
    }

    pub fn reference(&mut self) -> Option<Vec<Id>> {
        self.path(false)
    }

    fn path(&mut self, first_is_any: bool) -> Option<Vec<Id>> {
        if self.eat("Node|ListNode|TreeNode . val|value") {
            let values = self.shape.all(|node| node.name == "Node.val");
            return (!values.is_empty()).then_some(values);
        }
        let word = self.word()?;
        let mut ids = Some(self.shape.find(word)).filter(|ids| !ids.is_empty())?;
        if self.eat(". val") {
            return ids
                .into_iter()
                .map(|id| self.shape[id].item.filter(|&item| self.shape[item].name == "Node.val"))
                .collect();
        }
        while self.eat("[") {
            let index = self.next()?;
            self.expect("]")?;
            ids = ids
                .into_iter()
                .map(|list| self.index(list, index, first_is_any))
                .collect::<Option<_>>()?;
        }
        Some(ids)
    }

    fn index(&mut self, list: Id, index: &Token, first_is_any: bool) -> Option<Id> {
        let item = self.shape[list].item.filter(|_| self.shape[list].ty != Type::Tree)?;
        match index {
            Token::Number(0) if first_is_any && self.shape[item].item.is_some() => {
                self.even_rows.push(item);
                Some(item)
            }
            Token::Number(position @ 0..1000)
                if self.shape[item].item.is_none()
                    || !self.shape[list].is_global() && first_is_any =>
            {
                self.shape.column(list, *position as usize)
            }
            Token::Word(letter)
                if (letter.len() == 1 || matches!(&**letter, "row" | "col"))
                    && !matches!(&**letter, "n" | "m")
                    && self.shape.find(letter).is_empty() =>
            {
                // `grid[i][i]` is the diagonal, not every cell.
                let depth = |list: Id| self.shape[list].steps.len();
                let is_reused = self.letters.iter().any(|(other, known)| {
                    known == letter
                        && *other != list
                        && self.shape[*other].param == self.shape[list].param
                        && depth(*other) != depth(list)
                });
                self.letters.push((list, letter.clone()));
                (!is_reused).then_some(item)
            }
            _ => None,
        }
    }

    /// The facts for `left op right`, where either side may stand for several things.
    pub fn relate(&self, left: &[Expr], op: Op, right: &[Expr]) -> Option<Vec<Fact>> {
        let pairs = left.iter().flat_map(|left| right.iter().map(move |right| (left, right)));
        pairs.take(MOST_TERMS * 4).map(|(left, right)| self.relation(left, op, right)).collect()
    }

    fn relation(&self, left: &Expr, op: Op, right: &Expr) -> Option<Fact> {
        let is_float =
            |expr: &Expr| matches!(expr, Expr::Node(id) if self.shape[*id].ty == Type::Float);
        let has_float = is_float(left) || is_float(right);
        let fixed = |expr: &Expr| match *expr {
            Expr::Number(number) if has_float => Some(Expr::Number(scaled(number as f64))),
            Expr::Decimal(number) if has_float && number.is_finite() => {
                Some(Expr::Number(scaled(number)))
            }
            Expr::Decimal(number)
                if number.fract() == 0.0 && number.abs() < super::node::LARGEST_FLOAT =>
            {
                Some(Expr::Number(number as i128))
            }
            _ if has_float => is_float(expr).then(|| expr.clone()),
            _ => {
                let mut is_whole = true;
                expr.visit(&mut |part| {
                    is_whole &= !matches!(part, Expr::Decimal(_)) && !is_float(part)
                });
                is_whole.then(|| expr.clone())
            }
        };
        let relation = Relation { left: fixed(left)?, op, right: fixed(right)? };
        let nodes = relation.nodes();
        // Items meet only where one index reaches them all: `a[i] < b[i]`, but not `a[i] < b[j]`.
        let lists: Vec<Id> = nodes.iter().flat_map(|&id| self.shape.ancestors(id)).collect();
        let letters: Vec<_> = self
            .letters
            .iter()
            .filter(|(list, _)| lists.contains(list))
            .map(|(list, letter)| (self.shape[*list].steps.len(), letter))
            .collect();
        let items: Vec<Id> =
            nodes.iter().copied().filter(|&id| !self.shape[id].is_global()).collect();
        let is_aligned =
            letters.iter().all(|a| letters.iter().all(|b| (a.0 == b.0) == (a.1 == b.1)));
        let is_indexed = |&id: &Id| {
            self.shape[id].ty != Type::Char
                && self.shape.ancestors(id).all(|list| matches!(self.shape[list].ty, Type::Vec(_)))
        };
        let is_plain = items.len() < 2 && (left != right || items.is_empty())
            || is_aligned && left != right && items.iter().all(is_indexed);
        let is_one_item = items.len() != 1
            || letters.iter().all(|a| letters.iter().all(|b| a.0 != b.0 || a.1 == b.1));
        (is_plain
            && is_one_item
            && !nodes.is_empty()
            && nodes.iter().all(|&id| self.shape[id].ty != Type::Char))
        .then_some(Fact::Relation(relation))
    }
}

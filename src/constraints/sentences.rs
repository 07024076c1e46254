//! Whole constraints. A reading must account for every word of its line, so that a condition which
//! gavel does not know is never mistaken for one that it does.

use super::cursor::Cursor;
use super::lexer::Token;
use super::numbers::as_stride;
use super::{Expr, Fact, Id, Op, Relation, Shape};
use crate::model::Type;

pub type Facts = Option<Vec<Fact>>;

const COMPARISONS: [(&str, Op); 6] = [
    ("<=", Op::AtMost),
    ("<", Op::Less),
    ("==|=", Op::Equal),
    ("!=", Op::Unequal),
    (">=", Op::AtLeast),
    (">", Op::Greater),
];
pub const BE: [&str; 3] =
    ["is|are guaranteed to be", "will|must|can|shall only|always|all? be", "is|are"];

pub fn read(shape: &mut Shape, tokens: &[Token]) -> Result<Vec<Fact>, String> {
    let mut cursor = Cursor::new(shape, tokens);
    cursor.eat_any(&[
        "it is guaranteed that?",
        "you may|can assume that?",
        "the input is generated such that",
    ]);
    let mut facts = cursor.clauses().ok_or_else(|| cursor.complaint())?;
    cursor.even_rows.dedup();
    for row in std::mem::take(&mut cursor.even_rows) {
        facts.extend(cursor.same_lengths(&[row]).unwrap_or_default());
    }
    Ok(facts)
}

/// Whether the line is like `edges[i] = [u, v]`.
pub fn names_columns(shape: &mut Shape, tokens: &[Token]) -> bool {
    Cursor::new(shape, tokens).columns().is_some()
}

impl Cursor<'_> {
    /// Clauses up to the end of the line.
    fn clauses(&mut self) -> Facts {
        let readings: [fn(&mut Self) -> Facts; 8] = [
            Self::columns,
            Self::pairwise,
            Self::differ,
            Self::chain,
            Self::equals_one_of,
            Self::about_numbers,
            Self::about_things,
            Self::no_duplicates,
        ];
        readings.into_iter().find_map(|reading| {
            self.attempt(|this| {
                let mut facts = reading(this)?;
                this.eat_any(&[
                    ",? for all|each|every valid? i",
                    ",? inclusive",
                    "( inclusive )",
                    "if it is non - empty",
                ]);
                // What follows "i.e." only says the same again.
                if this.eat(".? ( i . e") {
                    let mut depth = 1;
                    while depth > 0 {
                        depth += this
                            .choose(&[("(", 1), (")", -1)])
                            .or_else(|| this.next().map(|_| 0))?;
                    }
                }
                if this.peek().is_some() {
                    (this.eat(",|;|.") | this.eat("and|&&")).then(|| this.letters.clear())?;
                    facts.extend(this.clauses()?);
                }
                Some(facts)
            })
        })
    }

    /// `edges[i] = [u, v]`
    fn columns(&mut self) -> Facts {
        let &[row] = &self.reference()?[..] else { return None };
        let close = self.choose(&[("=|== [", "]"), ("=|== (", ")")])?;
        let names = self
            .list("and", |this| this.word().map(|name| vec![name]))
            .filter(|_| self.eat(close))?;
        matches!(self.shape[row].ty, Type::Vec(_)).then_some(())?;
        for (position, name) in names.iter().enumerate() {
            let column = self.shape.column(row, position)?;
            self.shape.alias(name, column);
        }
        self.relate(&[Expr::Node(row)], Op::Equal, &[Expr::Number(names.len() as i128)])
    }

    /// `nums[i] < nums[i + 1]`, `points[i] != points[j]`, `words[i].length == words[j].length`
    fn pairwise(&mut self) -> Facts {
        let side = |this: &mut Self| {
            let &[list] = &this.word().map(|word| this.shape.find(word))?[..] else { return None };
            let index =
                this.choose(&[("[ i ]", 0), ("[ i + 1 ]", 1), ("[ i - 1 ]", -1), ("[ j|0 ]", 9)])?;
            Some((list, index, this.eat(". length")))
        };
        let ((list, first, is_length), op, other) =
            (side(self)?, self.choose(&COMPARISONS)?, side(self)?);
        let item = self.shape[list].item.filter(|_| {
            other.0 == list && other.2 == is_length && self.shape[list].ty != Type::Tree
        })?;
        match (other.1 - first, op, is_length) {
            (1 | -1 | 9 | -9, Op::Equal, true) => self.same_lengths(&[item]),
            (9 | -9, Op::Unequal, false) => {
                self.eat_any(&["for|if|when all? i != j", "( i != j )"]);
                Some(vec![Fact::Unique(item, list)])
            }
            (1, _, false) => Some(vec![Fact::Ordered(list, op)]),
            (-1, _, false) => Some(vec![Fact::Ordered(list, op.flipped())]),
            _ => None,
        }
    }

    /// `s != t`, for whole strings or lists.
    fn differ(&mut self) -> Facts {
        let (left, right) = (self.reference().filter(|_| self.eat("!="))?, self.reference()?);
        let (&[a], &[b]) = (&left[..], &right[..]) else { return None };
        Some(vec![self.differing(a, b)?])
    }

    pub fn differing(&self, a: Id, b: Id) -> Option<Fact> {
        let is_whole = |id: Id| self.shape[id].is_global() && self.shape[id].item.is_some();
        (a != b && is_whole(a) && is_whole(b) && self.shape[a].ty == self.shape[b].ty)
            .then_some(Fact::Differ(a, b))
    }

    pub fn same_lengths(&mut self, ids: &[Id]) -> Facts {
        ids.iter().all(|&id| self.shape[id].item.is_some()).then_some(())?;
        let common = self.shape.new_name(&self.shape[ids[0]].quantity());
        let equal = |&id: &Id| {
            Fact::Relation(Relation {
                left: Expr::Node(id),
                op: Op::Equal,
                right: Expr::Node(common),
            })
        };
        Some(ids.iter().map(equal).collect())
    }

    /// `1 <= k, m <= n <= 10^5`
    fn chain(&mut self) -> Facts {
        let (mut left, mut facts) = (self.list(",", Self::sum)?, Vec::new());
        while let Some(op) = self.choose(&COMPARISONS) {
            // In `1 <= a <= 9, 1 <= b` the comma after the number begins another chain.
            let mut right = self.sum()?;
            if !matches!(right[..], [Expr::Number(_) | Expr::Decimal(_)]) && self.eat(",") {
                right.extend(self.list(",", |this| {
                    this.sum().filter(|terms| !matches!(terms[..], [Expr::Number(_)]))
                })?);
                // `0 <= a, b < n` bounds both, but `a < b, c < d` may be two comparisons.
                let is_bare = left.iter().all(|term| matches!(term, Expr::Node(_)));
                let goes_on = match op {
                    Op::AtMost | Op::Less => self.sees("<=|<"),
                    Op::AtLeast | Op::Greater => self.sees(">=|>"),
                    Op::Equal | Op::Unequal => false,
                };
                if self.sees("<=|<|==|=|!=|>=|>") && (is_bare || !goes_on) {
                    return None;
                }
            }
            facts.extend(self.relate(&left, op, &right)?.into_iter().map(as_stride));
            let all_differ = op == Op::Unequal && self.sees("!=");
            // In `a == b[i] == 8` the first is 8 even when `b` is empty.
            let is_global =
                |term: &Expr| matches!(term, Expr::Node(id) if self.shape[*id].is_global());
            let is_loose = op == Op::Equal && !right.iter().all(is_global);
            left.retain(|term| is_loose && is_global(term) || all_differ);
            left.extend(right);
        }
        (!facts.is_empty()).then_some(facts)
    }

    /// `grid[i][j] == 0 or 1`, `s[0] == '1'`
    fn equals_one_of(&mut self) -> Facts {
        let ids = self.reference().filter(|_| self.eat("==|="))?;
        self.one_of(&ids)
    }
}

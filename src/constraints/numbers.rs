//! Sentences about numbers: their ranges, signs and parity, in words.

use super::cursor::Cursor;
use super::expr::Operator;
use super::lexer::Token;
use super::sentences::{BE, Facts};
use super::subjects::Part;
use super::terms::Terms;
use super::{Expr, Fact, Id, Op, Relation, Set};
use crate::model::Type;

impl Cursor<'_> {
    /// "n is even", "the number of nodes is in the range [0, 100]"
    pub fn about_numbers(&mut self) -> Facts {
        let by_name = |this: &mut Self| {
            this.skip("both|each|all|the");
            this.list("and", Self::sum)
                .filter(|terms| terms.iter().all(|term| !matches!(term, Expr::Number(_))))
        };
        let by_part = |this: &mut Self| {
            let subjects = this.subjects().filter(|all| {
                all.iter().all(|one| matches!(one.part, Part::Leaves | Part::Values))
            })?;
            Some(this.leaves(&subjects).into_iter().map(Expr::Node).collect())
        };
        let readings: [fn(&mut Self) -> Option<Terms>; 2] = [by_name, by_part];
        readings.into_iter().find_map(|subject| {
            self.attempt(|this| {
                let terms = subject(this)?;
                this.list("and", |this| this.number_predicate(&terms))
            })
        })
    }

    fn number_predicate(&mut self, terms: &[Expr]) -> Facts {
        let between = |this: &Self, low: &[Expr], op: Op, high: &[Expr]| {
            Some([this.relate(low, Op::AtMost, terms)?, this.relate(terms, op, high)?].concat())
        };
        if self.eat_any(&["does|do|will not exceed", "never exceeds"]) {
            return self.sum().and_then(|high| self.relate(terms, Op::AtMost, &high));
        }
        if let Some(bits) = self.choose(&[
            ("fit|fits in a? signed? 32 - bit signed? integer", 31),
            ("fit|fits in a? signed? 64 - bit signed? integer", 63),
        ]) {
            return between(
                self,
                &[Expr::Number(-1 << bits)],
                Op::Less,
                &[Expr::Number(1 << bits)],
            );
        }
        (self.eat_any(&BE) || self.eat("lie|lies")).then(|| self.skip("all|both|always|a|an"))?;
        let is_typed = self.eat("integer|integers");
        if self.eat_any(&["in|within the? inclusive? range? of? [", "the range ["]) {
            let (low, high) = (self.sum().filter(|_| self.eat(","))?, self.sum()?);
            let op = self.choose(&[("]", Op::AtMost), (")", Op::Less)])?;
            return between(self, &low, op, &high);
        }
        if self.eat_any(&["between|from", "in the range from?"]) {
            let (low, high) = (self.sum().filter(|_| self.eat("and|to"))?, self.sum()?);
            return between(self, &low, Op::AtMost, &high);
        }
        let signs = [
            ("positive", Op::Greater),
            ("negative", Op::Less),
            ("non - negative", Op::AtLeast),
            ("non - zero", Op::Unequal),
        ];
        if let Some(op) = self.choose(&signs) {
            self.skip("integer|integers|number|numbers");
            return self.relate(terms, op, &[Expr::Number(0)]);
        }
        let stride = self
            .choose(&[("even", (2, 0)), ("odd", (2, 1))])
            .inspect(|_| self.skip("integer|integers|number|numbers"));
        if let Some((step, rest)) = stride.or_else(|| {
            self.attempt(|this| {
                this.eat_any(&["multiple|multiples of", "divisible by"])
                    .then(|| Some((this.constant()?, 0)))?
            })
        }) {
            let remainders: Terms = terms
                .iter()
                .map(|term| Expr::binary(Operator::Remainder, term.clone(), Expr::Number(step)))
                .collect();
            return Some(
                self.relate(&remainders, Op::Equal, &[Expr::Number(rest)])?
                    .into_iter()
                    .map(as_stride)
                    .collect(),
            );
        }
        if is_typed {
            let is_integer = |term: &Expr| match term {
                Expr::Node(id) => matches!(self.shape[*id].ty, Type::Int(_)),
                _ => false,
            };
            return terms.iter().all(is_integer).then(Vec::new);
        }
        let ids: Option<Vec<Id>> = terms
            .iter()
            .map(|term| if let Expr::Node(id) = term { Some(*id) } else { None })
            .collect();
        let is_done = |this: &Self| match this.peek() {
            Some(Token::Symbol(symbol)) => !"+-*^/".contains(&**symbol),
            _ => true,
        };
        if let Some(facts) =
            ids.and_then(|ids| self.attempt(|this| this.one_of(&ids).filter(|_| is_done(this))))
        {
            return Some(facts);
        }
        let bounds = [
            ("at most", Op::AtMost),
            ("at least", Op::AtLeast),
            ("less than or equal to", Op::AtMost),
            ("less than", Op::Less),
            ("greater than or equal to", Op::AtLeast),
            ("greater than", Op::Greater),
            ("not equal to", Op::Unequal),
            ("exactly? equal? to?", Op::Equal),
        ];
        let op = self.choose(&bounds)?;
        // Only a size is given a name in this way: "the number of nodes is n".
        let is_size =
            |term: &Expr| matches!(term, Expr::Node(id) if self.shape[*id].item.is_some());
        let right = (op != Op::Equal || terms.iter().all(is_size) || self.at_a_name())
            .then(|| self.sum())??;
        self.relate(terms, op, &right)
    }
}

/// `n % 2 == 0` as a set, from which values can be drawn directly.
pub fn as_stride(fact: Fact) -> Fact {
    if let Fact::Relation(Relation {
        left: Expr::Binary(Operator::Remainder, sides),
        op: Op::Equal,
        right: Expr::Number(rest),
    }) = &fact
        && let [Expr::Node(id), Expr::Number(step @ 1..1_000_000_000)] = **sides
        && (0..step).contains(rest)
    {
        return Fact::Among(id, Set::strided(step, *rest));
    }
    fact
}

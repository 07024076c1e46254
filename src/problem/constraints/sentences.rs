//! Whole constraints. A reading must account for every word of its line, so that a condition which
//! gavel does not know is never mistaken for one that it does.

use super::cursor::Cursor;
use super::expr::Operator;
use super::lexer::Token;
use super::subjects::{Part, Subject};
use super::terms::Terms;
use super::{Expr, Fact, Id, Op, Range, Relation, Set, Shape};
use crate::problem::Type;

type Facts = Option<Vec<Fact>>;

const COMPARISONS: [(&str, Op); 6] = [
    ("<=", Op::AtMost),
    ("<", Op::Less),
    ("==|=", Op::Equal),
    ("!=", Op::Unequal),
    (">=", Op::AtLeast),
    (">", Op::Greater),
];
const BE: [&str; 3] =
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
        let readings: [fn(&mut Self) -> Facts; 7] = [
            Self::columns,
            Self::pairwise,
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
                    while this.next().is_some() {}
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

    fn same_lengths(&mut self, ids: &[Id]) -> Facts {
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
            }
            facts.extend(self.relate(&left, op, &right)?.into_iter().map(as_stride));
            left = right;
        }
        (!facts.is_empty()).then_some(facts)
    }

    /// `grid[i][j] == 0 or 1`, `s[0] == '1'`
    fn equals_one_of(&mut self) -> Facts {
        let ids = self.reference().filter(|_| self.eat("==|="))?;
        self.one_of(&ids)
    }

    /// "n is even", "the number of nodes is in the range [0, 100]"
    fn about_numbers(&mut self) -> Facts {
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
            return terms.iter().all(|term| matches!(term, Expr::Node(id) if matches!(self.shape[*id].ty, Type::Int(_)))).then(Vec::new);
        }
        let ids: Option<Vec<Id>> = terms
            .iter()
            .map(|term| if let Expr::Node(id) = term { Some(*id) } else { None })
            .collect();
        let is_done = |this: &Self| !matches!(this.peek(), Some(Token::Symbol(symbol)) if "+-*^/".contains(&**symbol));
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

    /// "s consists of digits", "all the values of nums are unique and sorted"
    fn about_things(&mut self) -> Facts {
        let subjects = self.subjects()?;
        self.list("and", |this| this.thing_predicate(&subjects))
    }

    fn thing_predicate(&mut self, subjects: &[Subject]) -> Facts {
        let ids: Vec<Id> = subjects.iter().map(|subject| subject.id).collect();
        let leaves = self.leaves(subjects);
        let verbs = [
            "consist|consists|consisting only? of",
            "contain|contains|containing|has|have",
            "is|are only? made|composed|comprised up? only? of|from",
        ];
        if self.eat_any(&[
            "does|do not contain|have any? leading zero|zeros|zeroes|0 '? s?",
            "contain|contains|has|have no leading zero|zeros|zeroes",
        ]) {
            let allows_zero = self.eat(",? except for? the? number? zero|0 itself");
            return ids.iter().map(|&id| self.no_leading_zero(id, allows_zero)).collect();
        }
        self.skip("will|can|may|only");
        if self.eat_any(&verbs) {
            if self.eat_any(&[
                "only? all? unique|distinct values|elements|integers|numbers|characters",
                "no duplicate|duplicates|repeated values|elements|characters?",
            ]) {
                let unique: Facts = subjects
                    .iter()
                    .map(|subject| self.unique(&Subject { part: Part::Items, ..*subject }))
                    .collect();
                return Some(
                    [
                        unique?,
                        self.attempt(|this| this.thing_predicate(subjects)).unwrap_or_default(),
                    ]
                    .concat(),
                );
            } else if self.eat("the same length") {
                return self.same_lengths(&self.alike(subjects)?);
            }
            ids.iter().all(|&id| self.shape[id].item.is_some()).then_some(())?;
            let are_distinct = self.eat("only? unique|distinct");
            let mut facts = self.one_of(&leaves)?;
            facts.extend(
                leaves
                    .iter()
                    .filter(|_| are_distinct)
                    .filter_map(|&leaf| Some(Fact::Unique(leaf, self.shape[leaf].parent?))),
            );
            return Some(facts);
        }
        (self.eat_any(&BE) || self.eat("be") || self.letters.is_empty())
            .then(|| self.skip("all|also|a|an|valid|pairwise|mutually"))?;
        if self.eat("unique|distinct|different") {
            return match &ids[..] {
                [_, _, ..]
                    if ids
                        .iter()
                        .all(|&id| self.shape[id].item.is_none() && self.shape[id].is_global()) =>
                {
                    let pair = |at: usize| {
                        self.relate(
                            &[Expr::Node(ids[at])],
                            Op::Unequal,
                            &ids[..at].iter().map(|&id| Expr::Node(id)).collect::<Terms>(),
                        )
                    };
                    Some((1..ids.len()).map(pair).collect::<Option<Vec<_>>>()?.concat())
                }
                _ => subjects.iter().map(|subject| self.unique(subject)).collect(),
            };
        } else if let Some(op) = self.attempt(Self::order) {
            let list = |subject: &Subject| match self.shape[subject.id].item {
                Some(_) => Some(subject.id).filter(|&id| self.shape[id].ty != Type::Tree),
                None => self.shape[subject.id].parent.filter(|&list| {
                    self.shape[list].item == Some(subject.id) && self.shape[list].ty != Type::Tree
                }),
            };
            return subjects
                .iter()
                .map(|subject| Some(Fact::Ordered(list(subject)?, op)))
                .collect();
        } else if self.eat("permutation|permutations of") {
            return self.permutation(&ids);
        } else if self.eat_any(&["binary search tree|trees", "bst"]) {
            return ids
                .iter()
                .map(|&id| (self.shape[id].ty == Type::Tree).then_some(Fact::SearchTree(id)))
                .collect();
        } else if self.eat("binary string|strings|array|arrays|matrix|grid") {
            let zero = |id: Id| if self.shape[id].ty == Type::Char { 48 } else { 0 };
            return Some(
                leaves
                    .iter()
                    .map(|&id| Fact::Among(id, Set::of([Range::new(zero(id), zero(id) + 1)])))
                    .collect(),
            );
        } else if self.eat_any(&["non - empty", "not empty"]) {
            ids.iter().all(|&id| self.shape[id].item.is_some()).then_some(())?;
            return self.relate(
                &ids.iter().map(|&id| Expr::Node(id)).collect::<Terms>(),
                Op::AtLeast,
                &[Expr::Number(1)],
            );
        } else if self.eat("of the? same|equal length") {
            return self.same_lengths(&self.alike(subjects)?);
        }
        let is_spelled = self.has_ahead(&["letters", "digits", "characters"]);
        let is_word = |subject: &Subject| {
            self.shape[subject.id].ty == Type::String && subject.part == Part::Whole && !is_spelled
        };
        let is_plain = |subject: &Subject| {
            is_spelled
                || self.shape[subject.id].item.is_none()
                || matches!(subject.part, Part::Leaves | Part::Values)
        };
        if subjects.iter().all(is_word) {
            self.one_of(&ids)
        } else {
            subjects.iter().all(is_plain).then(|| self.one_of(&leaves))?
        }
    }

    fn no_leading_zero(&mut self, digits: Id, allows_zero: bool) -> Option<Fact> {
        let first =
            self.shape.column(digits, 0).filter(|&first| self.shape[first].item.is_none())?;
        let zero = Expr::Number(if self.shape[first].ty == Type::Char { 48 } else { 0 });
        let mut left = Expr::binary(Operator::Subtract, Expr::Node(first), zero);
        if allows_zero {
            left = Expr::binary(
                Operator::Max,
                left,
                Expr::binary(Operator::Subtract, Expr::Number(2), Expr::Node(digits)),
            );
        }
        Some(Fact::Relation(Relation { left, op: Op::AtLeast, right: Expr::Number(1) }))
    }

    /// The things that are said to have the same length.
    fn alike(&self, subjects: &[Subject]) -> Option<Vec<Id>> {
        let one = |subject: &Subject| {
            if subject.part == Part::Whole
                && (subjects.len() > 1 || !self.shape[subject.id].is_global())
            {
                Some(subject.id)
            } else {
                self.shape[subject.id].item
            }
        };
        subjects.iter().map(one).collect()
    }

    fn unique(&self, &Subject { id, part }: &Subject) -> Option<Fact> {
        let node = &self.shape[id];
        if part == Part::Whole && !node.is_global() {
            return Some(Fact::Unique(id, self.shape.ancestors(id).last()?));
        }
        let item = node.item.or((part == Part::Values && !node.is_global()).then_some(id))?;
        let is_row =
            matches!(self.shape[item].ty, Type::Vec(_)) && self.shape[item].columns.is_empty();
        Some(match part {
            _ if item == id => Fact::Unique(id, self.shape.ancestors(id).last()?),
            Part::Values if self.shape[item].ty == Type::String => Fact::Unique(item, id),
            Part::Leaves => Fact::Unique(self.shape.leaf(id), id),
            Part::Values if is_row => Fact::Unique(self.shape[item].item?, id),
            _ => Fact::Unique(item, id),
        })
    }

    fn order(&mut self) -> Option<Op> {
        let is_sorted = self.eat("sorted|given|ordered");
        self.eat("in a|an?");
        let is_strict = self.eat("strictly");
        let directions = [
            ("non -? decreasing|descending", Op::AtMost),
            ("nondecreasing", Op::AtMost),
            ("non -? increasing|ascending", Op::AtLeast),
            ("ascending|increasing", if is_strict { Op::Less } else { Op::AtMost }),
            ("descending|decreasing", if is_strict { Op::Greater } else { Op::AtLeast }),
        ];
        let op = self.choose(&directions).or((is_sorted && !is_strict).then_some(Op::AtMost))?;
        self.eat("order|array");
        Some(op)
    }

    /// What follows "is a permutation of".
    fn permutation(&mut self, lists: &[Id]) -> Facts {
        self.skip("all|the|integers|numbers|values|from|in|range|between");
        let close = self.choose(&[("[", "]")]);
        let low = self.sum()?;
        if !self.eat_any(&[", 1|2 ,? 2|3? ,? ... ,?", ",? ..|... ,?"]) {
            self.expect(if close.is_some() { "," } else { "to|and" })?;
        }
        let high = self.sum().filter(|_| close.is_none_or(|close| self.eat(close)))?;
        let span = Expr::binary(
            Operator::Subtract,
            high.first()?.clone(),
            Expr::binary(Operator::Subtract, low.first()?.clone(), Expr::Number(1)),
        );
        let facts = |&list: &Id| {
            let item = self.shape[list]
                .item
                .filter(|&item| matches!(self.shape[item].ty, Type::Int(_)))?;
            let (values, length) = (
                [Expr::Node(item)],
                Relation { left: Expr::Node(list), op: Op::Equal, right: span.clone() },
            );
            let bounds =
                [self.relate(&low, Op::AtMost, &values)?, self.relate(&values, Op::AtMost, &high)?];
            Some([bounds.concat(), vec![Fact::Relation(length), Fact::Unique(item, list)]].concat())
        };
        Some(lists.iter().map(facts).collect::<Option<Vec<_>>>()?.concat())
    }

    /// "there are no duplicate values in nums"
    fn no_duplicates(&mut self) -> Facts {
        if self.eat("each|every node has a unique|distinct value") {
            let holders = self.node_holders()?;
            return holders
                .into_iter()
                .map(|id| self.unique(&Subject { id, part: Part::Leaves }))
                .collect();
        }
        self.expect("there is|are no duplicate|duplicates|duplicated|repeated values|elements|numbers|integers|strings|words? in|among")?;
        self.subjects()?
            .iter()
            .map(|subject| self.unique(&Subject { part: Part::Items, ..*subject }))
            .collect()
    }
}

/// `n % 2 == 0` as a set, from which values can be drawn directly.
fn as_stride(fact: Fact) -> Fact {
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

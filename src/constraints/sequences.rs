//! Sentences about lists, strings and trees: what they hold, and in what order.

use super::cursor::Cursor;
use super::expr::Operator;
use super::node::Node;
use super::sentences::{BE, Facts};
use super::subjects::{Part, Subject};
use super::terms::Terms;
use super::{Expr, Fact, Id, Op, Range, Relation, Set};
use crate::model::Type;

impl Cursor<'_> {
    /// "s consists of digits", "all the values of nums are unique and sorted"
    pub fn about_things(&mut self) -> Facts {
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
        // "s contains 'a'" says what is in it, not all that may be.
        let is_whole_list = self.has_ahead(&[
            "only",
            "consist",
            "consists",
            "consisting",
            "made",
            "composed",
            "comprised",
            "letters",
            "digits",
        ]);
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
            (is_whole_list && ids.iter().all(|&id| self.shape[id].item.is_some())).then_some(())?;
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
        if let Some(word) = ["unique", "distinct", "different"].into_iter().find(|it| self.eat(it))
        {
            return self.all_differ(subjects, word);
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

    /// Of several things, `word` may mean that they differ from each other, or that each has no
    /// repeats in it. Where it could mean either, there is no reading.
    fn all_differ(&self, subjects: &[Subject], word: &str) -> Facts {
        let ids: Vec<Id> = subjects.iter().map(|subject| subject.id).collect();
        let are = |is_it: fn(&Node) -> bool| ids.iter().all(|&id| is_it(&self.shape[id]));
        let are_whole = subjects.iter().all(|subject| subject.part == Part::Whole);
        let pairs = (1..ids.len()).flat_map(|at| ids[..at].iter().map(move |&other| (at, other)));
        if ids.len() == 1 || !are_whole && are(|node| node.item.is_some()) {
            subjects.iter().map(|subject| self.unique(subject)).collect()
        } else if are(|node| node.item.is_none()) {
            let is_pairwise = are_whole && word != "unique" && !self.says("all");
            (is_pairwise || are(Node::is_global)).then_some(())?;
            let unequal = |(at, other): (usize, Id)| {
                self.relate(&[Expr::Node(ids[at])], Op::Unequal, &[Expr::Node(other)])
            };
            Some(pairs.map(unequal).collect::<Option<Vec<_>>>()?.concat())
        } else {
            let are_strings = are(|node| node.ty == Type::String);
            (word == "different" || word == "distinct" && are_strings).then_some(())?;
            pairs.map(|(at, other)| self.differing(ids[at], other)).collect()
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
    pub fn no_duplicates(&mut self) -> Facts {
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

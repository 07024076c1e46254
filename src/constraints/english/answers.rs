//! Lines about the answer: "The answer fits in a 32-bit integer", "There is exactly one solution".

use super::arithmetic::constant;
use super::lexer::tokens;
use super::parser::{BE, Parser};
use super::preamble::skip_preamble;
use crate::constraints::answer::AnswerRule;
use crate::constraints::range::Range;
use crate::constraints::read::LONGEST_LINE;
use crate::constraints::shape::Shape;
use crate::model::InputSchema;

const ANSWER: &str = "answer|answers|ans|result|results|output|solution|solutions";
const FOR_THE_INPUT: &str = "for|of|to the|each|every|all given? input|inputs|test case|cases?";

const UNIQUE: [&str; 4] = [
    "there is|exists|will always? be? only|exactly? one|a unique|single? valid|optimal|correct|possible? answer|solution",
    "only|exactly one valid|correct? answer|solution exists",
    "each|every input has|would|will have? exactly|only one solution|answer",
    "a unique answer|solution exists",
];

const MANY: [&str; 3] = [
    "any valid|right|correct answer is|will be? accepted",
    "there may|can be several|multiple|many valid|right|correct? answers|solutions",
    "return any valid|right|correct answer",
];

pub fn answer_rule(line: &str) -> Option<AnswerRule> {
    if line.len() > LONGEST_LINE {
        return None;
    }

    let tokens = tokens(line);
    let mut shape = Shape::new(&InputSchema::default());
    let mut parser = Parser::new(&mut shape, &tokens);
    skip_preamble(&mut parser);

    let rule = parser.attempt(count_of_answers).or_else(|| parser.attempt(about_answer))?;
    skip_remarks(&mut parser);
    parser.peek().is_none().then_some(rule)
}

fn count_of_answers(parser: &mut Parser) -> Option<AnswerRule> {
    // "There is a solution" says that there is one, not that there is no other.
    let says_one = ["one", "unique", "single"].iter().any(|word| parser.has_word(word));
    if says_one && parser.eat_any(&UNIQUE) {
        return Some(AnswerRule::Unique);
    }
    parser.eat_any(&MANY).then_some(AnswerRule::Many)
}

fn about_answer(parser: &mut Parser) -> Option<AnswerRule> {
    let is_length = parser.eat("the? length|size of");
    parser.expect(&format!("the|each|every|all? the? final|expected|correct? {ANSWER}"))?;
    parser.eat_any(&["[ i ]", "value|values"]);
    parser.eat(FOR_THE_INPUT);
    let is_length = is_length || parser.eat(". length");

    if parser.eat("is|are|will always? guaranteed? to? be? always? unique") {
        return Some(AnswerRule::Unique);
    }
    let range = parser.attempt(integer_type).or_else(|| bounds(parser))?;
    Some(if is_length { AnswerRule::NoLongerThan(range.high) } else { AnswerRule::Within(range) })
}

/// "is guaranteed to fit in a signed 32-bit integer"
fn integer_type(parser: &mut Parser) -> Option<Range> {
    parser.eat_any(&["is|are guaranteed to", "will|can|would always?"]);
    parser.eat_any(&["fit|fits", "be stored|represented", "be", "is|are"]).then_some(())?;
    parser.skip("in|into|inside|within|on|as|the|range|of|a|an|signed");

    let bits = parser.choose(&[("32", 32), ("64", 64)])?;
    parser.expect("-? bit|bits signed? integer|integers|int? range|type?")?;
    let limit = 1 << (bits - 1);
    Some(Range::new(-limit, limit - 1))
}

/// "will not exceed 10^9", "is in the range [0, 2^31 - 1]"
fn bounds(parser: &mut Parser) -> Option<Range> {
    let has_denial = parser.eat_any(&["does|do|will not|never exceed", "never exceeds", "<="]);
    if !has_denial {
        parser.eat_any(&BE).then_some(())?;
    }

    if parser.eat("in|within the? range [") {
        let low = constant(parser).filter(|_| parser.eat(","))?;
        let high = constant(parser).filter(|_| parser.eat("]"))?;
        return Some(Range::new(low, high));
    }

    let margins = [
        ("at most", 0),
        ("less|smaller than or equal to", 0),
        ("no|not more|greater|larger than", 0),
        ("strictly? less|smaller than", 1),
    ];
    let margin = if has_denial { 0 } else { parser.choose(&margins)? };
    Some(Range::new(-Range::FAR, constant(parser)? - margin))
}

/// "for the given n and k", and what follows "i.e.", which says the same again.
fn skip_remarks(parser: &mut Parser) {
    if parser.eat(FOR_THE_INPUT) {
        return;
    }
    if parser.eat("for the given") {
        parser.list("and", |parser| Some(vec![parser.word()?]));
    }
    if parser.eat_any(&[",|(? i . e", ",|(? ie"]) {
        while parser.advance().is_some() {}
    }
}

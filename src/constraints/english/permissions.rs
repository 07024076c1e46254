//! Lines that restrict nothing: "The graph may contain self-loops", "Answers within 10^-5 are accepted".

use super::lexer::Token;
use super::parser::Parser;
use crate::constraints::fact::Fact;

const MOST_WORDS_IN_SUBJECT: usize = 5;
/// What a statement allows, as against what it lists.
const LIBERTIES: &str = "multiple|duplicate|duplicates|duplicated|repeated|self|parallel|cycles|loops|leading|several|same";
/// After one of these, the line goes on to restrict something.
const TURNS: &str = "but|only|most|least|exactly|not|no|never|except|unless|however|if";

pub fn permission(parser: &mut Parser) -> Option<Vec<Fact>> {
    if parser.eat_any(&[
        "the? rows may|can differ|vary in length",
        "the? rows may|can have different lengths",
    ]) {
        return Some(vec![Fact::Ragged]);
    }

    // An alphabet's spaces are never tabs or the like anyway.
    if parser.eat("the only space|whitespace character in") {
        parser.word().filter(|_| parser.eat("is"))?;
        return parser.advance()?.is_quote_of(" ").then(Vec::new);
    }

    let is_advice = parser.eat("please? do not use");
    let is_tolerance = parser.is_at("your? answer|answers")
        && parser.has_word("within")
        && parser.has_word("accepted");
    if is_advice || is_tolerance {
        while parser.advance().is_some() {}
        return Some(Vec::new());
    }

    for _ in 0..MOST_WORDS_IN_SUBJECT {
        if parser.eat("may|can|might|could also? be|contain|have|include") {
            return liberty(parser);
        }
        parser
            .word()
            .filter(|word| !TURNS.split('|').any(|turn| word.eq_ignore_ascii_case(turn)))?;
    }
    None
}

/// What follows "may have", to the end of the line.
fn liberty(parser: &mut Parser) -> Option<Vec<Fact>> {
    let mut is_liberty = false;
    while let Some(token) = parser.peek() {
        let is_plain = matches!(token, Token::Word(_)) || parser.is_at("-|(|)");
        (is_plain && !parser.is_at(TURNS)).then_some(())?;
        is_liberty |= parser.is_at(LIBERTIES);
        parser.advance();
    }
    is_liberty.then(Vec::new)
}

/// `0 <= HH < 24`, which a line like `time is in the format "HH:MM"` has said already.
pub fn parts_of_time(parser: &mut Parser) -> Option<Vec<Fact>> {
    let are_parameters = ["hh", "mm", "ss"].iter().any(|name| parser.shape.param(name).is_some());
    let bounds = ["0 <= hh <= 23", "0 <= hh < 24", "0 <= mm|ss <= 59", "0 <= mm|ss < 60"];
    (!are_parameters && parser.eat_any(&bounds)).then(Vec::new)
}

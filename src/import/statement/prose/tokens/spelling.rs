//! Drops articles and makes spellings one, so that patterns stay short.

use super::{Kind, Token};

/// Words, or pairs of words, and what stands for them.
const SPELLINGS: &[(&str, &str)] = &[
    (
        "the|a|an|space separated|whitespace separated|space \
         delimited|also|respectively|correspondingly",
        "",
    ),
    ("testcase|test set|dataset|data set|subtest", "test case"),
    ("testcases|test sets|datasets|data sets|subtests|tests cases|test suites", "test cases"),
    ("test suite", "test case"),
    ("greater that", "greater than"),
    ("less that", "less than"),
    ("more that", "more than"),
    ("ans|и", "and"),
    ("consisits|consits", "consists"),
    ("contan|conatins|containts", "contains"),
    ("doesn't|don't|do not|won't|will not|cannot|can't|shall not", "does not"),
    ("it's", "it is"),
    ("there's", "there is"),
    ("aren't", "are not"),
    ("isn't", "is not"),
    ("intergers|integer numbers|integer values|whole numbers|ints", "integers"),
    ("interger|integer number|integer value|whole number", "integer"),
    ("lower case|lowercased", "lowercase"),
    ("upper case", "uppercase"),
    ("non empty", "nonempty"),
    ("non negative", "nonnegative"),
    ("non zero", "nonzero"),
    ("non decreasing|non descending", "nondecreasing"),
    ("non increasing|non ascending", "nonincreasing"),
    ("zeroes", "zeros"),
    ("vertexes", "vertices"),
    ("symbol|char", "character"),
    ("symbols|chars", "characters"),
    ("garanteed|guarateed|guranteed|guarenteed|guarantied|guarantee", "guaranteed"),
];

pub fn respell(tokens: Vec<Token>) -> Vec<Token> {
    let spelling = |written: &str| {
        SPELLINGS.iter().find(|(ways, _)| ways.split('|').any(|way| way == written)).map(|it| it.1)
    };

    let mut respelled = Vec::new();
    let mut tokens = tokens.into_iter().peekable();
    while let Some(mut token) = tokens.next() {
        if token.kind != Kind::Word {
            respelled.push(token);
            continue;
        }

        let pair =
            tokens.peek().and_then(|next| spelling(&format!("{} {}", token.text, next.text)));
        if let Some(second) = tokens.next_if(|_| pair.is_some()) {
            token.span.end = second.span.end;
        }
        let words = pair.or_else(|| spelling(&token.text)).unwrap_or(&token.text);
        respelled.extend(
            words.split_whitespace().map(|word| Token { text: word.to_owned(), ..token.clone() }),
        );
    }
    respelled
}

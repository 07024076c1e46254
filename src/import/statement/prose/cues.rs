//! Tells words that may restrict the input from those that only explain it.

use super::pattern::{contains, starts};
use super::tokens::{Kind, Token};

const NOT_PLAIN: &str = "and|or|but|if|where|which|that|of|in|to|from|with|for|over|is|are|be|will|has|have|does|can|may\
    |contain*|consist*|follow*|describes|describe|each|every|all|any|no|not|only|exactly|at|line|lines\
    |distinct|different|unique|pairwise|positive|negative|even|odd|prime|sorted|same|equal|first|last|adjacent|neighbo*\
    |consecutive|some|other|sum|total|length|lengths|form|forms|exceed*|among|across|between|without|lie|lies|must|should";

/// These restrict wherever they stand.
const PROMISES: &str =
    "guarante*|promise*|ensure*|assured / constraint* on input / additional constrain*";

/// These restrict in the description of a list or a string.
const RESTRICTIONS: &str = "exceed* / @at_most # / @at_least # / distinct|unique|pairwise|sorted|permutation*|coprime|palindrom* \
    / @is different / different integers|numbers|values / no two|three|pair / leading zero* \
    / increas*|decreas*|nondecreas*|nonincreas*|ascending|descending|clockwise|counterclockwise|convex \
    / @is [ not ] even|odd|prime|divisible|positive|negative|nonnegative|nonzero|equal|less|greater|smaller|larger \
    / consist* [ only ] of / contain* only / only contain* / regular|balanced|correct|valid / decimal point|place* \
    / exactly one|once|twice|two / from|between 0|1 to|and # / multiple|power of # / such that / does not contain|coincide*";

/// These restrict in the description of a single number.
const NUMBER_RESTRICTIONS: &str = "exceed* # / @is [ not ] even|odd|prime|divisible|coprime|distinct|different|power|multiple \
    / decimal point|place* / prime modul*";

/// In a sentence of its own, these too are likely to restrict.
const QUANTIFIERS: &str =
    "no|never|always|only|must|exactly|neither|none|either / at least|most / is|are|does not";

const ADVICE: &str = "specifi*|cin|cout|scanf|printf|hack|hacks|hacking|hacked|bufferedreader|scanner|pretest*|flush \
    / fast|faster input|io / independent* / separately / 64|32 [ - ] bit / overflow*";

const PERMISSIONS: &str = "not necessar* / not [ be ] guaranteed / no [ additional|other ] constraint*|limit*|bound*|restriction*|guaranteed \
    / may|can|might|could [ be|contain|have|appear|occur|coincide|repeat|exist|intersect|overlap|share ] \
    / arbitrary|any|random order / is possible that / allowed";

const EXPLANATIONS: &str = "denot*|represent*|mean|means|meaning|correspond*|indicat*|describ*|descriptions|description|stand|stands\
    |signif*|specif*|show|shows|defin*|determin*|mark|marks|marked|numbered|enumerated|indexed|index*|numerat*|numbering|if|otherwise\
    |bidirectional|undirected|directed|connects|separated|given|listed|follow|follows|let|let's|consider|see|refer|print|output|equals";

const CONDITIONS: &str =
    "if|unless|except|either|or|otherwise|when|whenever|else|case|exist*|some|such";

/// Whether it can be passed over in a pattern, as the `cities` of "all cities are" can.
pub fn is_plain_word(token: &Token) -> bool {
    token.kind == Kind::Word && !token.is(NOT_PLAIN) && token.amount().is_none()
}

pub fn promises(tokens: &[Token]) -> bool {
    contains(PROMISES, tokens) && !contains("not|no [ be ] guaranteed", tokens)
}

/// Whether what follows it holds only sometimes.
pub fn is_condition(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is(CONDITIONS)) && !contains("test case", tokens)
}

/// Of the words that describe some variables.
pub fn description_restricts(tokens: &[Token], is_of_numbers: bool) -> bool {
    let is_count =
        starts("[ total|maximum|minimum|required ] number|amount|length|size of", tokens);
    let cues = if is_of_numbers || is_count { NUMBER_RESTRICTIONS } else { RESTRICTIONS };
    promises(tokens)
        || (contains(cues, tokens)
            && !contains("not necessar* / numbered|enumerated|indexed", tokens))
}

/// Of a sentence that is no part of the layout. Any does, unless it is of a kind that does not.
pub fn sentence_restricts(tokens: &[Token]) -> bool {
    if promises(tokens) {
        return true;
    }
    if tokens.is_empty()
        || contains(ADVICE, tokens)
        || starts("for example|instance / e . g", tokens)
    {
        return false;
    }
    if contains(PERMISSIONS, tokens) {
        let is_limited = contains(
            "only|but|however|exactly|any|every|each / at most|least / no|not more|two|pair",
            tokens,
        );
        let is_open = contains("not necessar* / not guaranteed / any order", tokens);
        return (is_limited && !is_open)
            || contains("assume|reach*|get|travel|always / can be shown|proved|proven", tokens);
    }

    let is_conditional = contains("if|otherwise", tokens);
    let is_numbering = contains("numbered|enumerated|indexed|numerat*", tokens);
    let is_quantified = contains(QUANTIFIERS, tokens) && !is_conditional;
    let explains = contains(EXPLANATIONS, tokens) || is_definition(tokens);
    !explains || is_quantified || (contains(RESTRICTIONS, tokens) && !is_numbering)
}

/// "The i-th of them is the height of the i-th tower", "Here n is the number of rows".
fn is_definition(tokens: &[Token]) -> bool {
    let is_item = starts("[ here|where ] [ , ] ( ith|first|second|third / [ _ ] # )", tokens);
    let is_said = contains("is|are|- _ [ _ ] [ _ ] of|in|for|on|at|that|which|to", tokens);
    is_item && (is_said || contains("ith", &tokens[1..]))
}

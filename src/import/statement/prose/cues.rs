//! Tells words that may restrict the input from those that only explain it.

use super::pattern::{contains, find, prefix, starts};
use super::tokens::{Kind, Token};

const NOT_PLAIN: &str = "and|or|but|if|where|which|that|of|in|to|from|with|for|over|is|are|be\
    |will|has|have|does|can|may|contain*|consist*|follow*|describes|describe|each|every|all|any\
    |no|not|only|exactly|at|line|lines|distinct|different|unique|pairwise|positive|negative|even\
    |odd|prime|sorted|same|equal|first|last|adjacent|neighbo*|consecutive|some|other|sum|total\
    |length|lengths|form|forms|exceed*|among|across|between|without|lie|lies|must|should";

/// These restrict wherever they stand.
const PROMISES: &str = "guarante*|promise*|ensure*|assured / constraint* on input / additional constrain* \
    / @designed";

/// These restrict in the description of a list or a string.
const RESTRICTIONS: &str = "exceed* / @at_most # / @at_least # \
    / distinct|unique|pairwise|sorted|permutation*|coprime|palindrom* / @is different \
    / different integers|numbers|values / two different \
    / form|forms { _ } tree|permutation|graph / no two|three|pair / leading zero* \
    / increas*|decreas*|nondecreas*|nonincreas*|ascending|descending|clockwise|counterclockwise\
    |convex / @is [ not ] even|odd|prime|divisible|positive|negative|nonnegative|nonzero|less\
    |greater|smaller|larger / @is not equal / @is equal to # / @is either \
    / first # _ [ _ ] letters / consist* [ only ] of / symmetric* / chronological* \
    / at least|most / only once / contain* only / only contain* \
    / regular|balanced|correct|valid / decimal point|place* / exactly one|once|twice|two \
    / from|between 0|1 to|and # / multiple|power of # / such that / does not contain|coincide*";

/// Things that are kept apart. These restrict even in the description of their number.
const SEPARATIONS: &str = "disjoint|nonoverlap*|nonintersect*|noncross*|nontouch*|nonadjacent\
    |nondegenerate|noncollinear|nonrepeat*|acyclic \
    / non|not|never|without|no|neither { _ / two|pair|of|any|have|has|be|is|are|them|which } \
    overlap*|intersect*|cross|crosses|crossing*|touch*|coincid*|nested|adjacent|share|sharing\
    |common|collinear|degenerate|repeat*|repetition*|duplicate*|gaps|ties|cycle|cycles";

/// An order that is put in other words than "increasing". "From left to right" is none.
const ORDERINGS: &str = "from|starting|beginning [ with|from ] @extreme / @extreme [ _ ] first|last \
    / ordered|ranked|arranged|listed|given|grouped ( by / according to ) \
    [ their|its ] time*|size*|weight*|value*|height*|length*|date*|age|price*|cost*|coordinate* \
    / ordered|ranked by / order of [ their|its ] time*|size*|weight*|value*|height*|length*\
    |date*|age|price*|cost*|coordinate*|grow*|magnitude|arrival \
    / alphabetic*|lexicographic* order* / monoton*|anticlockwise|chronologic* \
    / ( each|every [ next ] _ / each ) @is [ not|no ] [ strictly ] _ than previous|preceding|next";

/// What follows one of these is asked for, and need not be so.
const QUESTIONS: &str = "whether|determine|decide|check|find|count|calculate|compute|tell|print\
    |output|construct|if / how many";

/// These restrict in the description of a single number.
const NUMBER_RESTRICTIONS: &str = "exceed* # / @is [ not ] even|odd|prime|divisible|coprime\
    |distinct|different|power|multiple / decimal point|place* / prime modul*|number \
    / from|between # to|and # , inclusive*";

/// In a sentence of its own, these too are likely to restrict.
const QUANTIFIERS: &str =
    "no|never|always|only|must|exactly|neither|none|either / at least|most / is|are|does not";

const ADVICE: &str = "specifier*|specificator*|cin|cout|scanf|printf|hack|hacks|hacking|hacked\
    |bufferedreader|scanner|pretest*|flush / fast|faster input|io / independent* / separately \
    / 64|32 [ - ] bit / overflow*";

/// Whole sentences that speak only of how the input is laid out, or of what follows from the rest.
const REMARKS: &str = "empty|blank line|lines / case sensitive / it can be shown|proved|proven \
    / is not bounded|limited / no particular order / no [ any ] other|extra characters \
    / not contain any other|extra characters";
const OUTLINES: &str = "@then [ each|every ] { _ / of } [ follow [ , ] each ] \
    ( @holds / takes|occupies ) [ exactly ] ( # / several ) [ _ ] line|lines \
    / there are ( # / several|multiple ) ( types|kinds of _ / @cases [ @in_input ] ) [ : ] \
    / { _ / each } @holds [ in ] one of [ following ] [ # ] [ following ] forms|formats|types \
    [ : ] / for each _ [ _ ] [ : ] / [ you can|may assume / assume|consider|suppose|note ] \
    [ that ] { _ / all } [ are|is ] numbered|indexed|enumerated \
    [ with|by [ distinct ] integers|numbers ] from # to # [ in some|arbitrary way|manner|order ]";

const PERMISSIONS: &str = "not necessar* / not [ be ] guaranteed / no [ additional|other ] \
    constraint*|limit*|bound*|restriction*|guaranteed / may|can|might|could \
    [ be|contain|have|appear|occur|coincide|repeat|exist|intersect|overlap|share ] \
    / arbitrary|any|random order / is possible that / allowed";

const EXPLANATIONS: &str = "denot*|represent*|mean|means|meaning|correspond*|indicat*|describ*\
    |descriptions|description|stand|stands|signif*|specif*|show|shows|defin*|determin*|mark\
    |marks|marked|numbered|enumerated|indexed|index*|numerat*|numbering|if|otherwise\
    |bidirectional|undirected|directed|directional|way|connects|separated|given|listed|follow\
    |follows|let|let's|consider|see|refer|print|output|equals";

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

pub fn is_advice(tokens: &[Token]) -> bool {
    !promises(tokens)
        && (contains(ADVICE, tokens) || starts("for example|instance / e . g", tokens))
}

/// Whether a sentence of the task tells how things are, and not how they might be or should become.
pub fn is_fact(tokens: &[Token]) -> bool {
    const UNREAL: &str = "if|whether|call|called|calls|define|defined|choose|chooses|select\
        |selects|pick|picks|find|determine|check|print|output|want|wants|wanted|should|need\
        |needs|count|calculate|compute|make|become|becomes|example|instance|otherwise|task|let\
        |operation|operations|suppose|construct|when|until|recall|iff / such|so that / how many \
        / not necessar* / may|might|could / can be|contain|have";
    !contains(UNREAL, tokens)
}

/// Whether it has a match of `pattern` outside the question that it asks. "Count the paths in the
/// given tree" tells of a tree, and "check whether it is a tree" does not.
pub fn tells(pattern: &'static str, tokens: &[Token]) -> bool {
    let question = find(QUESTIONS, tokens).map_or(tokens.len(), |(at, _)| at);
    let is_granted =
        |at: usize| at <= question || tokens[at - 1].is("given|this|initial|original|his|her");
    (0..tokens.len()).any(|at| is_granted(at) && starts(pattern, &tokens[at..]))
}

/// Whether it asks if something is what `pattern` says.
pub fn asks(pattern: &'static str, tokens: &[Token]) -> bool {
    const LEAD: &str = "whether / determine|decide|check|tell|say|know|out|print|output [ _ ] if";
    find(LEAD, tokens).is_some_and(|(at, _)| contains(pattern, &tokens[at..]))
}

/// Whether words around some characters say nothing of how many there are, or where.
pub fn may_be_legend(tokens: &[Token]) -> bool {
    const MORE: &str = "exactly|once|twice|least|most|no|not|never|always|first|last|adjacent\
        |consecutive|before|after|regular|balanced|correct|valid|same|distinct|length|exceed*\
        |even|odd|letters|digits|immediately|between|must|both";
    !contains(MORE, tokens)
}

/// Of the words that describe some variables.
pub fn description_restricts(tokens: &[Token], is_of_numbers: bool) -> bool {
    let is_count =
        starts("[ total|maximum|minimum|required ] number|amount|length|size of", tokens);
    let cues = if is_of_numbers || is_count { NUMBER_RESTRICTIONS } else { RESTRICTIONS };
    promises(tokens)
        || contains(SEPARATIONS, tokens)
        || ((contains(cues, tokens) || contains(ORDERINGS, tokens))
            && !contains("not necessar* / numbered|enumerated|indexed", tokens))
}

/// Of a sentence that is no part of the layout. Any does, unless it is of a kind that does not.
pub fn sentence_restricts(tokens: &[Token]) -> bool {
    if promises(tokens) {
        return true;
    }
    let is_outline = prefix(OUTLINES, tokens).is_some_and(|found| found.length == tokens.len());
    if tokens.is_empty() || is_advice(tokens) || is_outline || contains(REMARKS, tokens) {
        return false;
    }
    if contains(PERMISSIONS, tokens) {
        let is_limited = contains(
            "only|but|however|exactly|any|every|each / at most|least / no|not more|two|pair",
            tokens,
        );
        let is_open = contains("not necessar* / not guaranteed / any order", tokens);
        return (is_limited && !is_open)
            || contains(
                "assume|reach*|get|travel|always / can [ only ] be [ equal to ] \
                 ( # / either|one ) / can|may not",
                tokens,
            );
    }

    let is_conditional = contains("if|otherwise", tokens);
    let is_numbering = contains("numbered|enumerated|indexed|numerat*", tokens);
    let is_quantified = contains(QUANTIFIERS, tokens) && !is_conditional;
    let explains = contains(EXPLANATIONS, tokens) || is_definition(tokens);
    let has_cue = contains(RESTRICTIONS, tokens) || contains(ORDERINGS, tokens);
    !explains || is_quantified || contains(SEPARATIONS, tokens) || (has_cue && !is_numbering)
}

/// "The i-th of them is the height of the i-th tower", "Here n is the number of rows".
fn is_definition(tokens: &[Token]) -> bool {
    let is_item = starts(
        "[ here|where ] [ , ] ( ith|first|second|third|they|these|that|this / [ _ ] # )",
        tokens,
    );
    let is_said = contains(
        "is|are|- ( length / _ [ _ ] [ _ ] ) of|in|for|on|at|that|which|to|between",
        tokens,
    );
    is_item && (is_said || contains("ith", &tokens[1..]))
}

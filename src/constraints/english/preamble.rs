//! Words before a line that add nothing to it.

use super::parser::Parser;

const PREAMBLES: [&str; 6] = [
    "it is also? guaranteed that?",
    "it ' s guaranteed that?",
    "you may|can also? assume that?",
    "the? input|inputs|test|tests|testcases case|cases? is|are|will be? generated|given|designed in? a? way? such|so? that",
    "note that",
    "also|additionally|moreover ,?",
];

pub fn skip_preamble(parser: &mut Parser) {
    while parser.eat_any(&PREAMBLES) {}

    // "Each node in the tree has 0 <= node.val <= 9"
    if parser.has_pattern("node . val") && parser.has_pattern("<|<=") {
        parser.eat("each|every node in|of the linked? list|tree has");
    }
}

//! What is said of a graph, in whatever words the story has for its vertices and edges.

use super::pattern::{prefix, skip};
use super::subject::Scope;
use super::tokens::Token;

pub const TREE: &str = "The graph is a tree.";
pub const CONNECTED: &str = "The graph is connected.";
pub const NO_LOOPS: &str = "The graph has no self-loops.";
pub const NO_REPEATS: &str = "The graph has no multiple edges.";
pub const NO_CYCLES: &str = "The graph has no cycles.";

/// A subject that is the graph.
const GRAPH: &str = "[ in ] { given|these|this|described|resulting|input|all|following\
    |provided } [ set|system|network|list of ] [ given ] ( it|they / [ _ ] [ # ] _ [ and _ ] ) \
    [ of _ [ and ] [ _ ] [ _ ] ] [ given|described ] [ @in_input / by input ] \
    [ indeed|always|will|does ]";
const LACKS: &str = "( there @is no|neither / [ does|is|are ] not|never contain|have|has \
    [ any ] / contain*|has|have|with no|neither / without / no )";

/// Each is said after the subject, or with none.
const CLAIMS: &[(&str, &[&str])] = &[
    (
        "( @is / form*|make*|represent*|describ*|defin*|specif*|constitut*|determine*\
         |correspond* [ up|to ] ) { indeed|valid|correct|connected|undirected|rooted|weighted\
         |single } tree [ structure / rooted at [ _ ] # ]",
        &[TREE],
    ),
    (
        "( @is / form* ) ( simple [ and|, ] connected / connected [ and|, ] simple ) \
         [ undirected ] [ graph ]",
        &[CONNECTED, NO_LOOPS, NO_REPEATS],
    ),
    (
        "[ @is / form* ] [ undirected ] connected [ undirected ] [ graph ] \
         / all _ @is connected via|by _",
        &[CONNECTED],
    ),
    ("[ @is ] simple [ graph ]", &[NO_LOOPS, NO_REPEATS]),
    ("[ @is ] acyclic / ( @is / form* ) forest", &[NO_CYCLES]),
    (
        "( [ it is ] [ always ] possible to / one|you|we can ) @travel \
           ( [ from|to ] @any [ to|from ] @any / between @any_two ) @by_edges \
         / from @any [ , ] ( it is possible to / one|you|we can ) @travel [ to ] @any @by_edges \
         / @any ( @is reachable / can be reached ) from @any @by_edges \
         / @any_two @is connected [ to each other ] by|with|via path|sequence [ of _ ] \
         / there is|exists [ at least one ] path|route|way between @any_two @by_edges",
        &[CONNECTED],
    ),
    (
        "[ there @is / there exists ] @one_edge between|connecting|connects @any_two \
         / between|for @any_two [ , ] there ( @is / exists ) @one_edge [ between|connecting them ] \
         / @any_two @is [ directly ] connected|linked by|with @one_edge \
         / @any_two has|have @one_edge [ between them ] \
         / no ( two / pair of ) _ @is [ directly ] connected by|with more than one _ \
         / ( no two _ / there are no [ two ] _ which|that ) connect* same ( pair of / two ) _ \
         / each [ unordered ] edge|road|pair [ of _ ] [ will ] \
           ( appear*|occur* / @is given|listed|mentioned ) @at_most once \
         / all edges|roads @is @distinct",
        &[NO_REPEATS],
    ),
    (
        "no _ connects|joins _ to|with|and itself / no _ is connected to|with itself \
         / [ each|every|any|all ] _ [ always ] ( connect* / is|goes|runs between ) \
           [ two / pair of ] distinct|different _ \
         / there is|are no _ ( connecting / that connect* / from / between ) _ to|with|and itself",
        &[NO_LOOPS],
    ),
];

/// What a graph may be said to lack.
const LACKED: &[(&str, &str)] = &[
    ("[ self ] loop|loops|selfloops", NO_LOOPS),
    (
        "multiple|parallel|duplicate*|repeated|multi|double _ \
         [ between [ same ] ( pair of / two ) _ ] / multiedges",
        NO_REPEATS,
    ),
    ("[ directed ] cycle|cycles", NO_CYCLES),
];

pub fn read(tokens: &mut &[Token], scope: &mut Scope) -> Option<Vec<String>> {
    if scope.variables.all.iter().all(|variable| !variable.is_list()) {
        return None;
    }

    // The subject's last word may be a verb that no table knows, so each shorter one is tried too.
    let longest = prefix(GRAPH, tokens).map_or(0, |subject| subject.length);
    (0..=longest).find_map(|length| {
        let mut rest = &tokens[length..];
        let lines = take_lacked(&mut rest).or_else(|| {
            CLAIMS.iter().find(|(words, _)| skip(words, &mut rest)).map(|(_, lines)| lines.to_vec())
        })?;
        skip("in [ given|this|that ] graph|input", &mut rest);
        *tokens = rest;
        Some(lines.into_iter().map(str::to_owned).collect())
    })
}

fn take_lacked(tokens: &mut &[Token]) -> Option<Vec<&'static str>> {
    let mut rest = *tokens;
    let mut lines = Vec::new();
    let mut joint = LACKS;
    while skip(joint, &mut rest) {
        let Some((_, line)) = LACKED.iter().find(|(words, _)| skip(words, &mut rest)) else {
            break;
        };
        lines.push(*line);
        *tokens = rest;
        joint = "( , / [ , ] and|or|nor ) [ no ]";
    }
    (!lines.is_empty()).then_some(lines)
}

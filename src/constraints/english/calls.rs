//! Sentences about a class's calls: how many there are, and when each may come.

use super::arithmetic::{constant, quantity};
use super::lexer::Token;
use super::parser::Parser;
use super::references::reference;
use super::sequences::order;
use super::shapes::bounded;
use crate::base::text::{same_name, snake_case};
use crate::constraints::calls::{CallRule, Contents};
use crate::constraints::expr::{Expr, Id};
use crate::constraints::fact::Fact;
use crate::constraints::relation::{Op, Relation};
use crate::constraints::shape::Shape;
use crate::model::{Type, Value};

/// The first words of the names of methods that put something in, and that take something out.
const ADDERS: [&str; 9] =
    ["push", "add", "insert", "en", "enqueue", "append", "offer", "put", "inc"];
const TAKERS: [&str; 10] =
    ["pop", "remove", "delete", "de", "dequeue", "poll", "erase", "next", "dec", "take"];

/// Words around the names of methods.
const FILLERS: &str = "will|be|is|are|made|in|total|to|of|the|all|both|function|functions|method|methods|operation|operations|combined|considering|call|calls|each|every|any|for|and|or|,|:|(|)|separately";

pub fn about_calls(parser: &mut Parser) -> Option<Vec<Fact>> {
    parser.shape.calls?;
    let rules = [number_of_calls, times_called, after, not_empty, held, across_calls];
    rules.into_iter().find_map(|rule| parser.attempt(rule))
}

fn method(parser: &mut Parser) -> Option<Vec<Value>> {
    let word = parser.word()?;
    parser.eat("( )");
    let is_it = |method: &&Value| matches!(method, Value::Str(name) if same_name(name, word));
    Some(vec![parser.shape.methods.iter().find(is_it)?.clone()])
}

/// The methods in a run of names and fillers, which may have none.
fn methods_among_fillers(parser: &mut Parser) -> Vec<Value> {
    let mut methods = Vec::new();
    loop {
        match parser.attempt(method) {
            Some(one) => methods.extend(one),
            None if parser.eat(FILLERS) => {}
            None => return methods,
        }
    }
}

/// "At most 10^4 calls will be made to get and put", "Total calls of find() is between [1, 10^4]"
fn number_of_calls(parser: &mut Parser) -> Option<Vec<Fact>> {
    if parser.eat("the? total number? of? calls") {
        let methods = methods_among_fillers(parser);
        parser.expect("between|range [ 0|1 ,")?;
        let limit = constant(parser).filter(|_| parser.eat("]"))?;
        return Some(at_most(parser, methods, Expr::Number(limit)));
    }

    parser.eat_any(&["there will be", "there are"]);
    let op = parser.choose(&[
        ("at most", Op::AtMost),
        ("no more than", Op::AtMost),
        ("up to", Op::AtMost),
        ("exactly", Op::Equal),
    ])?;
    let limit = quantity(parser)?;
    parser.expect("total? function|method? calls|operations|queries")?;

    // A signature that was guessed from the examples lacks the methods that they do not call.
    let mut methods = methods_among_fillers(parser);
    while parser.has_word("to")
        && parser.is_after("to|,|and")
        && !parser.is_at_name()
        && parser.word().is_some()
    {
        methods.extend(methods_among_fillers(parser));
        if methods.is_empty() && parser.peek().is_none() {
            return None;
        }
    }

    if op == Op::AtMost {
        return Some(at_most(parser, methods, limit));
    }
    let left = Expr::Node(parser.shape.calls?);
    are_all(parser.shape, &methods)
        .then(|| vec![Fact::Relation(Relation { left, op, right: limit })])
}

/// "pick will be called at most 10^4 times"
fn times_called(parser: &mut Parser) -> Option<Vec<Fact>> {
    let methods = methods_among_fillers(parser);
    parser.expect("called at most")?;
    let limit = quantity(parser).filter(|_| parser.eat("times"))?;
    parser.eat_any(&["in total", "each"]);
    Some(at_most(parser, methods, limit))
}

fn are_all(shape: &Shape, methods: &[Value]) -> bool {
    methods.is_empty() || shape.methods.iter().all(|method| methods.contains(method))
}

fn at_most(parser: &Parser, methods: Vec<Value>, limit: Expr) -> Vec<Fact> {
    let rule = |methods: Vec<Value>| Fact::Calls(CallRule::AtMost(methods, limit.clone()));
    let methods = if methods.is_empty() { parser.shape.methods.clone() } else { methods };
    if parser.has_word("each") {
        return methods.into_iter().map(|method| rule(vec![method])).collect();
    }

    match (parser.shape.calls.filter(|_| are_all(parser.shape, &methods)), &limit) {
        (Some(calls), Expr::Number(most)) => vec![bounded(calls, Op::AtMost, *most)],
        (Some(calls), _) => {
            vec![Fact::Relation(Relation { left: Expr::Node(calls), op: Op::AtMost, right: limit })]
        }
        (None, _) => vec![rule(methods)],
    }
}

/// "search is called only after build", "build will be called only once before search"
fn after(parser: &mut Parser) -> Option<Vec<Fact>> {
    let first = methods_among_fillers(parser);
    let is_once = parser.choose(&[
        ("only? called only? after", false),
        ("called only|exactly once before", true),
    ])?;
    parser.eat("at least one");
    let second = methods_among_fillers(parser);
    parser.eat_any(&["has been called", "called"]);
    (!first.is_empty() && !second.is_empty()).then_some(())?;

    Some(match is_once {
        true => vec![
            Fact::Calls(CallRule::AtMost(first.clone(), Expr::Number(1))),
            Fact::Calls(CallRule::After(second, first)),
        ],
        false => vec![Fact::Calls(CallRule::After(first, second))],
    })
}

/// "pop and top are called only when not empty", "All the calls to next are valid", "There will be at
/// least one element in the stack before calling pop"
fn not_empty(parser: &mut Parser) -> Option<Vec<Fact>> {
    let methods = if parser.eat("there is|will always? be? at least one element|item|value|number")
    {
        parser.eat_any(&[
            "in the data structure",
            "in the stack|queue|heap|set|list|collection|stream",
        ]);
        parser.expect("when|whenever|before|for calling?")?;
        let methods = methods_among_fillers(parser);
        parser.eat("called");
        methods
    } else {
        let methods = methods_among_fillers(parser);
        let is_said = parser.eat_any(&[
            "always? be? valid",
            "always? be? only? called only? on a? non - empty stack|stacks|queue|queues|list|lists",
            "only? called only? when|while|if it? the? stack|queue|object? is? not empty",
        ]);
        is_said.then_some(methods)?
    };

    let contents = contents(parser)?;
    (!methods.is_empty()).then(|| vec![Fact::Calls(CallRule::NotEmpty(methods, contents))])
}

/// How the object fills and empties: as the line says in "(push adds, pop takes)", or else as the names
/// of its methods do.
fn contents(parser: &mut Parser) -> Option<Contents> {
    let stated = parser.attempt(|parser| {
        parser.expect("(|,|; where?")?;
        let adders = parser.list("and", method).filter(|_| parser.eat("add|adds"))?;
        let takers = parser.attempt(|parser| {
            parser.expect(",? and?")?;
            parser.list("and", method).filter(|_| parser.eat("take|takes|remove|removes"))
        });
        parser.eat(")");
        Some((adders, takers.unwrap_or_default()))
    });

    let shape = &*parser.shape;
    let starting_with = |verbs: &[&str]| -> Vec<Value> {
        let has_verb = |name: &str| {
            snake_case(name).split('_').next().is_some_and(|verb| verbs.contains(&verb))
        };
        shape
            .methods
            .iter()
            .filter(|method| matches!(method, Value::Str(name) if has_verb(name)))
            .cloned()
            .collect()
    };
    let (adders, takers) =
        stated.unwrap_or_else(|| (starting_with(&ADDERS), starting_with(&TAKERS)));

    // An iterator starts with the numbers that it is given.
    let initial = match shape.all(|node| node.is_parameter())[..] {
        [list] if shape[list].is_sequence() => {
            Some(shape.leaf(list)).filter(|&item| matches!(shape[item].ty, Type::Int(_)))
        }
        _ => None,
    };
    let goes_back = shape
        .methods
        .iter()
        .any(|method| matches!(method, Value::Str(name) if name.starts_with("prev")));
    if adders.is_empty() && (initial.is_none() || goes_back) {
        return None;
    }

    let first_argument = |method: &Value| {
        (0..shape.nodes.len())
            .find(|&id| shape[id].guard.is_some() && shape.method_of(id) == Some(method))
    };
    let keys = match takers.iter().filter_map(first_argument).count() {
        0 => Vec::new(),
        _ => adders
            .iter()
            .chain(&takers)
            .map(first_argument)
            .collect::<Option<_>>()
            .filter(|_| initial.is_none())?,
    };
    Some(Contents { adders, takers, initial, keys })
}

/// "For each call to erase, word will exist in the trie"
fn held(parser: &mut Parser) -> Option<Vec<Fact>> {
    let methods = methods_among_fillers(parser);
    parser.skip("string|value");
    let arguments = arguments_of(parser, &methods)?;
    parser.eat_any(&["is existing|present in the", "will? exist|exists in the"]).then_some(())?;
    parser.eat("data");
    parser.word()?;

    let contents = contents(parser).filter(|contents| !contents.keys.is_empty())?;
    Some(
        arguments.into_iter().map(|id| Fact::Calls(CallRule::Held(id, contents.clone()))).collect(),
    )
}

/// The arguments with the next word for a name, in these methods or else in any.
fn arguments_of(parser: &mut Parser, methods: &[Value]) -> Option<Vec<Id>> {
    let mut ids = reference(parser)?;
    let shape = &*parser.shape;
    ids.retain(|&id| {
        shape[id].guard.is_some()
            && shape.method_of(id).is_some_and(|own| methods.is_empty() || methods.contains(own))
    });
    (!ids.is_empty()).then_some(ids)
}

/// "Every timestamp will be passed in non-decreasing order", "Each call to insert will have a unique id".
/// Its parts come in many orders, so it is read as one argument, one claim, and words that add nothing.
fn across_calls(parser: &mut Parser) -> Option<Vec<Fact>> {
    const MORE_FILLERS: &str = "value|values|across|passed|test|case|with|have|has|contain|a|an|being|system|order|monotonically|chronological|argument|arguments|i|e|.|timestamps";

    let (mut methods, mut names, mut claim) = (Vec::new(), Vec::new(), None);
    while let Some(token) = parser.peek() {
        if let Some(method) = parser.attempt(method) {
            methods.extend(method);
        } else if let Token::Word(name) = token
            && parser.shape.find(name).into_iter().any(|id| parser.shape[id].guard.is_some())
        {
            parser.advance();
            names.push(name);
        } else if let Some(op) = parser.attempt(|parser| {
            order(parser).or_else(|| parser.eat("unique|distinct").then_some(Op::Unequal))
        }) {
            claim.replace(op).is_none().then_some(())?;
        } else {
            parser.eat_any(&[FILLERS, MORE_FILLERS]).then_some(())?;
        }
    }

    let [name] = names[..] else { return None };
    let shape = &*parser.shape;
    let mut ids = shape.find(name);
    ids.retain(|&id| {
        shape.method_of(id).is_some_and(|own| methods.is_empty() || methods.contains(own))
    });

    // "The values of product are unique" speaks of one call's list.
    let is_plain = |&id: &Id| {
        matches!(shape[id].ty, Type::Int(_))
            || shape[id].ty == Type::String && claim == Some(Op::Unequal)
    };
    (!ids.is_empty() && ids.iter().all(is_plain)).then_some(())?;
    Some(vec![Fact::Calls(match claim? {
        Op::Unequal => CallRule::Unique(ids),
        op => CallRule::Ordered(ids, op),
    })])
}

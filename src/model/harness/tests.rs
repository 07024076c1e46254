//! Seeded properties of the structures: whatever is drawn can be written, read, built and read back.

use proptest::prelude::*;

use super::nodes::{AnswerDecoder, Encoder, as_link, link_value};
use super::structure::Structure;
use crate::base::testing::seeded;
use crate::model::typed::{Syntax, coerce};
use crate::model::{InputCodec, Signature, Type, Value, notation};

/// Those that can be drawn, and are written alike as an input and as an answer.
const NAMES: [&str; 8] = [
    "NaryTree",
    "Graph",
    "RandomList",
    "RandomTree",
    "MultilevelList",
    "ParentTree",
    "CircularList",
    "Ring",
];

fn signature(ty: &str) -> Signature {
    Signature::parse(&format!("fn f(a: {ty}) -> {ty}")).unwrap()
}

/// A value for a field of a schema, whose numbers need not be in any range that it should have.
fn drawn(ty: &Type, numbers: &[i8]) -> Value {
    let number = |number: &i8| Value::Int((*number).into());
    let mut items: Vec<Value> = match ty.item() {
        Some(Type::Vec(_)) => {
            numbers.chunks(2).map(|pair| Value::List(pair.iter().map(number).collect())).collect()
        }
        _ => numbers.iter().map(number).collect(),
    };

    // A slot of a tree may be empty while another is still open.
    let mut open_slots = 1;
    for slot in items.iter_mut().filter(|_| *ty == Type::Tree) {
        let is_empty = open_slots > 1 && as_link(slot).is_some_and(|it| it % 2 == 0);
        open_slots += if is_empty { -1 } else { 1 };
        if is_empty {
            *slot = Value::Null;
        }
    }

    let mut value = Value::List(items);
    coerce(&mut value, ty, Syntax::Notation).unwrap();
    value
}

/// What a case would write for an input that is drawn from these numbers.
fn written(signature: &Signature, numbers: &[Vec<i8>; 2]) -> Value {
    let harness = signature.harness().unwrap();
    let fields = harness.input_schema().unwrap().fields;
    let input: Vec<Value> =
        fields.iter().zip(numbers).map(|(field, it)| drawn(&field.ty, it)).collect();
    signature.decode(&harness.encode(&input)).unwrap().remove(0)
}

fn numbers() -> impl Strategy<Value = [Vec<i8>; 2]> {
    prop::array::uniform2(prop::collection::vec(-1_i8..12, 0..14))
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn what_is_drawn_is_legal_and_reads_back(name in prop::sample::select(&NAMES[..]), numbers in numbers()) {
        let signature = signature(name);
        let mut value = written(&signature, &numbers);
        prop_assert_eq!(&signature.read_line(&value.to_string()).unwrap()[0], &value);

        // It is the same after it has been taken apart for shrinking, but for the order of neighbours.
        let harness = signature.harness().unwrap();
        let parts = harness.decode(&signature.encode(std::slice::from_ref(&value))).unwrap();
        let mut again = signature.decode(&harness.encode(&parts)).unwrap().remove(0);

        let structure = Structure::named(name).unwrap();
        let mut nodes = Vec::new();
        let root = structure.build(&value, &mut nodes);
        prop_assert_eq!(&structure.read(&nodes, root).unwrap(), &value);

        structure.answer_type().normalise(&mut value);
        structure.answer_type().normalise(&mut again);
        prop_assert_eq!(again, value);
    }

    #[test]
    fn a_nested_list_survives_its_notation_and_the_wire(numbers in numbers()) {
        let signature = signature("Vec<NestedInteger>");
        let value = written(&signature, &numbers.map(|it| it.iter().map(|number| number * 3).collect()));
        prop_assert_eq!(&notation::parse(&value.to_string()).unwrap(), &value);

        let exchange = signature.harness().unwrap().exchange(&signature.encode(std::slice::from_ref(&value))).unwrap();
        let answer = exchange.answer(&exchange.request.read().unwrap()).unwrap();
        prop_assert_eq!(signature.decode_answer(&answer), Ok(value));
    }

    #[test]
    fn any_reply_is_an_answer_or_a_complaint(
        name in prop::sample::select([&NAMES[..], &["NextTree", "LinkedList<Node>", "BinaryTree<Node>"]].concat()),
        words in prop::collection::vec(0_u32..4, 0..24),
    ) {
        let signature = signature(name);
        let input = signature.encode(&[written(&signature, &[vec![1, 1, 1], vec![0, 1, 2]])]);
        let exchange = signature.harness().unwrap().exchange(&input).unwrap();

        // Some of these lengths fit, and then the nodes are linked in any way at all.
        let bytes: Vec<u8> = [1].iter().chain(&words).flat_map(|word| word.to_le_bytes()).collect();
        for length in (0..=bytes.len()).step_by(4) {
            match exchange.answer(&bytes[..length]) {
                Ok(answer) => prop_assert!(signature.decode_answer(&answer).is_ok()),
                Err(complaint) => prop_assert!(complaint.starts_with("returned") || complaint.contains("damaged"), "{}", complaint),
            }
        }
    }
}

#[test]
fn a_node_is_sent_once_however_often_it_is_mentioned() {
    let structure = Structure::named("CircularList").unwrap();
    let mut nodes = Vec::new();
    structure.build(&notation::parse("[7,8]").unwrap(), &mut nodes);

    let ty = Type::vec(Type::Node(structure.class.clone()));
    let mut encoder = Encoder::new(&nodes);
    encoder.value(&Value::List([Some(1), None, Some(0)].map(link_value).into()), &ty);
    let words: Vec<u32> =
        encoder.bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect();
    assert_eq!(words, [3, 1, 8, 2, 7, 1, 0, 2]);
    assert_eq!(encoder.mentioned, [1, 0]);

    let reply: Vec<u8> = [1_u32, 1, 2, 7, 1].iter().flat_map(|word| word.to_le_bytes()).collect();
    let mut decoder = AnswerDecoder::new(&reply, &encoder.mentioned);
    decoder.value(&ty).unwrap();
    assert_eq!(decoder.nodes[0].origin, Some(0));
}

//! Properties of values: whichever way one is written or sent, it comes back the same.

use proptest::prelude::*;

use super::{Case, cases, document, toml_text};
use crate::base::testing::seeded;
use crate::model::typed::{Syntax, coerce};
use crate::model::{Answer, InputCodec, Int, Kind, Signature, Type, Value, notation, tree, wire};
use crate::runtime::nodes::{ListNode, Tree, TreeNode};
use crate::runtime::wire::{Reader, Wire, Writer};

fn types() -> impl Strategy<Value = Type> {
    let ints = ["i8", "u16", "i32", "i64", "usize", "i128", "u128"]
        .map(|name| Type::Int(Int::named(name).unwrap()));
    let others = [Type::Bool, Type::Float, Type::Char, Type::String, Type::List, Type::Tree];
    (proptest::sample::select([&ints[..], &others].concat()), 0..3)
        .prop_map(|(ty, depth)| (0..depth).fold(ty, |ty, _| Type::vec(ty)))
}

fn values(ty: &Type) -> BoxedStrategy<Value> {
    let character = prop_oneof![
        any::<char>(),
        proptest::sample::select(&['"', '\'', '\\', '\n', '\r', '[', ',', '=', '1', '\u{7f}'][..])
    ];
    match ty.clone() {
        Type::Int(int) => any::<[u8; 16]>()
            .prop_map(move |bytes| wire::Decoder(&bytes).value(&Type::Int(int)).unwrap())
            .boxed(),
        Type::Float => (proptest::num::f64::NORMAL
            | proptest::num::f64::INFINITE
            | proptest::num::f64::NEGATIVE
            | proptest::num::f64::ZERO)
            .prop_map(Value::Float)
            .boxed(),
        Type::Char => character.prop_map(Value::Char).boxed(),
        Type::String => proptest::collection::vec(character, 0..6)
            .prop_map(|text| Value::Str(text.into_iter().collect()))
            .boxed(),
        Type::Tree => (values(&Type::List), any::<u32>())
            .prop_map(|(nodes, gaps)| {
                let slot = |(at, node): (usize, &Value)| {
                    (at > 0 && gaps >> at & 1 == 1)
                        .then_some(Value::Null)
                        .into_iter()
                        .chain([node.clone()])
                };
                Value::List(nodes.items().iter().enumerate().flat_map(slot).collect())
            })
            .boxed(),
        Type::Vec(_) | Type::List => proptest::collection::vec(values(ty.item().unwrap()), 0..5)
            .prop_map(Value::List)
            .boxed(),
        Type::Bool | Type::Unit => any::<bool>().prop_map(Value::Bool).boxed(),
        other => unreachable!("{other} is not among the types that are drawn"),
    }
}

fn typed_values() -> impl Strategy<Value = (Type, Value)> {
    types().prop_flat_map(|ty| (Just(ty.clone()), values(&ty)))
}

fn through_the_runtime<T: Wire>(value: &Value) -> Value {
    let (ty, mut bytes, mut writer) =
        (Type::parse(&T::describe()).unwrap(), Vec::new(), Writer::default());
    wire::encode(value, &ty, &mut bytes);
    T::read(&mut Reader(&bytes)).write(&mut writer);
    wire::Decoder(&writer.bytes).value(&ty).unwrap()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_notation_reads_back((ty, value) in typed_values()) {
        let mut read = notation::parse(&value.to_string()).unwrap();
        coerce(&mut read, &ty, Syntax::Notation).unwrap();
        prop_assert_eq!(read, value);
    }

    #[test]
    fn a_saved_case_reads_back((ty, value) in typed_values(), note in ".*") {
        let signature = Signature::parse(&format!("fn f(x: {ty}) -> {ty}")).unwrap();
        prop_assert_eq!(&Signature::parse(&signature.to_string()).unwrap(), &signature);
        let input = signature.encode(std::slice::from_ref(&value));
        let kind = Kind::Call(signature.clone());
        let case = Case { expected: Some(value.clone().into()), note: Some(note), ..Case::unsaved("a", input.clone()) };
        let text = toml_text::case(&case, &kind).unwrap();
        let read = document::read("t", &text, |root| cases::read_tables(root.fields(["case"])?[0], "t", &kind)).unwrap().remove(0);
        prop_assert!(matches!(&read.answer(), Some(Answer::Value(expected)) if **expected == value));
        prop_assert_eq!((read.input.in_memory(), &read.note), (input.in_memory(), &case.note));
        prop_assert_eq!(signature.decode_answer(&input.read().unwrap()), Ok(value));
    }

    #[test]
    fn saved_text_reads_back(text in "[a'\"\\\\\n\r\t é\u{1b}\0\u{85}\u{feff}\u{2028}\u{10ffff}]{0,12}") {
        let saved = toml_text::case(&Case::unsaved("a", text.clone().into_bytes().into()), &Kind::Stdio).unwrap();
        let read = document::read("t", &saved, |root| cases::read_tables(root.fields(["case"])?[0], "t", &Kind::Stdio)).unwrap();
        prop_assert_eq!(read[0].input.in_memory(), Some(text.as_bytes()));
    }

    #[test]
    fn the_runtime_speaks_the_hosts_format(trees in values(&Type::vec(Type::Tree)), list in values(&Type::List), text in values(&Type::String)) {
        prop_assert_eq!(through_the_runtime::<Vec<Tree<TreeNode>>>(&trees), trees);
        prop_assert_eq!(through_the_runtime::<Option<Box<ListNode>>>(&list), list);
        prop_assert_eq!(through_the_runtime::<String>(&text), text);
    }

    #[test]
    fn a_walk_visits_each_node_of_a_tree_once(slots in values(&Type::Tree)) {
        let (slots, mut order) = (slots.items(), tree::in_order(slots.items()));
        order.sort_unstable();
        prop_assert_eq!(order, (0..slots.len()).filter(|&at| slots[at] != Value::Null).collect::<Vec<_>>());
    }
}

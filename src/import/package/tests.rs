//! The small parsers, against plain oracles and on arbitrary text.

use proptest::prelude::*;

use super::constants::Constants;
use super::glob::Glob;
use super::yaml::Yaml;
use crate::base::testing::seeded;

fn matches_plainly(pattern: &[u8], name: &[u8]) -> bool {
    match pattern.split_first() {
        None => name.is_empty(),
        Some((b'*', rest)) => (0..=name.len()).any(|at| matches_plainly(rest, &name[at..])),
        Some((first, rest)) => name.first() == Some(first) && matches_plainly(rest, &name[1..]),
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_star_stands_for_any_part_of_one_name(pattern in "[ab*]{1,5}", name in "[ab]{1,5}") {
        let is_match = matches_plainly(pattern.as_bytes(), name.as_bytes());
        let glob = Glob::new(&format!("{{x,y{{1,2}}}}/{pattern}")).unwrap();
        prop_assert_eq!(glob.covers(&format!("y2/{name}/below")), is_match);
        prop_assert_eq!(glob.covers(&format!("y/{name}")), false);
    }

    #[test]
    fn a_constant_is_replaced_as_it_was_written(
        value in "Off|true|007|1e-06|0x10|1_000|1\\.50|\\.inf",
        pieces in prop::collection::vec("\\{\\{k\\}\\}|\\{\\{k\\.value\\}\\}|[{}k1 ]", 0..8),
    ) {
        let constants = Constants::read(&Yaml::parse("f", &format!("k: {value}")).unwrap()).unwrap();
        let text = pieces.concat();
        let plainly = text.replace("{{k.value}}", "{{k}}").replace("{{k}}", &value);
        prop_assert_eq!(constants.apply(text.as_bytes()), plainly.into_bytes());
    }

    #[test]
    fn any_text_is_a_map_or_an_error_with_a_place(
        pieces in prop::collection::vec("a: |<<: |&x |\\*x|- |\n| |[\\[\\]{},?é'#|]|---", 0..12),
    ) {
        match Yaml::parse("f", &pieces.concat()) {
            Ok(yaml) => prop_assert!(yaml.entries().is_ok()),
            Err(error) => prop_assert!(error.place.is_some()),
        }
    }
}

#[test]
fn aliases_are_followed_within_bounds() {
    let yaml = Yaml::parse("f", "a: &a {x: 1, y: 2}\nb: {<<: *a, y: 3}").unwrap();
    let values = ["x", "y"].map(|key| yaml.get("b").unwrap().get(key).unwrap().text().unwrap());
    assert_eq!(values, ["1", "3"]);

    let doubling = |n: usize| format!("a{}: &a{} [*a{n}, *a{n}]\n", n + 1, n + 1);
    let text = "a0: &a0 x\n".to_owned() + &(0..60).map(doubling).collect::<String>();
    assert!(Yaml::parse("f", &text).is_err());
    assert!(Glob::new(&"{a,b}".repeat(40)).is_none());
}

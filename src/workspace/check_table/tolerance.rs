//! The keys of `[check]` that give a tolerance.

use crate::base::{Result, Tolerance};
use crate::workspace::document::{Node, optional};

const BOTH: &str = "tolerance";
const ABSOLUTE: &str = "absolute_tolerance";
const RELATIVE: &str = "relative_tolerance";

/// `None` if the table has no key for it.
pub(super) fn read(table: Node) -> Result<Option<Tolerance>> {
    let number = |key| optional(table.get(key), |node| node.quantity(parse));
    let (both, absolute, relative) = (number(BOTH)?, number(ABSOLUTE)?, number(RELATIVE)?);
    if absolute.is_none() && relative.is_none() {
        return Ok(both.map(Tolerance::both));
    }

    if let Some(node) = table.get(BOTH) {
        let help = format!("keep either it, or `{ABSOLUTE}` and `{RELATIVE}`");
        return Err(node.error("`tolerance` is both absolute and relative").help(help));
    }
    Ok(Some(Tolerance { absolute: absolute.unwrap_or(0.0), relative: relative.unwrap_or(0.0) }))
}

fn parse(text: &str) -> Result<f64, String> {
    match text.trim().parse() {
        Ok(number) if (0.0..f64::INFINITY).contains(&number) => Ok(number),
        _ => Err("write a number that is not negative, like 1e-6".to_owned()),
    }
}

/// A warning for each tolerance that is too large to be meant.
pub(super) fn warnings(table: Node) -> Vec<String> {
    [BOTH, ABSOLUTE, RELATIVE].into_iter().filter_map(|key| warning(table.get(key)?)).collect()
}

fn warning(node: Node) -> Option<String> {
    let written = node.string_or_number("a number").ok()?;
    if parse(&written).ok()? < 1.0 {
        return None;
    }

    // A relative error of 1 admits 0 for every answer. A large absolute one can be meant, so it is
    // doubted only where an exponent may have lost its sign.
    let advice = match written.trim().split_once(['e', 'E']) {
        Some((digits, exponent)) if !exponent.starts_with('-') => {
            format!("did you mean {digits}e-{}?", exponent.trim_start_matches('+'))
        }
        _ if node.key == ABSOLUTE => return None,
        _ => "write the error that is allowed, like 1e-6".to_owned(),
    };

    let (place, key) = (node.place(), node.key);
    Some(format!(
        "{}:{}: `{key} = {written}` accepts numbers that are far from the answer; {advice}",
        place.path, place.line
    ))
}

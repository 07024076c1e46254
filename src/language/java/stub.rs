//! The first text of a new Java variant.

use super::supplied::base_class;
use super::types::JavaType;
use crate::language::entry::{class_name, identifier, stub_members};
use crate::model::{Class, Kind, Method, Type};

const RESERVED: &str = "abstract assert boolean break byte case catch char class const continue default do \
    double else enum extends false final finally float for goto if implements import instanceof int interface \
    long native new null package private protected public return short static strictfp super switch \
    synchronized this throw throws transient true try void volatile while";

const BODY: &str = "throw new UnsupportedOperationException(\"not written yet\");";

const PROGRAM_START: &str = "\
import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));";

pub fn stub(kind: &Kind) -> String {
    let Kind::Call(signature) = kind else {
        return format!("{PROGRAM_START}\n        {BODY}\n    }}\n}}\n");
    };
    let with_result = |method: &Method| {
        definition(
            &format!("{} {}", result_type(&method.result), identifier(&method.name, RESERVED)),
            method,
        )
    };

    let constructor = |class: &Class| definition(class.name(), &class.constructor);
    let members = stub_members(signature, constructor, with_result);

    let base = base_class(&signature.plan()).map(|name| format!(" extends {name}"));
    format!("class {}{} {{\n{}}}\n", class_name(signature), base.unwrap_or_default(), members)
}

/// The site mostly has an array for a flat list of numbers, and a `List` for any other.
fn result_type(ty: &Type) -> JavaType {
    let usual = JavaType::usual(ty);
    if matches!(ty.item(), Some(Type::Vec(_) | Type::String)) { usual.with_lists() } else { usual }
}

fn definition(head: &str, method: &Method) -> String {
    let params = method
        .params
        .iter()
        .map(|it| format!("{} {}", JavaType::usual(&it.ty), identifier(&it.name, RESERVED)));
    format!("    public {head}({}) {{\n        {BODY}\n    }}\n", Vec::from_iter(params).join(", "))
}

//! The first text of a new Go variant.

use super::outline::CONSTRUCTOR;
use super::types::spell;
use crate::base::text::{camel_case, capitalised};
use crate::language::entry::identifier;
use crate::model::{Kind, Method, Signature};

const RESERVED: &str = "break case chan const continue default defer else fallthrough for func go goto if \
    import init interface main map package panic range return select struct switch this type var";

const BODY: &str = "panic(\"not written yet\")";

const PROGRAM_START: &str = "\
package main

import (
\t\"bufio\"
\t\"fmt\"
\t\"os\"
)

func main() {
\tin := bufio.NewReader(os.Stdin)
\tout := bufio.NewWriter(os.Stdout)
\tdefer out.Flush()

\tvar n int
\tfmt.Fscan(in, &n)";

pub fn stub(kind: &Kind) -> String {
    let Kind::Call(signature) = kind else { return format!("{PROGRAM_START}\n\t{BODY}\n}}\n") };
    let class = match signature.called() {
        Signature::Class(class) => class,
        Signature::Function(function) => {
            let method = &function.method;
            return definition(&identifier(&method.name, RESERVED), method, &spell(&method.result));
        }
    };

    let name = class.name();
    let mut parts = vec![
        format!("type {name} struct {{\n}}\n"),
        definition(CONSTRUCTOR, &class.constructor, name),
    ];
    for method in &class.methods {
        let head = format!("(this *{name}) {}", capitalised(&camel_case(&method.name)));
        parts.push(definition(&head, method, &spell(&method.result)));
    }
    parts.join("\n")
}

fn definition(head: &str, method: &Method, result: &str) -> String {
    let params = method
        .params
        .iter()
        .map(|it| format!("{} {}", identifier(&it.name, RESERVED), spell(&it.ty)));
    let declaration = format!("func {head}({}) {result}", Vec::from_iter(params).join(", "));
    format!("{} {{\n\t{BODY}\n}}\n", declaration.trim_end())
}

//! Problems that read and write files of fixed names.

use crate::support::Workspace;

#[test]
fn the_files_take_the_place_of_the_streams() {
    let workspace = Workspace::with(
        "input_file = 'x.in'\noutput_file = 'x.out'\n[limits]\noutput = 1\n\
         [[case]]\ninput = '1'\nexpected = '1'\n[[case]]\ninput = '2'\nexpected = '2'",
    );
    for (name, body) in [
        ("right", "println!(\"noise\"); write(\"x.out\", read(\"x.in\").unwrap()).unwrap()"),
        ("prints", "print!(\"{}\", read_to_string(\"x.in\").unwrap())"),
        ("stdin", "copy(&mut stdin(), &mut File::create(\"x.out\").unwrap()).unwrap();"),
        (
            "floods",
            "copy(&mut repeat(1).take(2 << 20), &mut File::create(\"x.out\").unwrap()).unwrap();",
        ),
    ] {
        let source = format!(
            "use std::{{fs::*, io::{{Read, copy, repeat, stdin}}}};\nfn main() {{ {body} }}"
        );
        workspace.variant(&format!("{name}.rs"), source);
    }

    let outcome = workspace.json("run").code(1).says("it wrote no x.out");
    outcome
        .verdicts("right.rs", "AC AC")
        .verdicts("prints.rs", "WA WA")
        .verdicts("stdin.rs", "WA WA")
        .verdicts("floods.rs", "OLE OLE");
}

#[test]
fn a_name_is_plain_and_only_for_a_program() {
    Workspace::with("input_file = '../x'").run("run p").code(2).warns("with no folder");
    Workspace::numbers(&[], "output_file = 'x'")
        .run("run p")
        .code(2)
        .warns("is not for a function");
}

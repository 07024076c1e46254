//! A hint is given only where following it would help.

use crate::support::Workspace;

#[test]
fn grow_does_not_advise_a_generator_which_it_would_not_use() {
    let unread = Workspace::numbers(&[(1, 1)], "constraints = ['n is lucky']");
    unread.function("a", "n").run("compare --grow n").code(2).warns("reword it").omits("generator");
}

#[test]
fn new_does_not_advise_a_file_that_would_not_be_judged() {
    let function = Workspace::numbers(&[(1, 1)], "");
    function.run("new p a.kt").code(2).warns("in Rust, Python, C++, Java or Go").omits("yourself");
    Workspace::with("").run("new p a.kt").code(2).warns("add its language to gavel.toml");
}

#[test]
fn a_disagreement_does_not_advise_setting_a_reference_that_is_set() {
    let workspace = Workspace::numbers(&[], "reference = 'broken'\n[[case]]\ninput = { n = 1 }");
    workspace.function("broken", "panic!()").function("a", "n").function("b", "-n");
    workspace.run("run").code(1).says("mend the reference").omits("set `reference`");
}

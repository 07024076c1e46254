//! A default language, templates, and what import leaves to start from.

use crate::support::Workspace;

const PAGE: &str = "<h1>Twice the Crates</h1><script>hidden()</script><p>Print 2 &lt;n&gt;.</p>\
    <h3>Sample Input</h3><pre>1\n5</pre><h3>Sample Output</h3><pre>2</pre>";

#[test]
fn import_writes_the_statement_and_a_first_variant_from_the_template() {
    let workspace = Workspace::new();
    workspace.file("gavel.toml", "[new]\nlanguage = 'cpp'\n[cpp]\ntemplate = 'lib/t.cpp'");
    workspace.file("lib/t.cpp", "// mine\n").file("s.html", PAGE);

    let said = workspace.run("import s.html").code(0).out;
    assert!(said.ends_with("next: gavel run crates\n"), "{said}");
    assert_eq!(workspace.read("solutions/twice-the-crates/main.cpp"), "// mine\n");
    let statement = workspace.read("cases/twice-the-crates/statement.md");
    assert!(
        statement.contains("Print 2 < n>.") && statement.contains("    1\n    5\n"),
        "{statement}"
    );
    assert!(!statement.contains("hidden"));

    workspace.run("new crates b").code(0).says("b.cpp");
    workspace.run("new crates c.rs").code(0);
    workspace.run_with("new f a --signature", &["fn f(n: i32) -> i32"]).code(0);
    assert!(workspace.read("solutions/f/a.cpp").contains("class Solution"));
}

#[test]
fn a_mistake_in_the_settings_is_shown_at_its_line() {
    let workspace = Workspace::with("");
    workspace
        .file("gavel.toml", "[new]\nlanguage = 'cp'")
        .run("new p a")
        .code(2)
        .warns("gavel.toml:2");
    workspace
        .file("gavel.toml", "[rust]\ntemplate = 'gone.rs'")
        .run("new p a")
        .code(2)
        .warns("gavel.toml:2");
}

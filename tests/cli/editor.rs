//! `gavel editor`, with the tools that read what it writes.

use crate::support::{Outcome, Workspace};

/// Adds `fault` to a variant, and gives the number of its line.
fn plant(workspace: &Workspace, path: &str, fault: &str) -> usize {
    let text = workspace.read(path);
    workspace.file(path, format!("{text}{fault}\n"));
    text.lines().count() + 1
}

fn examples() -> Workspace {
    let workspace = Workspace::copy_of("examples");
    workspace.run("editor").code(0);
    workspace
}

fn variants(workspace: &Workspace, extensions: &[&str]) -> Vec<String> {
    let mut paths = workspace.variants();
    paths.retain(|path| extensions.iter().any(|extension| path.ends_with(extension)));
    assert!(!paths.is_empty());
    paths
}

#[test]
fn cargo_checks_every_rust_variant_at_its_own_lines() {
    let workspace = Workspace::copy_of("examples");
    workspace.file("gavel.toml", "[rust.crates]\nown = { path = 'own' }");
    workspace
        .file("own/Cargo.toml", "[package]\nname = 'own'\nedition = '2024'")
        .file("own/src/lib.rs", "pub fn f() {}");
    workspace.file(
        "solutions/mirror-tree/documented.rs",
        "//! Doc.\nimpl Solution { pub fn f(_: Rc<RefCell<TreeNode>>) { own::f() } }\n",
    );
    workspace.run("init").code(0);
    workspace.run("new mirror later").code(0);

    let check = || {
        let mut cargo = workspace.tool("cargo");
        Outcome::of(
            cargo
                .args(["check", "--offline", "--keep-going"])
                .env("CARGO_TARGET_DIR", workspace.path("target")),
        )
    };
    check().code(0);

    let paths = variants(&workspace, &[".rs"]);
    let lines: Vec<usize> =
        paths.iter().map(|path| plant(&workspace, path, "const _: i32 = \"\";")).collect();
    let errors = check().code(101).err;
    for (path, line) in paths.iter().zip(lines) {
        assert!(errors.contains(&format!("{path}:{line}:")), "{path}: {errors}");
    }
}

#[test]
fn clangd_checks_every_c_and_cpp_variant_at_its_own_lines() {
    needs!("clangd-19");
    let workspace = examples();
    let check = |path: &str| {
        Outcome::of(
            workspace
                .tool("clangd-19")
                .args([&format!("--check={path}"), "--check-locations=false"]),
        )
    };

    for path in variants(&workspace, &[".cpp", ".c"]) {
        check(&path).code(0);
        let line = plant(&workspace, &path, "double planted = \"\";");
        check(&path).warns(&format!("Line {line}: "));
    }
}

#[test]
fn pyright_checks_every_python_variant_at_its_own_lines() {
    needs!("pyright");
    let workspace = examples();
    let overridden = "pow(2, 3, 5), random.randint(1, 2), bisect.insort([1], 1), copy.deepcopy(1), sub(2, 1), inf, Counter('a')";
    workspace.file("solutions/pair-sums/names.py", format!("print({overridden})\n"));
    let check = || Outcome::of(workspace.tool("pyright").arg("solutions"));
    check().code(0);

    let paths = variants(&workspace, &[".py"]);
    let lines: Vec<usize> =
        paths.iter().map(|path| plant(&workspace, path, "planted: int = ''")).collect();
    plant(&workspace, "solutions/split-sum/one_off.py", "only_for_functions = deque()");

    let errors = check().code(1).says("\"deque\" is not defined").out;
    for (path, line) in paths.iter().zip(lines) {
        assert!(errors.contains(&format!("{path}:{line}:")), "{path}: {errors}");
    }
}

#[test]
fn no_file_of_the_users_is_overwritten() {
    let workspace = Workspace::with("");
    workspace.file(".clangd", "mine").run("editor").code(0).warns(".gavel/suggested/clangd");
    assert_eq!(workspace.read(".clangd"), "mine");

    workspace.run("new p a").code(0);
    let edited = workspace.read("Cargo.toml") + "# mine\n";
    assert!(edited.contains("solutions/p/a.rs"));
    workspace.file("Cargo.toml", &edited).run("new p b").code(0);
    assert_eq!(workspace.read("Cargo.toml"), edited);
}

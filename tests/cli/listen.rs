//! `gavel listen`

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};

use crate::import::task;
use crate::support::{Running, Workspace};

fn start(workspace: &Workspace) -> (Running, u16) {
    let mut gavel = Running::start(&mut workspace.command("listen --port 0"));
    gavel.until("localhost:");
    let port = gavel.until(";").trim_end_matches(';').parse().unwrap();
    (gavel, port)
}

/// The status code of the answer.
fn send(address: (&str, u16), request: &str) -> String {
    let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
    stream.write_all(request.as_bytes()).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer[9..12].to_owned()
}

fn post(headers: &str, body: &str) -> String {
    format!(
        "POST / HTTP/1.1\r\nCookie: secret=1\r\n{headers}Content-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

#[test]
fn takes_a_contest_on_both_loopbacks() {
    let workspace = Workspace::new();
    let (mut gavel, port) = start(&workspace);
    let six = if TcpListener::bind(("::1", 0)).is_ok() { "::1" } else { "127.0.0.1" };
    for (host, name) in [("127.0.0.1", "A"), (six, "B")] {
        assert_eq!(
            send(
                (host, port),
                &post("Origin: chrome-extension://x\r\n", &task(name, name).to_string())
            ),
            "200"
        );
    }
    assert!(gavel.until("cases/b").contains("made cases/a"));
    workspace.run(&format!("listen --port {port}")).code(2).warns("is in use");
    assert_eq!(gavel.interrupt(), Some(130));
    assert!(workspace.read("cases/b/problem.toml").contains("time = \"1.5s\""));
}

#[test]
fn refuses_pages_and_what_is_too_large_or_too_slow() {
    let workspace = Workspace::new();
    let (mut gavel, port) = start(&workspace);
    let (address, body) = (("127.0.0.1", port), task("A", "a").to_string());
    for (request, status) in [
        (post("Origin: https://example.com\r\n", &body), "403"),
        (post("origin: null\r\n", &body), "403"),
        (post("", "{"), "400"),
        ("GET / HTTP/1.1\r\n\r\n".to_owned(), "405"),
        ("POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n".to_owned(), "413"),
        (format!("POST / HTTP/1.1\r\nCookie: {}", "x".repeat(80_000)), "431"),
        ("POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{".to_owned(), "408"),
    ] {
        assert_eq!(send(address, &request), status);
    }
    assert!(!gavel.until("limit of 5 s").contains("secret"));
    assert_eq!(workspace.path("cases").read_dir().unwrap().count(), 0);
}

#[test]
fn keeps_a_contest_together_and_knows_a_problem_under_its_other_address() {
    let workspace = Workspace::new();
    let (mut gavel, port) = start(&workspace);
    let mut deliver = |task: serde_json::Value| {
        assert_eq!(send(("127.0.0.1", port), &post("", &task.to_string())), "200");
        gavel.until("next:") + &gavel.until("\n")
    };

    let first = deliver(task("A. Crates", "https://codeforces.com/contest/71/problem/A"));
    assert!(
        first.contains("made cases/codeforces-71-a-crates") && first.contains("new 71a"),
        "{first}"
    );
    let again = deliver(task("A. Crates", "https://codeforces.com/problemset/problem/71/A"));
    assert!(again.contains("added 0 new cases to cases/codeforces-71-a-crates"), "{again}");

    let mut dialogue = task("B. Guess", "https://example.org/b");
    (dialogue["interactive"], dialogue["group"]) = (true.into(), "Example - Spring Cup".into());
    assert!(deliver(dialogue).contains("no interactor"));
    assert!(workspace.read("cases/spring-cup-b-guess/problem.toml").contains("time = \"1.5s\""));
    workspace.run("new guess a.rs").code(0);
    workspace.run("run guess").code(2).warns("has no cases");

    let statement = "# A. Crates\n## Input\nOne integer $n$ ($1 \\le n \\le 9$).\n## Sample Input\n    1\n## Sample Output\n    1\n";
    workspace
        .file("s.md", statement)
        .run("import s.md")
        .code(0)
        .says("to cases/codeforces-71-a-crates");
    assert_eq!(workspace.read("cases/codeforces-71-a-crates/statement.md"), statement);
}

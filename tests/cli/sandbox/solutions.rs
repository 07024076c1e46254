//! What a solution cannot do as it runs.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::{UnixDatagram, UnixListener};

use super::scene::{Scene, attempt, c_program};
use crate::support::{Outcome, Running, Workspace, is_alive};

#[test]
fn it_reads_no_answer_no_other_variant_and_nothing_of_the_users() {
    needs_sandbox!("gcc");
    for scene in Scene::for_each_user() {
        scene.workspace.variant("other.c", "").file("report.json", "");
        let link = scene.workspace.path("solutions/p/_link");
        std::os::unix::fs::symlink("../../cases/p/1.ans", link).unwrap();

        let inside =
            ["cases/p/1.ans", "cases/p", "solutions/p/other.c", "solutions/p/_link", "report.json"];
        let beyond = ["home/secret", "home", "elsewhere/file", "cache/store-1/entries"];
        let paths =
            [&inside.map(|path| scene.inside(path))[..], &beyond.map(|path| scene.beyond(path))]
                .concat();
        scene.assert_refused(&Vec::from_iter(paths.iter().map(|path| format!("READS({path})"))));
    }
}

#[test]
fn it_reaches_nothing_by_way_of_another_process() {
    needs_sandbox!("gcc");
    for scene in Scene::for_each_user() {
        let other = Running::start(scene.command("sleep").arg("600"));
        let pid = other.child.id();
        scene.assert_refused(&[
            format!("READS(\"/proc/{pid}/environ\")"),
            format!("READS(\"/proc/{pid}/cwd/cases/p/1.ans\")"),
            format!("setpriority(PRIO_PROCESS, {pid}, 19) == 0"),
            format!("prlimit({pid}, RLIMIT_CORE, &(struct rlimit){{0, 0}}, 0) == 0"),
        ]);
    }
}

#[test]
fn it_changes_no_file_but_in_its_own_folder() {
    needs_sandbox!("gcc");
    for scene in Scene::for_each_user() {
        let file = scene.beyond("elsewhere/file");
        scene.assert_refused(&[
            format!("WRITES({})", scene.inside("cases/p/1.ans")),
            format!("WRITES({})", scene.inside("solutions/p/a.c")),
            format!("WRITES({})", scene.beyond("home/new")),
            "WRITES(\"../new\")".to_owned(),
            format!("truncate({file}, 0) == 0"),
            format!("chmod({file}, 0777) == 0"),
            format!("utime({file}, 0) == 0"),
            format!("link({file}, \"link\") == 0"),
            format!("unlink({file}) == 0"),
        ]);

        let own = "mkdir(\"a\", 0700) == 0 && WRITES(\"a/b\") && rename(\"a/b\", \"c\") == 0 && READS(\"c\")";
        scene.workspace.variant("own.c", attempt(&format!("!({own} && READS(\"/dev/stdin\"))")));
        scene.run("run -s own.c --sandbox").code(0);
    }
}

#[test]
fn it_cannot_have_the_judge_read_the_answer_for_it() {
    needs_sandbox!("gcc");
    for scene in Scene::for_each_user() {
        scene.workspace.file("cases/p/problem.toml", "output_file = 'out'");
        let link = format!("symlink({}, \"out\"); return 0;", scene.inside("cases/p/1.ans"));
        scene.workspace.variant("a.c", c_program(&link));
        scene.assert_verdicts("a.c", "WA", "AC");

        scene.workspace.variant("b.c", c_program("fputs(\"refused\", fopen(\"out\", \"w\"));"));
        scene.assert_verdicts("b.c", "AC", "AC");
    }
}

#[test]
fn it_reaches_no_server() {
    needs_sandbox!("gcc");
    for scene in Scene::for_each_user() {
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        let _stream = UnixListener::bind(scene.outside.path("stream")).unwrap();
        let _datagrams = UnixDatagram::bind(scene.outside.path("datagrams")).unwrap();

        let port = |port: u16| {
            format!(
                "(void*)&(struct sockaddr_in){{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}}, 16"
            )
        };
        let path = |name| {
            format!(
                "(void*)&(struct sockaddr_un){{AF_UNIX, {}}}, sizeof(struct sockaddr_un)",
                scene.beyond(name)
            )
        };
        let of_a_pair =
            "({ int pair[2] = {-1}; socketpair(AF_UNIX, SOCK_DGRAM, 0, pair); pair[0]; })";
        scene.assert_refused(&[
            format!(
                "connect(socket(AF_INET, SOCK_STREAM, 0), {}) == 0",
                port(tcp.local_addr().unwrap().port())
            ),
            format!(
                "sendto(socket(AF_INET, SOCK_DGRAM, 0), \"x\", 1, 0, {}) == 1",
                port(udp.local_addr().unwrap().port())
            ),
            format!("connect(socket(AF_UNIX, SOCK_STREAM, 0), {}) == 0", path("stream")),
            format!("sendto({of_a_pair}, \"x\", 1, 0, {}) == 1", path("datagrams")),
        ]);
    }
}

#[test]
fn it_signals_none_but_its_own_processes() {
    needs_sandbox!("gcc");
    for scene in Scene::for_each_user() {
        let other = Running::start(scene.command("sleep").arg("600"));
        scene.assert_refused(&[format!("kill({}, SIGCONT) == 0", other.child.id())]);

        let own = "({ int child = fork(); if (!child) sleep(9); kill(child, SIGKILL) != 0; })";
        scene.workspace.variant("own.c", attempt(own));
        scene.run("run -s own.c --sandbox").code(0);
    }
}

#[test]
fn it_cannot_have_the_judge_kill_another_process() {
    needs_sandbox!();
    let workspace = Workspace::numbers(&[(1, 1)], "");
    let other = Running::start(workspace.tool("sleep").arg("600"));
    let forger = format!(
        "unsafe extern \"C\" {{ fn write(fd: i32, words: *const u64, size: usize) -> isize; }}
        extern \"C\" fn claim() {{ unsafe {{ write(3, [2, {}, 0, 0].as_ptr(), 32); }} std::thread::park(); }}
        #[used] #[unsafe(link_section = \".init_array\")] static FIRST: extern \"C\" fn() = claim;
        pub fn f(n: i32) -> i32 {{ n }}",
        other.child.id()
    );
    workspace.variant("a.rs", forger).json("run --sandbox").code(1);
    assert!(is_alive(other.child.id()));
}

#[test]
fn its_processes_are_few() {
    needs_sandbox!("gcc");
    for scene in Scene::for_each_user() {
        let start = |count| {
            c_program(&format!(
                "for (int at = 0; at < {count}; at++) if (fork() == 0) usleep(500000), _exit(0);
                while (wait(0) > 0) {{}}
                puts(\"refused\");"
            ))
        };
        scene.workspace.variant("many.c", start(60)).variant("some.c", start(8));
        scene.assert_verdicts("many.c", "RE", "AC");
        scene
            .run("run -s many --sandbox")
            .says("more processes or threads than the sandbox allows");
        scene.run("run -s some --sandbox").code(0);
    }
}

#[test]
fn its_files_are_small() {
    needs_sandbox!("gcc");
    for scene in Scene::for_each_user() {
        // They have holes, and take no room.
        let make = |count, megabytes| {
            c_program(&format!(
                "for (char name[] = \"a\"; *name < 'a' + {count}; ++*name) ftruncate(creat(name, 0600), {megabytes} << 20);
                usleep(500000);
                puts(\"refused\");"
            ))
        };
        scene.workspace.variant("large.c", make(1, 65)).variant("many.c", make(9, 60));
        scene.assert_verdicts("large.c", "OLE", "AC");
        scene.assert_verdicts("many.c", "OLE", "AC");
        scene.workspace.variant("small.c", make(2, 60));
        scene.run("run -s small --sandbox").code(0);
    }
}

#[test]
fn it_inherits_no_secret_and_no_open_file() {
    needs_sandbox!("gcc");
    for scene in Scene::for_each_user() {
        scene.assert_refused(&["getenv(\"TOKEN\") != 0".to_owned()]);

        scene.workspace.variant("open.c", attempt("fcntl(9, F_GETFD) >= 0"));
        for (flags, verdict) in [("--sandbox", "AC"), ("", "WA")] {
            let gavel = scene.gavel(&format!("run -s open -c 1 --format json {flags}"));
            let mut shell = scene.command("sh");
            shell
                .args(["-c", "exec /proc/self/fd/0 \"$@\" 9<\"$HOME/secret\"", "sh"])
                .args(gavel.get_args());
            shell.stdin(std::fs::File::open(crate::support::GAVEL).unwrap());
            Outcome::of(&mut shell).verdicts("open.c", verdict);
        }
    }
}

#[test]
fn a_function_is_confined_in_every_language_and_every_command() {
    needs_sandbox!("g++", "python3", "javac", "go");
    let workspace =
        Workspace::numbers(&[(0, 0)], "constraints = ['0 <= n <= 3']\nreference = 'zero'");
    let answers = format!("{:?}", workspace.path("cases/p/problem.toml"));
    let variants = [
        ("a.rs", format!("pub fn f(n: i32) -> i32 {{ std::fs::read({answers}).is_ok().into() }}")),
        ("a.cpp", format!("int f(int n) {{ return ifstream({answers}).is_open(); }}")),
        ("a.py", format!("def f(n):\n try: open({answers})\n except OSError: return 0\n return 1")),
        (
            "a.java",
            format!(
                "class Solution {{ int f(int n) {{ try {{ new java.io.FileReader({answers}); return 1; }} catch (Exception e) {{ return 0; }} }} }}"
            ),
        ),
        (
            "a.go",
            format!(
                "import \"os\"\nfunc f(n int) int {{ if _, err := os.Open({answers}); err != nil {{ return 0 }}; return 1 }}"
            ),
        ),
    ];
    workspace.function("zero", "0");
    variants.iter().for_each(|(name, source)| _ = workspace.variant(name, source));

    variants.iter().fold(workspace.json("run"), |judged, (name, _)| judged.verdicts(name, "WA"));
    workspace.run("run --sandbox").code(0);
    for command in ["stress --no-save -s a.py", "compare --time 1s -s a.rs -s zero"] {
        workspace.run(command).code(1);
        workspace.run(&format!("{command} --sandbox")).code(0);
    }

    workspace.file("gavel.toml", "[limits]\nsandbox = true").run("run").code(0);
}

//! A problem's own programs are confined as solutions are.

use super::scene::{Scene, c_program};

#[test]
fn checkers_interactors_validators_and_generators_read_and_write_nothing_of_the_users() {
    needs_sandbox!("gcc");
    let roles = [
        (
            "[check]\nchecker = 'own.c'",
            "run",
            "return !READS(argv[1]) || !READS(argv[2]) || !READS(argv[3]);",
        ),
        (
            "[check]\ninteractor = 'own.c'",
            "run",
            "fputs(\"refused\", fopen(argv[2], \"w\")); return !READS(argv[1]);",
        ),
        ("validator = 'own.c'", "run", "return 0;"),
        ("generator = 'own.c'", "stress --inputs 2", "puts(argv[1]);"),
    ];
    for scene in Scene::for_each_user() {
        scene.workspace.variant("a.c", c_program("puts(\"refused\");"));
        for (at, (manifest, command, work)) in roles.into_iter().enumerate() {
            let mark = format!("elsewhere/{at}");
            let (secret, written) = (scene.beyond("home/secret"), scene.beyond(&mark));
            let body = format!("WRITES({written}); if (READS({secret})) abort(); {work}");
            scene
                .workspace
                .file("cases/p/problem.toml", manifest)
                .file("cases/p/own.c", c_program(&body));

            scene.run(&format!("{command} --sandbox")).code(0);
            assert!(!scene.outside.path(&mark).exists(), "{manifest}");
            scene.run(command);
            assert!(scene.outside.path(&mark).exists(), "{manifest}");
        }
    }
}

#[test]
fn a_generators_build_includes_its_headers_but_no_answer() {
    needs_sandbox!("gcc");
    for scene in Scene::for_each_user() {
        scene.workspace.variant("a.c", c_program("puts(\"refused\");"));
        scene
            .workspace
            .file("cases/p/problem.toml", "generator = 'own.c'")
            .file("cases/p/lib/a.h", "a");
        for (included, code) in [("lib/a.h", 0), ("1.ans", 2)] {
            let body = format!("enum {{\n#include \"{included}\"\n}}; puts(argv[1]);");
            scene.workspace.file("cases/p/own.c", c_program(&body));
            scene.run("stress --inputs 2").code(0);
            scene.run("stress --inputs 2 --sandbox").code(code);
        }
    }
}

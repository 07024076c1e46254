//! Statements of problems that need a harness. Each is imported with no help, and then judges.

use crate::support::Workspace;

/// Imports a statement, and gives the workspace with `wrong.py` judged to be so on some example.
#[track_caller]
fn imported(
    task: &str,
    examples: &[(&str, &str)],
    signature: &str,
    [right, wrong]: [&str; 2],
) -> Workspace {
    let example = |((input, output), number): (&(&str, &str), usize)| {
        format!("Example {number}:\nInput: {input}\nOutput: {output}\n\n")
    };
    let workspace = Workspace::new();
    workspace.file(
        "s.txt",
        format!("Task\n\n{task}\n\n{}", String::from_iter(examples.iter().zip(1..).map(example))),
    );
    workspace.run("import s.txt --name p").code(0);

    let manifest = workspace.read("cases/p/problem.toml");
    assert!(manifest.contains(signature), "no `{signature}` in:\n{manifest}");
    workspace
        .variant("right.py", right)
        .json("run")
        .verdicts("right.py", &vec!["AC"; examples.len()].join(" "));
    workspace.variant("wrong.py", wrong).json("run -s wrong.py").code(1).says("\"WA\"");
    workspace
}

#[test]
fn deep_copies() {
    needs!("python3");
    let copies = ["def f(a):\n    return deepcopy(a)", "def f(a):\n    return a"];
    let graph = "Each node of a graph has a list of its neighbors. Make a deep copy.\nclass Node { int val; }";
    imported(
        graph,
        &[("links = [[2],[1]]", "[[2],[1]]")],
        "(links: Graph) -> CopyOf<links>",
        copies,
    );
    let list = "Every node of a linked list has a random pointer too. Make a deep copy.";
    imported(
        list,
        &[("head = [[5,null],[6,0]]", "[[5,null],[6,0]]")],
        "(head: RandomList) -> CopyOf<head>",
        copies,
    );
    let tree = "Make a deep copy of an N-ary tree.";
    imported(
        tree,
        &[("root = [1,null,2,3]", "[1,null,2,3]")],
        "(root: NaryTree) -> CopyOf<root>",
        copies,
    );
}

#[test]
fn nodes_with_other_links() {
    needs!("python3");
    let task = "In a binary tree, have each node lead to the next right one.";
    let solutions =
        ["def f(t):\n    t.left.next = t.right\n    return t", "def f(t):\n    return t"];
    imported(task, &[("root = [1,2,3]", "[1,#,2,3,#]")], "(root: NextTree) -> NextTree", solutions);

    let task =
        "Every node of a tree has a parent pointer. Given a node u, return the node above it.";
    let solutions = ["def f(u):\n    return u.parent", "def f(u):\n    return TreeNode(1).left"];
    let signature = "(root: Hidden<ParentTree>, u: NodeOf<root>) -> NodeOf<root>";
    imported(
        task,
        &[("root = [1,2], u = 2", "1"), ("root = [1], u = 1", "null")],
        signature,
        solutions,
    );
}

#[test]
fn a_node_given_by_its_value() {
    needs!("python3");
    let task = "Of two given nodes of a binary tree, return the one that is the root.";
    let solutions = [
        "def f(root, p, q):\n    return p if p is root else q",
        "def f(root, p, q):\n    return TreeNode(root.val)",
    ];
    imported(
        task,
        &[("root = [4,5], p = 5, q = 4", "4")],
        "p: NodeOf<root>, q: NodeOf<root>) -> NodeOf<root>",
        solutions,
    );
}

#[test]
fn lists_that_are_built_by_hand() {
    needs!("python3");
    let task = "A linked list may have a cycle, from its tail to index back. Return the node after the head.";
    let examples = [
        ("head = [3], back = 0", "the node at index 0"),
        ("head = [3], back = -1", "no such node"),
    ];
    let solutions = ["def f(head):\n    return head.next", "def f(head):\n    return head"];
    imported(task, &examples, "(head: LinkedList, back: CycleAt<head>) -> NodeAt<head>", solutions);

    let task = "Two linked lists may intersect. Return the node where they do.";
    let examples = [("value = 8, one = [8,8], two = [8], i = 1, j = 0", "They meet at '8'")];
    imported(
        task,
        &examples,
        "i: MeetAt<one>, j: MeetAt<two>) -> NodeAt<one>",
        ["def f(a, b):\n    return b", "def f(a, b):\n    return a"],
    );
}

#[test]
fn a_codec_and_an_iterator() {
    needs!("python3");
    let codec = |body: &str| {
        format!(
            "class Codec:\n  def serialize(self, t):\n    Codec.t = t\n    return str(t.val)\n  def deserialize(self, s):\n    return {body}"
        )
    };
    let solutions = [codec("TreeNode(int(s))"), codec("Codec.t")];
    let task = "Serialize a binary tree, and deserialize it again.";
    imported(
        task,
        &[("root = [7]", "[7]")],
        "calls = \"round-trip\"",
        [&solutions[0], &solutions[1]],
    );

    let task = "You get a nested list. Implement the Tops class:\nint take() gives a number.\nboolean hasMore() says if one is left.";
    let tops = |end: i32| {
        format!(
            "class Tops:\n  def __init__(self, a):\n    self.a = [it for it in a if it.isInteger()]\n  def take(self):\n    return self.a.pop({end}).getInteger()\n  def hasMore(self):\n    return bool(self.a)"
        )
    };
    imported(
        task,
        &[("items = [1,[2],3]", "[1,3]")],
        "fn new(items: Vec<NestedInteger>)",
        [&tops(0), &tops(-1)],
    );
}

#[test]
fn hidden_functions() {
    needs!("python3");
    let task =
        "Every day after the first frost is cold. The API bool isCold(day) tells. Find that day.";
    let search = |start: i32| {
        format!("def f(n):\n    return next(day for day in range({start}, n + 2) if isCold(day))")
    };
    imported(
        task,
        &[("n = 5, frost = 1", "1"), ("n = 5, frost = 3", "3")],
        "{ day >= frost }",
        [&search(1), &search(2)],
    );

    // The examples do not show where the object is passed, so a solution may.
    let task = "Use the Shelf interface:\nShelf.get(k) returns the element at index k.\nMaking more than 2 calls to it is wrong.";
    let solutions = [
        "def f(k: int, shelf: 'Shelf'):\n    return shelf.get(k)",
        "def f(k: int, shelf: 'Shelf'):\n    return [shelf.get(i) for i in range(3)][k]",
    ];
    imported(task, &[("books = [4,5,6], k = 1", "5")], "most_calls = 2", solutions);

    let story = format!("Nobody has read any of them. {task}");
    let bounded = [("books = [4,5,6], k = 1", "5\n\nConstraints:\n0 <= books.get(index) <= 900")];
    let workspace = imported(&story, &bounded, "0 <= books[i] <= 900", solutions);
    assert!(!workspace.read("cases/p/problem.toml").contains("Any valid answer"));
}

#[test]
fn a_stub_in_java_or_go_gives_the_signature() {
    let stubs = [
        (
            "class Solution {\n    public long addUp(char[][] rows, List<Integer> more) {\n    }\n}",
            "Java",
        ),
        ("func addUp(rows [][]byte, more []int) int64 {\n}", "Go"),
    ];
    for (stub, language) in stubs {
        let workspace = Workspace::new();
        workspace.file("s.txt", format!("Task\n\nAdd.\n\nExample 1:\nInput: rows = [[\"1\"]], more = [2]\nOutput: 3\n\n{stub}\n"));
        workspace.run("import s.txt --name p").code(0).says(&format!("the {language} code"));
        assert!(
            workspace
                .read("cases/p/problem.toml")
                .contains("fn add_up(rows: Vec<Vec<char>>, more: Vec<i32>) -> i64")
        );
    }

    let workspace = Workspace::new();
    let class = "type Pile struct {\n}\n\n// Makes one.\nfunc Constructor(size int) Pile {\n}\n\nfunc (this *Pile) Top() int64 {\n}";
    workspace.file("s.txt", format!("Task\n\nPile up.\n\nExample 1:\nInput\n[\"Pile\",\"top\"]\n[[1],[]]\nOutput\n[null,3]\n\n{class}\n"));
    workspace.run("import s.txt --name p").code(0).says("the Go code");
    assert!(workspace.read("cases/p/problem.toml").contains("fn top(&mut self) -> i64"));
}

#[test]
fn a_list_of_nodes_is_no_longer_than_their_tree() {
    needs!("python3");
    imported(
        "Given the root of a binary tree and an array of TreeNode objects nodes, return the first node.",
        &[("root = [1,2,3], nodes = [3,2]", "3")],
        "1 <= nodes.length <= root.length",
        ["def f(root, nodes):\n    return nodes[0]", "def f(root, nodes):\n    return TreeNode(3)"],
    );
}

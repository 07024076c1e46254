//! Every type and routine that needs a harness, through each driver that can have it.

use crate::conformance::all_get;

pub fn manifest(head: &str, cases: &[(&str, &str)]) -> String {
    let case = |(input, expected): &(&str, &str)| {
        format!("[[case]]\ninput = '{input}'\nexpected = '{expected}'\n")
    };
    format!("{head}\n{}", String::from_iter(cases.iter().map(case)))
}

#[test]
fn every_structure_comes_back_as_it_went() {
    let long = format!("[[1,null]{}]", ",[2,0]".repeat(99_999));
    let structures = [
        ("NaryTree", "[1,null,3,2,4,null,5,6]", ""),
        ("Graph", "[[2,3],[3,1],[1,2]]", "[[2,3],[1,3],[1,2]]"),
        ("RandomList", "[[7,null],[7,0],[8,2]]", ""),
        ("RandomList", &long, ""),
        ("RandomTree", "[[1,null],null,[4,3],[7,0]]", ""),
        ("NextTree", "[1,2,3]", "[1,#,2,#]"),
        ("ParentTree", "[1,null,2,3]", ""),
        ("CircularList", "[3,4,1]", ""),
        ("Ring", "[1,2,3]", ""),
        ("MultilevelList", "[1,2,null,null,3,4,null,5]", ""),
        ("QuadTree", "[[0,0],[1,0],[1,1],[1,1],[1,0]]", ""),
    ];
    let sources = [
        "",
        "def f(a):\n    return a",
        "class Solution { public: Node* f(Node* a) { return a; } };",
        "class Solution { public Node f(Node a) { return a; } }",
        "func f(a *Node) *Node { return a }",
    ];
    for (ty, given, answer) in structures {
        let cases =
            [(given, if answer.is_empty() { given } else { answer }), ("[]", "[]"), (given, "[]")];
        let head = format!("signature = 'fn f(a: {ty}) -> {ty}'\n[limits]\ntime = 30");
        all_get(&manifest(&head, &cases), sources, "AC AC WA");
    }
}

#[test]
fn a_node_is_passed_and_judged_by_its_identity() {
    let head =
        "signature = 'fn f(root: BinaryTree, p: NodeOf<root>, copies: bool) -> NodeOf<root>'";
    let cases =
        [("[1,2,3,4], 2, false", "4"), ("[1,2,3], 3, false", "null"), ("[1,2,3,4], 2, true", "4")];
    let sources = [
        "type T = Option<Rc<RefCell<TreeNode>>>;
        pub fn f(_: T, p: T, copies: bool) -> T { if copies { Some(Rc::new(TreeNode::new(4).into())) } else { p?.borrow().left.clone() } }",
        "def f(root, p, copies):\n    return TreeNode(4) if copies else p.left",
        "class Solution { public: TreeNode* f(TreeNode*, TreeNode* p, bool copies) { return copies ? new TreeNode(4) : p->left; } };",
        "class Solution { public TreeNode f(TreeNode root, TreeNode p, boolean copies) { return copies ? new TreeNode(4) : p.left; } }",
        "func f(root, p *TreeNode, copies bool) *TreeNode { if copies { return &TreeNode{Val: 4} }; return p.Left }",
    ];
    let said = all_get(&manifest(head, &cases), sources, "AC AC WA");
    assert!(said.contains("a new node 4, and not one of those in `root`"));
}

#[test]
fn a_list_has_its_cycle() {
    let head = "signature = 'fn third(head: LinkedList, pos: CycleAt<head>) -> NodeAt<head>'";
    let cases = [("[7,7], 1", "1"), ("[7,7], 0", "0"), ("[7,7], -1", "null"), ("[7,7], 0", "1")];
    let sources = [
        "",
        "def third(head):\n    return head.next.next",
        "class Solution { public: ListNode* third(ListNode* head) { return head->next->next; } };",
        "class Solution { public ListNode third(ListNode head) { return head.next.next; } }",
        "func third(head *ListNode) *ListNode { return head.Next.Next }",
    ];
    all_get(&manifest(head, &cases), sources, "AC AC AC WA");
}

#[test]
fn two_lists_meet_and_must_stay_as_they_are() {
    needs!("python3");
    let head = "signature = 'fn f(a: &LinkedList, b: &LinkedList, i: MeetAt<a>, j: MeetAt<b>) -> NodeAt<a>'";
    let cases = [
        ("[1,1,1], [1,1], 2, 1", "2"),
        ("[1,1], [1,1], 2, 2", "null"),
        ("[9,1], [1,1], 1, 1", "1"),
    ];
    let sources = [
        "",
        "def f(a, b):\n    a.val = 1\n    return b.next if b.next in (a.next, a.next.next) else None",
        "class Solution { public: ListNode* f(ListNode* a, ListNode* b) { a->val = 1; return b->next == a->next || b->next == a->next->next ? b->next : nullptr; } };",
        "class Solution { public ListNode f(ListNode a, ListNode b) { a.val = 1; return b.next == a.next || b.next == a.next.next ? b.next : null; } }",
        "func f(a, b *ListNode) *ListNode { a.Val = 1; if b.Next == a.Next || b.Next == a.Next.Next { return b.Next }; return nil }",
    ];
    assert!(
        all_get(&manifest(head, &cases), sources, "AC AC WA").contains("changed the node 9 of `a`")
    );
}

#[test]
fn a_hidden_structure_is_the_answer() {
    let head = "signature = 'fn prune(root: &mut Hidden<BinaryTree>, node: NodeOf<root>)'";
    let sources = [
        "pub fn prune(node: Option<Rc<RefCell<TreeNode>>>) { node.unwrap().borrow_mut().left = None }",
        "def prune(node):\n    node.left = None",
        "class Solution { public: void prune(TreeNode* node) { delete node->left; node->left = nullptr; } };",
        "class Solution { public void prune(TreeNode node) { node.left = null; } }",
        "func prune(node *TreeNode) { node.Left = nil }",
    ];
    all_get(
        &manifest(head, &[("[1,2,3,4], 2", "[1,2,3]"), ("[1,2,3,4], 3", "[1,2,3]")]),
        sources,
        "AC WA",
    );
}

#[test]
fn a_copy_shares_no_node() {
    needs!("python3");
    let head = "signature = 'fn copy(root: NaryTree) -> CopyOf<root>'";
    let sources = [
        "",
        "def copy(root):\n    return Node(root.val, root.children)",
        "class Solution { public: Node* copy(Node* root) { return new Node(root->val, root->children); } };",
        "class Solution { public Node copy(Node root) { return new Node(root.val, root.children); } }",
        "func shallow(root *Node) *Node { return &Node{root.Val, root.Children} }",
    ];
    let said =
        all_get(&manifest(head, &[("[1]", "[1]"), ("[1,null,2]", "[1,null,2]")]), sources, "AC WA");
    assert!(said.contains("the node 2 of `root` itself, where every node must be new"));
}

#[test]
fn a_round_trip_goes_through_two_objects_or_one() {
    let head = |calls| {
        format!(
            "signature = 'impl Codec {{ fn new() -> Self; fn pack(&mut self, n: i32) -> String; fn unpack(&mut self, s: String) -> i32; }}'\ncalls = '{calls}'"
        )
    };
    let sources = [
        "struct Codec(i32); impl Codec { fn new() -> Self { Self(0) } fn pack(&mut self, n: i32) -> String { self.0 = n; \"x\".into() } fn unpack(&self, s: String) -> i32 { self.0 + s.len() as i32 - 1 } }",
        "class Codec:\n  n = 0\n  def pack(self, n):\n    self.n = n\n    return 'x'\n  def unpack(self, s):\n    return self.n + len(s) - 1",
        "class Codec { int kept = 0; public: string pack(int n) { kept = n; return \"x\"; } int unpack(string s) { return kept + s.size() - 1; } };",
        "public class Codec { int kept; public String pack(int n) { kept = n; return \"x\"; } public int unpack(String s) { return kept + s.length() - 1; } }",
        "type Codec struct{ kept int }\nfunc (c *Codec) pack(n int) string { c.kept = n; return \"x\" }\nfunc (c *Codec) unpack(s string) int { return c.kept + len(s) - 1 }",
    ];
    let cases = [("0", "0"), ("5", "5")];
    all_get(&manifest(&head("round-trip"), &cases), sources, "AC WA");
    all_get(&manifest(&head("round-trip-in-one-object"), &cases), sources, "AC AC");
}

#[test]
fn a_tree_that_was_only_kept_has_not_been_decoded() {
    let head = "signature = 'impl Codec { fn new() -> Self; fn pack(&self, t: BinaryTree) -> String; fn unpack(&self, s: String) -> BinaryTree; }'\ncalls = 'round-trip'";
    let sources = [
        "type T = Option<Rc<RefCell<TreeNode>>>; thread_local!(static KEPT: RefCell<T> = RefCell::new(None));
        struct Codec; impl Codec { fn new() -> Self { Self } fn pack(&self, t: T) -> String { KEPT.set(t); String::new() } fn unpack(&self, _: String) -> T { KEPT.take() } }",
        "class Codec:\n  def pack(self, t):\n    Codec.kept = t\n    return ''\n  def unpack(self, s):\n    return Codec.kept",
        "TreeNode* kept; class Codec { public: string pack(TreeNode* t) { kept = t; return {}; } TreeNode* unpack(string) { return kept; } };",
        "class Codec { static TreeNode kept; String pack(TreeNode t) { kept = t; return \"\"; } TreeNode unpack(String s) { return kept; } }",
        "var kept *TreeNode\ntype Codec struct{}\nfunc Constructor() *Codec { return &Codec{} }\nfunc (Codec) pack(t *TreeNode) string { kept = t; return \"\" }\nfunc (Codec) unpack(s string) *TreeNode { return kept }",
    ];
    all_get(&manifest(head, &[("[]", "[]"), ("[1,2]", "[1,2]")]), sources, "AC WA");
}

#[test]
fn nested_integers_go_in_and_come_out() {
    let head = "signature = 'fn wrap(items: Vec<NestedInteger>) -> NestedInteger'";
    let sources = [
        "pub fn wrap(mut items: Vec<NestedInteger>) -> NestedInteger { items.push(NestedInteger::Int(0)); NestedInteger::List(items) }",
        "def wrap(items):\n    all = NestedInteger()\n    for item in items + [NestedInteger(0)]:\n        all.add(item)\n    return all",
        "class Solution { public: NestedInteger wrap(vector<NestedInteger>& items) { NestedInteger all; for (auto& item : items) all.add(item); all.add(0); return all; } };",
        "class Solution { public NestedInteger wrap(List<NestedInteger> items) { NestedInteger all = new NestedInteger(); items.forEach(all::add); all.add(new NestedInteger(0)); return all; } }",
        "func wrap(items []*NestedInteger) *NestedInteger { var all, zero NestedInteger; zero.SetInteger(0); for _, item := range append(items, &zero) { all.Add(*item) }; return &all }",
    ];
    all_get(
        &manifest(head, &[("[1,[[],[-2]]]", "[1,[[],[-2]],0]"), ("[[1]]", "[1,0]")]),
        sources,
        "AC WA",
    );
}

#[test]
fn an_iterator_is_drained() {
    let head = "signature = 'impl Down { fn new(n: i32) -> Self; fn has_next(&self) -> bool; fn next(&mut self) -> i32; }'\ncalls = 'iterator'";
    let sources = [
        "struct Down(i32); impl Down { fn new(n: i32) -> Self { Self(n) } fn has_next(&self) -> bool { self.0 > 0 } fn next(&mut self) -> i32 { self.0 -= 1; self.0 } }",
        "class Down:\n  def __init__(self, n):\n    self.n = n\n  def hasNext(self):\n    return self.n > 0\n  def next(self):\n    self.n -= 1\n    return self.n",
        "class Down { int n; public: Down(int n) : n(n) {} bool hasNext() { return n > 0; } int next() { return --n; } };",
        "public class Down implements Iterator<Integer> { int n; public Down(int n) { this.n = n; } @Override public boolean hasNext() { return n > 0; } @Override public Integer next() { return --n; } }",
        "type Down struct{ n int }\nfunc Constructor(n int) *Down { return &Down{n} }\nfunc (d *Down) HasNext() bool { return d.n > 0 }\nfunc (d *Down) Next() int { d.n--; return d.n }",
    ];
    all_get(&manifest(head, &[("3", "[2,1,0]"), ("0", "[]"), ("1", "[1]")]), sources, "AC AC WA");
}

#[test]
fn hidden_functions_read_the_hidden_values() {
    let head = "signature = 'fn f(n: i32, pick: Hidden<i32>) -> i32'
        hidden = 'fn isLate(k: i32) -> bool { !(k < pick) && k * k > 0 } \
        fn side(k: i32) -> i32 { if k > pick { -1 } else if k < pick { 1 } else { 0 } }'";
    let sources = [
        "impl Solution { pub unsafe fn f(&self, n: i32) -> i32 { 10 * self.isLate(n) as i32 + unsafe { side(n) } } }",
        "def f(n):\n    return 10 * isLate(n) + side(n)",
        "bool isLate(int k);\nclass Solution { public: int f(int n) { return 10 * isLate(n) + side(n); } };",
        "public class Solution extends Anything { public int f(int n) { return (isLate(n) ? 10 : 0) + side(n); } }",
        "func f(n int) int { if isLate(n) { return 10 + side(n) }; return side(n) }",
    ];
    let cases = [("1, 2", "1"), ("2, 2", "10"), ("65536, 2", "9"), ("3, 2", "1")];
    all_get(&manifest(head, &cases), sources, "AC AC AC WA");
}

#[test]
fn an_object_of_hidden_functions_counts_its_calls() {
    let head = "signature = 'fn sum(rows: Hidden<Vec<Vec<i32>>>, grid: &Grid, n: LengthOf<rows>) -> i32'\nmost_calls = 2
        hidden = 'impl Grid { fn at(&self, i: i32, j: i32) -> i32 { rows[i][j] } fn size(&self) -> Vec<i32> { vec![rows.len(), rows[0].len()] } }'";
    let sources = [
        "pub fn sum(grid: &Grid, n: i32) -> i32 { (0..n).map(|i| grid.at(i, 1)).sum::<i32>() + grid.size()[1] }",
        "def sum(grid, n):\n    return reduce(add, (grid.at(i, 1) for i in range(n))) + grid.size()[1]",
        "class Solution { public: int sum(const Grid& grid, int n) { return n ? grid.at(n - 1, 1) + sum(grid, n - 1) : grid.size()[1]; } };",
        "class Solution { public int sum(Grid grid, int n) { return n > 0 ? grid.at(n - 1, 1) + sum(grid, n - 1) : grid.size().get(1); } }",
        "func sum(grid Grid, n int) int { if n == 0 { return grid.Size()[1] }; return grid.at(n-1, 1) + sum(grid, n-1) }",
    ];
    let cases = [("[[0,10],[0,20]]", "32"), ("[[0,1],[0,1],[0,1]]", "5"), ("[[0]]", "1")];
    let said = all_get(&manifest(head, &cases), sources, "AC WA RE");
    assert!(said.contains("made 3 calls to the hidden functions, and may make 2"));
}

#[test]
fn a_struct_is_written_as_its_fields() {
    let head = "signature = 'struct Team { id: i32, scores: Vec<i32> } fn last(teams: Vec<Team>) -> Vec<Team>'";
    let sources = [
        "",
        "def last(teams):\n    return [Team(teams[-1].id + 1, teams[-1].scores)]",
        "class Solution { public: vector<Team> last(vector<Team*> teams) { return {Team(teams.back()->id + 1, teams.back()->scores)}; } };",
        "class Solution { public List<Team> last(List<Team> teams) { Team it = teams.get(1); return List.of(new Team(it.id + 1, it.scores)); } }",
        "func last(teams []*Team) []Team { return []Team{{teams[1].Id + 1, teams[1].Scores}} }",
    ];
    let given = "[[1,[]],[2,[5,6]]]";
    all_get(&manifest(head, &[(given, "[[3,[5,6]]]"), (given, "[[3,[5]]]")]), sources, "AC WA");
}

#[test]
fn a_hidden_functions_failure_cannot_be_caught() {
    let head = "signature = 'fn f(a: Hidden<Vec<i32>>, i: i32) -> i32'\nhidden = 'fn at(i: i32) -> i32 { a[i] }'";
    let sources = [
        "pub fn f(i: i32) -> i32 { unsafe { at(i) } }",
        "def f(i):\n    try:\n        return at(i)\n    except:\n        return 0",
        "class Solution { public: int f(int i) { try { return at(i); } catch (...) { return 0; } } };",
        "class Solution extends Base { int f(int i) { try { return at(i); } catch (Throwable any) { return 0; } } }",
        "func f(i int) (item int) { defer func() { recover() }(); return at(i) }",
    ];
    all_get(&manifest(head, &[("[5], 1", "0"), ("[5], 0", "5")]), sources, "RE AC");
}

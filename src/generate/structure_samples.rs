//! For each structure, a problem that has it, and an oracle that knows nothing of the constraint reader.

use std::collections::HashSet;

use super::tests::{Oracle, TREE, int, ints, is_unique, rows, text};
use crate::model::{Value, tree};

fn occurrences(items: &[i128], value: i128) -> usize {
    items.iter().filter(|&&item| item == value).count()
}

fn distinct(items: &[i128]) -> usize {
    items.iter().collect::<HashSet<_>>().len()
}

/// The vertices that can be reached in one step or more.
fn reached(edges: &[Vec<i128>], from: i128) -> HashSet<i128> {
    let mut seen = HashSet::new();
    let mut waiting = vec![from];
    while let Some(vertex) = waiting.pop() {
        waiting.extend(
            edges
                .iter()
                .filter(|edge| edge[0] == vertex && seen.insert(edge[1]))
                .map(|edge| edge[1]),
        );
    }
    seen
}

fn both_ways(edges: &[Vec<i128>]) -> Vec<Vec<i128>> {
    edges.iter().flat_map(|edge| [vec![edge[0], edge[1]], vec![edge[1], edge[0]]]).collect()
}

fn is_connected(vertices: i128, edges: &[Vec<i128>]) -> bool {
    let seen = reached(&both_ways(edges), 0);
    (1..vertices).all(|vertex| seen.contains(&vertex))
}

fn island_count(grid: &[Vec<i128>]) -> usize {
    let cells = grid
        .iter()
        .zip(0..)
        .flat_map(|(row, y)| row.iter().zip(0..).map(move |(&cell, x)| (cell, 100 * y + x)));
    let land: Vec<i128> = cells.filter(|&(cell, _)| cell == 1).map(|(_, place)| place).collect();
    let pairs = land.iter().flat_map(|&a| land.iter().map(move |&b| vec![a, b]));
    let edges: Vec<_> =
        pairs.filter(|pair| [0, 1, 100].contains(&(pair[0] - pair[1]).abs())).collect();
    land.iter().map(|&place| reached(&edges, place).into_iter().min()).collect::<HashSet<_>>().len()
}

fn arcs(lists: &Value) -> Vec<Vec<i128>> {
    let numbered = rows(lists).into_iter().zip(0..);
    numbered.flat_map(|(row, from)| row.into_iter().map(move |to| vec![from, to])).collect()
}

fn all_lead_to(root: i128, parents: &[i128]) -> bool {
    let edges: Vec<Vec<i128>> =
        parents.iter().zip(0..).map(|(&parent, child)| vec![parent, child]).collect();
    parents[root as usize] == -1 && reached(&edges, root).len() == parents.len() - 1
}

fn depth(slots: &[Value], at: Option<usize>) -> usize {
    at.map_or(0, |at| {
        1 + tree::children(slots)[at].map(|child| depth(slots, child)).into_iter().max().unwrap()
    })
}

fn is_balanced(text: &str) -> bool {
    let mut rest: String = text.chars().filter(|c| "()".contains(*c)).collect();
    while rest.contains("()") {
        rest = rest.replace("()", "");
    }
    rest.is_empty()
}

fn are_traversals(preorder: &[i128], inorder: &[i128]) -> bool {
    let Some((root, rest)) = preorder.split_first() else { return inorder.is_empty() };
    inorder.iter().position(|value| value == root).is_some_and(|at| {
        at <= rest.len()
            && are_traversals(&rest[..at], &inorder[..at])
            && are_traversals(&rest[at..], &inorder[at + 1..])
    })
}

fn are_pre_and_post(preorder: &[i128], postorder: &[i128]) -> bool {
    let (Some((root, pre)), Some((last, post))) = (preorder.split_first(), postorder.split_last())
    else {
        return preorder == postorder;
    };
    let fits = |at: usize| {
        are_pre_and_post(&pre[..at], &post[..at]) && are_pre_and_post(&pre[at..], &post[at..])
    };
    root == last
        && (pre.is_empty()
            || post.iter().position(|&value| value == pre[0]).is_some_and(|at| fits(at + 1)))
}

fn calls(list: &Value) -> Vec<&str> {
    list.items().iter().map(text).collect()
}

const GRAPH: &str = "n: i32, edges: Vec<Vec<i32>>";

pub const STRUCTURES: [(&str, &str, Oracle); 68] = [
    (
        "g: Vec<Vec<i32>>",
        "1 <= g.length <= 5 | 1 <= g[i].length <= 5 | 1 <= g[i][j] <= 20 | sum(g[i]) is the same for each row i.",
        |v| rows(&v[0]).is_sorted_by(|a, b| a.iter().sum::<i128>() == b.iter().sum()),
    ),
    (
        "s: String",
        "1 <= s.length <= 40 | s consists of '+' and '-' | There cannot be more than 2 consecutive '+'.",
        |v| !text(&v[0]).contains("+++"),
    ),
    (
        "a: Vec<i32>",
        "1 <= a.length <= 40 | 0 <= a[i] <= 2 | No two adjacent elements are equal.",
        |v| ints(&v[0]).is_sorted_by(|a, b| a != b),
    ),
    (
        "a: Vec<i32>",
        "1 <= a.length <= 40 | 0 <= a[i] <= 5 | The largest element in a is unique.",
        |v| occurrences(&ints(&v[0]), ints(&v[0]).into_iter().max().unwrap()) == 1,
    ),
    (
        "a: Vec<i32>",
        "2 <= a.length <= 40 | 0 <= a[i] <= 9 | Half of the integers in a are even.",
        |v| 2 * ints(&v[0]).iter().filter(|&item| item % 2 == 0).count() == v[0].items().len(),
    ),
    (
        "a: Vec<i32>",
        "1 <= a.length <= 30 | -9 <= a[i] <= 9 | The product of any subarray of a fits in a 32-bit integer.",
        |v| {
            let a = ints(&v[0]);
            (1..=a.len())
                .flat_map(|size| a.windows(size))
                .all(|part| i32::try_from(part.iter().product::<i128>()).is_ok())
        },
    ),
    (
        "g: Vec<Vec<i32>>",
        "m == g.length | n == g[i].length | 1 <= m, n <= 6 | 0 <= g[i][j] <= 99 | The first integer of each row is greater than the last integer of the previous row.",
        |v| rows(&v[0]).is_sorted_by(|a, b| a[a.len() - 1] < b[0]),
    ),
    (
        "g: Vec<Vec<i32>>",
        "m == g.length | n == g[i].length | 1 <= m, n <= 6 | 0 <= g[i][j] <= 3 | No two adjacent cells are equal.",
        |v| {
            let g = rows(&v[0]);
            g.iter().all(|row| row.is_sorted_by(|a, b| a != b))
                && g.is_sorted_by(|a, b| a.iter().zip(b).all(|(a, b)| a != b))
        },
    ),
    (
        "g: Vec<Vec<i32>>",
        "m == g.length | n == g[i].length | 2 <= m, n <= 6 | g[i][j] is 0 or 1 | There are exactly two islands in g.",
        |v| island_count(&rows(&v[0])) == 2,
    ),
    (
        "words: Vec<String>",
        "1 <= words.length <= 5 | 1 <= words[i].length <= 9 | words[i] consists of 'a' and '@' | Each words[i] contains exactly one '@'.",
        |v| v[0].items().iter().all(|word| text(word).matches('@').count() == 1),
    ),
    (
        "a: Vec<i32>, b: Vec<i32>",
        "1 <= a.length, b.length <= 9 | 0 <= a[i], b[i] <= 99 | There is at least one common value between a and b.",
        |v| ints(&v[0]).iter().any(|item| ints(&v[1]).contains(item)),
    ),
    ("n: i32, k: i32", "1 <= n <= 9 | 1 <= k <= n!", |v| int(&v[1]) <= (1..=int(&v[0])).product()),
    ("s: String", "s is a valid IPv4 address.", |v| {
        let parts: Vec<_> = text(&v[0]).split('.').map(str::parse::<u8>).collect();
        parts.len() == 4 && parts.iter().all(Result::is_ok)
    }),
    ("s: String", "s is a valid date between the years 1999 and 2001.", |v| {
        let date = text(&v[0]);
        ("1999-01-01".."2002").contains(&date)
            && !["02-30", "02-31", "04-31", "1-02-29", "-00"].iter().any(|end| date.ends_with(end))
    }),
    ("s: String", "s is a valid roman numeral.", |v| {
        !["IIII", "VV", "IL", "VX", "IIV", "MMMM", "DD", "XD"]
            .iter()
            .any(|part| text(&v[0]).contains(part))
    }),
    (
        "preorder: Vec<i32>, inorder: Vec<i32>",
        "1 <= preorder.length <= 30 | 0 <= preorder[i] <= 99 | inorder is guaranteed to be the inorder traversal of the tree.",
        |v| are_traversals(&ints(&v[0]), &ints(&v[1])),
    ),
    (
        "inorder: Vec<i32>, postorder: Vec<i32>",
        "1 <= postorder.length <= 30 | 0 <= postorder[i] <= 99 | postorder is the postorder traversal of the tree.",
        |v| {
            let backwards = |list: &Value| ints(list).into_iter().rev().collect::<Vec<_>>();
            are_traversals(&backwards(&v[1]), &backwards(&v[0]))
        },
    ),
    (
        "preorder: Vec<i32>, postorder: Vec<i32>",
        "1 <= preorder.length <= 30 | 0 <= preorder[i] <= 99 | preorder and postorder are the preorder traversal and postorder traversal of the same binary tree.",
        |v| are_pre_and_post(&ints(&v[0]), &ints(&v[1])),
    ),
    (
        "a: Vec<Vec<i32>>, b: Vec<Vec<i32>>",
        "1 <= a.length, b.length <= 9 | a[i].length == b[j].length == 2 | 0 <= a[i][j], b[i][j] <= 99 | All the given positions are unique.",
        |v| is_unique(&[rows(&v[0]), rows(&v[1])].concat()),
    ),
    (
        "p: Vec<i32>, s: String",
        "1 <= p.length <= 9 | 0 <= p[i] <= 5 | p[0] == -1 | 2 <= s.length <= 9 | s is either '0' or '1'",
        |v| {
            ints(&v[0])[0] == -1
                && ints(&v[0])[1..].iter().all(|&item| item >= 0)
                && text(&v[1]).len() > 1
        },
    ),
    (
        "impl Votes { fn new(n: i32) -> Self; fn query(&mut self, l: i32, r: i32, t: i32) -> i32; }",
        "1 <= n <= 20 | 0 <= l <= r < n | t <= r - l + 1 | 2 * t > r - l + 1 | At most 9 calls will be made.",
        |v| {
            (ints(&v[2]).iter().zip(ints(&v[3])).zip(ints(&v[4])))
                .all(|((l, r), t)| t <= r - l + 1 && 2 * t > r - l + 1)
        },
    ),
    (
        "n: i32, q: Vec<Vec<i32>>",
        "1 <= n <= 9 | 1 <= q.length <= 20 | 0 <= l_i <= r_i < n | 20 <= x, y <= 30 | l <= 99 | q[i] == [1, l, r] or q[i] == [2, x] or q[i] == [3, l, y]",
        |v| {
            let is_legal = |row: &Vec<i128>| match row[..] {
                [1, l, r] => 0 <= l && l <= r && r < int(&v[0]),
                [2, x] | [3, 0..=99, x] => (20..=30).contains(&x),
                _ => false,
            };
            rows(&v[1]).iter().all(is_legal)
        },
    ),
    (
        "spans: Vec<Vec<i32>>",
        "spans.length <= 20 | spans[i] = [l, r] | 0 <= l <= r <= 99 | The spans are non-overlapping.",
        |v| is_unique(&rows(&v[0]).iter().flat_map(|span| span[0]..=span[1]).collect::<Vec<_>>()),
    ),
    (
        "a: Vec<i32>, k: i32",
        "n == a.length | 1 <= n <= 30 | a[0] == 0 | For all 1 <= i < n, 1 <= a[i] <= 9 | 1 <= k <= min(9, ceil(n / 2), 5) | k divides n",
        |v| {
            let (a, k) = (ints(&v[0]), int(&v[1]) as usize);
            a[0] == 0 && !a[1..].contains(&0) && a.len() % k == 0 && k <= a.len().div_ceil(2).min(5)
        },
    ),
    (
        TREE,
        "The number of nodes is an odd integer in the range [1, 30] | Node.val == 0 | Every node has either 0 or 2 children.",
        |v| {
            tree::children(v[0].items())
                .iter()
                .all(|[left, right]| left.is_some() == right.is_some())
        },
    ),
    (
        GRAPH,
        "1 <= n <= 30 | edges[i].length == 2 | 0 <= edges[i][j] < n | The given input represents a valid tree.",
        |v| v[1].items().len() as i128 == int(&v[0]) - 1 && is_connected(int(&v[0]), &rows(&v[1])),
    ),
    (
        GRAPH,
        "2 <= n <= 20 | edges.length <= 40 | edges[i] = [u, v, w] | 0 <= u, v < n | w == -1 or 1 <= w <= 10^7 | The graph is simple and connected.",
        |v| {
            let edges = rows(&v[1]);
            is_connected(int(&v[0]), &edges)
                && is_unique(&both_ways(&edges))
                && edges.iter().all(|edge| edge[2] == -1 || edge[2] > 0)
        },
    ),
    (
        GRAPH,
        "1 <= n <= 20 | edges.length <= 40 | edges[i] = [a_i, b_i, w_i] | 1 <= a_i, b_i <= n | 0 <= w_i <= 1 | All the pairs (a_i, b_i) are distinct. | The graph has no cycles.",
        |v| {
            let pairs: Vec<Vec<i128>> = rows(&v[1]).iter().map(|edge| edge[..2].to_vec()).collect();
            is_unique(&pairs)
                && (1..=int(&v[0])).all(|vertex| !reached(&pairs, vertex).contains(&vertex))
        },
    ),
    (GRAPH, "2 <= n <= 20 | edges.length <= 40 | edges[i] = [u, v] | 0 <= u < v < n", |v| {
        rows(&v[1]).iter().all(|edge| 0 <= edge[0] && edge[0] < edge[1] && edge[1] < int(&v[0]))
    }),
    (
        "parent: Vec<i32>",
        "n == parent.length | 1 <= n <= 30 | parent[0] == -1 | 0 <= parent[i] < n for all 0 < i < n | parent represents a valid tree.",
        |v| all_lead_to(0, &ints(&v[0])),
    ),
    (
        "head: i32, manager: Vec<i32>",
        "1 <= manager.length <= 30 | 0 <= head < manager.length | manager[head] == -1 | manager is a tree",
        |v| all_lead_to(int(&v[0]), &ints(&v[1])),
    ),
    (
        "graph: Vec<Vec<i32>>",
        "n == graph.length | 1 <= n <= 12 | graph[i].length < n | 0 <= graph[i][j] < n | graph[i] does not contain i. | All the values of graph[i] are unique. | If graph[a] contains b, then graph[b] contains a. | The input graph is always connected.",
        |v| {
            let arcs = arcs(&v[0]);
            let is_mutual =
                arcs.iter().all(|arc| arc[0] != arc[1] && arcs.contains(&vec![arc[1], arc[0]]));
            is_mutual && is_unique(&arcs) && is_connected(v[0].items().len() as i128, &arcs)
        },
    ),
    (
        "graph: Vec<Vec<i32>>",
        "n == graph.length | 1 <= n <= 12 | graph[i].length < n | 0 <= graph[i][j] < n | The input graph is guaranteed to be a DAG.",
        |v| (0..12).all(|vertex| !reached(&arcs(&v[0]), vertex).contains(&vertex)),
    ),
    (
        "g: Vec<Vec<i32>>",
        "n == g.length == g[i].length | 1 <= n <= 9 | g[i][j] is 0 or 1 | g[i][j] == g[j][i] | g[i][i] == 1",
        |v| {
            let g = rows(&v[0]);
            (0..g.len()).all(|i| g[i][i] == 1 && (0..i).all(|j| g[i][j] == g[j][i]))
        },
    ),
    (
        "words: Vec<String>",
        "1 <= words.length, words[i].length <= 40 | words[i] consists of digits | 1 <= sum(words[i].length) <= 50",
        |v| calls(&v[0]).concat().len() <= 50,
    ),
    ("a: Vec<i32>, k: i32", "1 <= a.length <= 30 | a[i] is 0 or 1 | 1 <= k <= sum(a)", |v| {
        (1..=ints(&v[0]).iter().sum()).contains(&int(&v[1]))
    }),
    (
        "a: Vec<i32>, b: Vec<i32>",
        "1 <= a.length, b.length <= 30 | 0 <= a[i], b[i] <= 99 | sum(a) == sum(b) | sum(a) is odd",
        |v| {
            let sum: i128 = ints(&v[0]).iter().sum();
            sum % 2 == 1 && sum == ints(&v[1]).iter().sum()
        },
    ),
    (
        "a: Vec<i32>, k: i32",
        "1 <= a.length <= 60 | 0 <= a[i] <= 999 | k is in the range [1, the number of unique elements in the array]. | There are at most 5 unique values in a.",
        |v| int(&v[1]) as usize <= distinct(&ints(&v[0])) && distinct(&ints(&v[0])) <= 5,
    ),
    ("a: Vec<i32>, k: i32", "1 <= a.length <= 30 | 1 <= a[i] <= 99 | max(a[i]) <= k <= 50", |v| {
        ints(&v[0]).iter().all(|&item| item <= int(&v[1])) && int(&v[1]) <= 50
    }),
    (
        "grid: Vec<String>",
        "m == grid.length | n == grid[i].length | 2 <= m, n <= 9 | grid[i][j] is '.', 'S' or 'T' | There is only one character 'S' and 'T' in the grid.",
        |v| ["S", "T"].iter().all(|mark| calls(&v[0]).concat().matches(mark).count() == 1),
    ),
    (
        "s: String",
        "2 <= s.length <= 40 | s consists of digits, spaces and '-' | There are at least two digits in s. | s starts with a digit",
        |v| {
            text(&v[0]).matches(char::is_numeric).count() >= 2
                && text(&v[0]).starts_with(char::is_numeric)
        },
    ),
    (
        "g: Vec<Vec<i32>>, r: i32",
        "m == g.length | n == g[i].length | 1 <= m, n <= 9 | 0 <= g[i][j] <= 9 | 0 <= r < m | g[0][0] == g[m - 1][n - 1] == 0 | g[r][0] != 7",
        |v| {
            let cells = rows(&v[0]).concat();
            cells[0] == 0 && cells[cells.len() - 1] == 0 && rows(&v[0])[int(&v[1]) as usize][0] != 7
        },
    ),
    (
        "a: Vec<i32>",
        "1 <= a.length <= 60 | -99 <= a[i] <= 99 | Each element in the array appears twice except for one element which appears only once.",
        |v| {
            let a = ints(&v[0]);
            a.iter().all(|&item| occurrences(&a, item) <= 2) && 2 * distinct(&a) == a.len() + 1
        },
    ),
    (
        "a: Vec<i32>",
        "n == a.length | 1 <= n <= 60 | 1 <= a[i] <= n | Each element in a appears once or twice.",
        |v| ints(&v[0]).iter().all(|&item| occurrences(&ints(&v[0]), item) <= 2),
    ),
    (
        "a: Vec<i32>",
        "1 <= a.length <= 60 | 0 <= a[i] <= 999 | A majority element exists in the array.",
        |v| {
            ints(&v[0]).iter().any(|&item| 2 * occurrences(&ints(&v[0]), item) > v[0].items().len())
        },
    ),
    (
        "b: Vec<i32>, n: i32",
        "2 <= n <= 20 | b.length <= 30 | b[i] is either -1 or in the range [1, n^2].",
        |v| ints(&v[0]).iter().all(|&item| item == -1 || (1..=int(&v[1]).pow(2)).contains(&item)),
    ),
    (
        "q: Vec<Vec<i32>>",
        "1 <= q.length <= 20 | q[i].length == 3 | q[i][0] == 1 or q[i][0] == 2 | If q[i][0] == 1, then 0 <= q[i][1] <= q[i][2] <= 9 | For all i that q[i][0] == 2: 10 <= q[i][1] <= 99 and q[i][2] == 0",
        |v| {
            rows(&v[0]).iter().all(|row| {
                matches!(row[..], [1, l @ 0..=9, r @ 0..=9] if l <= r)
                    || matches!(row[..], [2, 10..=99, 0])
            })
        },
    ),
    (
        "a: Vec<i32>, b: Vec<i32>",
        "1 <= a.length == b.length <= 30 | 0 <= a[i], b[i] <= 99 | a[i] = 0 if and only if b[i] = 0",
        |v| ints(&v[0]).iter().zip(ints(&v[1])).all(|(&a, b)| (a == 0) == (b == 0)),
    ),
    (
        "p: Vec<i32>, k: i32",
        "p.length <= 20 | 2 <= p[i] <= 999 | p[i] is guaranteed to be a prime number. | k <= 10^6 | k is a power of 2",
        |v| ints(&v[0]).iter().all(|&p| (2..p).all(|d| p % d != 0)) && int(&v[1]).count_ones() == 1,
    ),
    (
        "a: Vec<i32>",
        "1 <= a.length <= 60 | -99 <= a[i] <= 99 | All values of a are unique. | a is an ascending array that is possibly rotated.",
        |v| {
            let a = ints(&v[0]);
            (0..a.len()).any(|at| [&a[at..], &a[..at]].concat().is_sorted_by(|a, b| a < b))
        },
    ),
    (
        "a: Vec<i32>",
        "a.length <= 60 | 0 <= a[i] <= 99 | a is guaranteed to be a mountain array.",
        |v| {
            let a = ints(&v[0]);
            (1..a.len() - 1)
                .any(|at| a[..=at].is_sorted_by(|a, b| a < b) && a[at..].is_sorted_by(|a, b| a > b))
        },
    ),
    ("s: String", "s.length <= 40 | s consists of digits | s is a palindrome.", |v| {
        text(&v[0]).chars().rev().eq(text(&v[0]).chars())
    }),
    (
        "s: String, t: String",
        "1 <= s.length, t.length <= 40 | s is a valid parentheses string. | t consists of lowercase letters and parentheses | All parentheses in t are balanced",
        |v| {
            text(&v[0]).chars().all(|c| "()".contains(c))
                && is_balanced(text(&v[0]))
                && is_balanced(text(&v[1]))
        },
    ),
    (
        "s: String, k: i32",
        "1 <= s.length <= 60 | s consists of 'a', 'b' and spaces | The words in s are separated by a single space. | k is in the range [1, the number of words in s]. | s contains at most 4 words",
        |v| {
            let words: Vec<&str> = text(&v[0]).split(' ').collect();
            !words.contains(&"") && (int(&v[1]) as usize..=4).contains(&words.len())
        },
    ),
    (
        "low: String, high: String",
        "low and high represent integers in the range [7, 2 * 10^12]. | low <= high",
        |v| {
            let [low, high] = [0, 1].map(|at| text(&v[at]).parse::<i64>().unwrap());
            7 <= low && low <= high && high <= 2_000_000_000_000 && low.to_string() == text(&v[0])
        },
    ),
    ("times: Vec<String>", "times.length <= 9 | times[i] is in the format \"HH:MM\".", |v| {
        calls(&v[0]).iter().all(|time| {
            matches!(time.as_bytes(), [_, _, b':', b'0'..=b'5', b'0'..=b'9'])
                && time[..2].parse::<u8>().unwrap() < 24
        })
    }),
    (
        TREE,
        "The number of nodes is in the range [1, 70] | 0 <= Node.val <= 999 | root is a perfect binary tree | root is a binary search tree",
        |v| {
            let slots = v[0].items();
            ints(&v[0]).len() == (1 << depth(slots, Some(0))) - 1
                && tree::in_order(slots).iter().map(|&at| int(&slots[at])).is_sorted()
        },
    ),
    (
        TREE,
        "The number of nodes is in the range [1, 70] | Node.val == 0 | The tree is guaranteed to be complete.",
        |v| ints(&v[0]).len() == v[0].items().len(),
    ),
    (
        TREE,
        "The number of nodes is in the range [1, 70] | Node.val == 0 | root is a full binary tree",
        |v| {
            tree::children(v[0].items())
                .iter()
                .all(|children| children.iter().flatten().count() != 1)
        },
    ),
    (
        TREE,
        "The number of nodes is in the range [1, 70] | Node.val == 0 | The depth of the tree will not exceed 5.",
        |v| depth(v[0].items(), Some(0)) <= 5,
    ),
    (
        "list: Vec<Vec<i32>>",
        "list.length <= 30 | list[i] = [start_i, end_i] | 0 <= start_i <= end_i <= 999 | end_i < start_(i+1)",
        |v| {
            rows(&v[0]).concat().is_sorted()
                && rows(&v[0]).windows(2).all(|pair| pair[0][1] < pair[1][0])
        },
    ),
    (
        "g: Vec<Vec<i32>>",
        "m == g.length | n == g[i].length | 1 <= m, n <= 9 | 0 <= g[i][j] <= 99 | All the rows and columns of g are sorted in non-decreasing order.",
        |v| {
            let g = rows(&v[0]);
            g.iter().all(|row| row.is_sorted())
                && (0..g[0].len()).all(|j| g.iter().map(|row| row[j]).is_sorted())
        },
    ),
    (
        "a: Vec<i32>, b: Vec<i32>, x: i32, y: i32",
        "1 <= a.length <= b.length <= 30 | 0 <= b[i], y <= 999 | All the integers of a and b are unique | All the integers of a also appear in b. | x is in b | y is not in b",
        |v| {
            let b = ints(&v[1]);
            ints(&v[0]).iter().all(|item| b.contains(item))
                && is_unique(&ints(&v[0]))
                && b.contains(&int(&v[2]))
                && !b.contains(&int(&v[3]))
        },
    ),
    (
        "s: String, t: String, p: String",
        "1 <= s.length <= 30 | s consists of lowercase English letters | t is an anagram of s | p is a subsequence of s",
        |v| {
            let mut rest = text(&v[0]).chars();
            let has_same_letters = ('a'..='z')
                .all(|c| text(&v[0]).matches(c).count() == text(&v[1]).matches(c).count());
            has_same_letters && text(&v[2]).chars().all(|c| rest.any(|other| other == c))
        },
    ),
    (
        "impl Stack { fn new() -> Self; fn push(&mut self, x: i32); fn pop(&mut self); fn top(&mut self) -> i32; }",
        "1 <= x <= 9 | At most 60 calls will be made to push, pop and top. | All the calls to pop and top are valid.",
        |v| {
            let change = |size: i32, call: &str| match call {
                "push" => Some(size + 1),
                _ => (size > 0).then_some(size - i32::from(call == "pop")),
            };
            calls(&v[0]).into_iter().try_fold(0, change).is_some() && v[0].items().len() <= 60
        },
    ),
    (
        "impl Sums { fn new(nums: Vec<i32>) -> Self; fn build(&mut self); fn sum(&mut self, l: i32, r: i32) -> i32; }",
        "1 <= nums.length <= 20 | 0 <= nums[i] <= 9 | 0 <= l <= r < nums.length | build will be called only once before sum. | At most 30 calls will be made to sum.",
        |v| {
            let is_range =
                |(&l, r): (&i128, i128)| 0 <= l && l <= r && r < v[0].items().len() as i128;
            let is_in_turn = |(at, call): (usize, &&str)| (at == 0) == (*call == "build");
            calls(&v[1]).iter().enumerate().all(is_in_turn)
                && ints(&v[2]).iter().zip(ints(&v[3])).all(is_range)
        },
    ),
    (
        "impl Log { fn new() -> Self; fn hit(&mut self, time: i32, id: i32); fn count(&mut self, time: i32) -> i32; }",
        "1 <= time, id <= 999 | At most 40 calls will be made. | time is strictly increasing across calls | All the values id of hit are unique.",
        |v| {
            let time =
                |at: usize| int(&v[if calls(&v[0])[at] == "hit" { 1 } else { 3 }].items()[at]);
            (0..v[0].items().len()).map(time).is_sorted_by(|a, b| a < b) && is_unique(&ints(&v[2]))
        },
    ),
    (
        "impl Bag { fn new() -> Self; fn insert(&mut self, word: String); fn erase(&mut self, word: String); }",
        "1 <= word.length <= 5 | word consists of lowercase English letters | At most 40 calls will be made. | For each call to erase, word will exist in the bag.",
        |v| {
            let copies = |list: &Value, end: usize, word: &Value| {
                list.items()[..=end].iter().filter(|own| *own == word).count()
            };
            let is_there = |(at, word): (usize, &Value)| {
                *word == Value::Null || copies(&v[2], at, word) <= copies(&v[1], at, word)
            };
            v[2].items().iter().enumerate().all(is_there)
        },
    ),
];

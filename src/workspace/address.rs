//! What a problem's address says of it. A site may show one problem under several addresses.

/// The parts of a query that choose how a page looks, and not which problem it shows.
const DISPLAY_ONLY: [&str; 6] = ["lang=", "locale=", "mobile=", "envType=", "envId=", "utm_"];

pub struct Address {
    /// Like `codeforces`, whichever of its hosts it is on.
    site: String,
    contest: Option<String>,
    /// What the site calls the problem, like `1850a`, `abc300_a` or `1068`.
    pub number: Option<String>,
    /// It is the same for all the addresses of one problem.
    identity: String,
    /// Whether it is known to be one problem's. Any other may be that of a page with a whole contest.
    pub is_of_one_problem: bool,
}

impl Address {
    pub fn new(url: &str) -> Self {
        let url = url.split_once("://").map_or(url, |(_, rest)| rest);
        let (place, query) = url.split_once('?').unwrap_or((url, ""));
        let (host, path) = place.split_once('/').unwrap_or((place, ""));
        let host = host.to_lowercase();
        let site = host.rsplit('.').nth(1).unwrap_or(&host);
        let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();

        let (contest, number) = known_form(site, &parts);
        let identity = match &number {
            Some(number) => format!("{site} {number}"),
            None => {
                let identifies =
                    |part: &&str| !DISPLAY_ONLY.iter().any(|key| part.starts_with(key));
                let query: Vec<&str> = query.split_terminator('&').filter(identifies).collect();
                format!("{} {} {query:?}", host.trim_start_matches("www."), parts.join("/"))
            }
        };

        let last_digits = parts.last().filter(|part| part.parse::<u64>().is_ok());
        Self {
            site: site.to_owned(),
            is_of_one_problem: number.is_some(),
            contest: contest.map(str::to_owned),
            number: number.or(last_digits.map(|digits| digits.to_string())),
            identity,
        }
    }

    pub fn is_same_page(&self, other: &Self) -> bool {
        self.identity == other.identity
    }

    /// Like `abc300`, or `codeforces-1850` where a number alone would say too little.
    pub fn contest_name(&self) -> Option<String> {
        let contest = self.contest.as_ref()?;
        let is_number = contest.parse::<u64>().is_ok();
        Some(if is_number { format!("{}-{contest}", self.site) } else { contest.clone() })
    }
}

/// The contest, and the name of the problem on the whole site.
fn known_form<'a>(site: &str, parts: &[&'a str]) -> (Option<&'a str>, Option<String>) {
    let (contest, number) = match (site, parts) {
        ("codeforces", [.., "contest" | "gym", contest, "problem", letter])
        | ("codeforces", ["problemset", "problem" | "gymProblem", contest, letter]) => {
            (Some(*contest), format!("{contest}{letter}"))
        }
        ("atcoder", ["contests", contest, "tasks", task]) => (Some(*contest), task.to_string()),
        ("codechef", [contest, "problems", code]) => (Some(*contest), code.to_string()),
        ("codechef" | "leetcode", ["problems", name, ..])
        | ("leetcode", ["contest", _, "problems", name, ..])
        | ("cses", ["problemset", _, name]) => (None, name.to_string()),
        _ => return (None, None),
    };
    (contest, Some(number.split('#').next().unwrap_or_default().to_lowercase()))
}

#[test]
fn a_problem_is_known_under_each_of_its_addresses() {
    let is_same = |a, b| Address::new(a).is_same_page(&Address::new(b));
    let in_contest = "https://codeforces.com/contest/7/problem/A";

    assert!(is_same(in_contest, "http://m1.codeforces.com/problemset/problem/7/a?locale=ru"));
    assert!(!is_same(in_contest, "https://codeforces.com/contest/8/problem/A"));
    assert!(is_same("https://www.a.org/p/1/?lang=en", "http://a.org/p/1"));
    assert!(!is_same("https://a.org/p?id=1", "https://a.org/p?id=2"));
    assert!(!is_same("https://a.org/#/1", "https://a.org/#/2"));
}

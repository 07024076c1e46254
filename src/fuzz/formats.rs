//! Formats, with their constraints and inputs, in plain text and in TeX.

use super::{fuzz_text, locate};
use crate::base::{Blob, Located};
use crate::constraints::{Constraints, with_types};
use crate::generate::{InputSpace, TestResult};
use crate::model::format::Format;
use crate::model::format::tests::format_text;
use crate::model::{InputCodec, Value};

/// The text is a format, its constraints and an input, with `~` between them.
fn check_format(text: &str) {
    let [written, lines, sample] = text.splitn(3, '~').collect::<Vec<_>>()[..] else { return };
    if written.split(';').skip(1).any(|block| !block.contains('=')) {
        return;
    }
    let Ok(format) = Format::parse(&format_text(written)) else { return };

    let lines: Vec<Located> = lines.lines().map(locate).collect();
    let sample = Blob::from(sample.as_bytes().to_vec());
    let format = with_types(&format, &lines, std::slice::from_ref(&sample));
    if let Ok(input) = format.decode(&sample) {
        Constraints::read(&format.schema(), &lines).broken_by(&input);
    }

    let Ok(space) = InputSpace::new(&format.schema(), &lines) else { return };
    let Some(input) = space.random(0, 70) else { return };
    let mut tests = 0;
    let mut check = |input: &[Value]| {
        assert!(space.constraints.broken_by(input).is_none(), "{input:?}");
        assert_eq!(format.decode(&format.encode(input)).unwrap(), input);
        tests += 1;
        if tests < 10 { TestResult::Fails } else { TestResult::Stop }
    };
    check(&input);
    space.shrink(input, &mut check);
}

#[test]
fn formats() {
    let seeds = [
        "T / case_1 / : / case_T; case = N K / A_1 ... A_N / S~1 <= T <= 9\n1 <= K <= N <= 9\n\
         |A_i| <= 10^9\n|S| = N\nS consists of `a` and `b`.\nS contains at least one `a`.\n\
         The sum of N over all test cases is at most 20.~1\n2 1\n5 6\nab",
        "N M / u_1 v_1 / \\vdots / u_M v_M~2 \\le N \\le 9\n0 ≤ M ≤ N(N-1)/2\n1 <= u_i < v_i <= N\n\
         The graph is simple and connected.~2 1\n1 2",
        "N Q / p_2 ... p_N / q_1 / : / q_Q; q = 1 x | 2 l r~1 <= N, Q <= 9\n1 <= p_i < i\n\
         x <= 99\nx is prime.\n1 <= l <= r <= N~2 1\n1\n2 1 2",
        "N / K_1 A_{1,1} ... A_{1,K_1} / : / K_N A_{N,1} ... A_{N,K_N}~1 <= N <= 5\n0 <= K_i\n\
         The sum of K_i is 6.\n0 <= A_{i,j} <= 2^{5}~1\n2 8 9",
        "H W / c_{1,1}...c_{1,W} / : / c_{H,1}...c_{H,W} / x_0 y_0 ... x_{H-1} y_{H-1}~1 <= H, W <= 4\n\
         c_{i,j} is `.` or `#`.\n0 <= x_i, y_i < W\nAll pairs (x_i, y_i) are distinct.~1 2\n.#\n0 1",
    ];
    fuzz_text(&seeds, check_format);
}

#[test]
fn formats_in_tex() {
    let seeds = [
        "N \\ M / A_{1} \\ \\ldots \\ A_{N} / \\mathrm{query}_1 / \\hspace{1em}\\vdots / \\mathrm{query}_M; \
         query = 1 x | 2~$1 \\leq N, M \\leq 2 \\times 10^{1}$\n\\left| A_i \\right| \\le 1\\,000\n\
         1 \\le x \\le \\left\\lfloor \\frac{N+1}{2} \\right\\rfloor~2 1\n5 6\n1 1",
        "N / S / x_{1} \\cdots x_{2N}~1 ≦ N ≦ 2^{3}\nS is a string of length N consisting of \\texttt{0} and \\texttt{1}.\n\
         \\sum_{i=1}^{2N} x_i \\leq 50\n0 \\le x_i \\lt \\min(N, 9) \\ (1 \\le i \\le 2N)~1\n0\n0 0",
    ];
    fuzz_text(&seeds, check_format);
}

//! What a format's text means. `generate` tests that made inputs read back.

use super::{Format, FormatText};
use crate::model::{InputCodec, Value};

/// Blocks follow the input after `;`, like `query = 1 x | 2 l r`, and ` / ` ends a line.
pub fn format_text(written: &str) -> FormatText {
    let written = written.replace(" / ", "\n");
    let mut parts = written.split(';');
    let input = parts.next().unwrap().to_owned();
    let block = |part: &str| {
        let (name, texts) = part.split_once('=').unwrap();
        (name.trim().to_owned(), texts.split('|').map(str::to_owned).collect())
    };
    FormatText { input, blocks: parts.map(block).collect() }
}

fn decode(format: &Format, text: &str) -> Result<Vec<Value>, String> {
    format.decode(&text.replace(" / ", "\n").into_bytes().into()).map_err(|error| error.message)
}

#[test]
fn text_is_read_by_its_format_and_written_back() {
    for (written, text, values) in [
        ("N M / A_1 A_2 ... A_N / u_1 v_1 / : / u_M v_M", "2 1 / 5 6 / 1 2", "[2,1,[5,6],[1],[2]]"),
        (r"N / a_0 \ a_1 \ldots a_{N - 1}", "2 / 5 6", "[2,[5,6]]"),
        ("N / p_2 p_3 … p_{N-1} p_N", "3 / 1 1", "[3,[1,1]]"),
        ("N / p_2 ... p_N", "1 / ", "[1,[]]"),
        ("n / a_n a_{n-1} ... a_0", "1 / 7 8", "[1,[7,8]]"),
        ("N / x_1 y_1 x_2 y_2 ... x_N y_N", "2 / 1 2 3 4", "[2,[1,3],[2,4]]"),
        ("N M / a_1 ... a_{2N} b_1 .. b_{NM}", "1 1 / 1 2 3", "[1,1,[1,2],[3]]"),
        ("N / a_0 ... a_{2^N-1}", "2 / 1 2 3 4", "[2,[1,2,3,4]]"),
        ("N / a_1 ... a_{N(N-1)/2}", "3 / 1 2 3", "[3,[1,2,3]]"),
        ("H W / A_{11} ... A_{1W} / ⋮ / A_{H1} ... A_{HW}", "1 2 / 3 4", "[1,2,[[3,4]]]"),
        (
            "H W / c_{1,1}c_{1,2} ... c_{1,W} / : : / c_{H,1}...c_{H,W}",
            "1 2 / .#",
            r##"[1,2,[[".","#"]]]"##,
        ),
        ("N / k c_1c_2..c_N m", "2 / 3 ab 4", r#"[2,3,["a","b"],4]"#),
        (
            "N / K_1 A_{1,1} ... A_{1,K_1} / . / . / K_N A_{N,1} ... A_{N,K_N}",
            "2 / 0 / 2 8 9",
            "[2,[0,2],[[],[8,9]]]",
        ),
        (
            "N / d_1 / A_{1,1} ... A_{1,d_1} / : / d_N / A_{N,1} ... A_{N,d_N}",
            "1 / 1 / 8",
            "[1,[1],[[8]]]",
        ),
        (
            "N / D_{1,2} ... D_{1,N} / D_{2,3} ... D_{2,N} / : / D_{N-1,N}",
            "3 / 1 2 / 3",
            "[3,[[1,2],[3]]]",
        ),
        (
            "N / A_{1,1} / A_{2,1} A_{2,2} / : / A_{N,1} ... A_{N,N}",
            "2 / 1 / 2 3",
            "[2,[[1],[2,3]]]",
        ),
        ("A_{1,1} A_{1,2} / A_{2,1} A_{2,2}", "1 2 / 3 4", "[[[1,2],[3,4]]]"),
        ("x_1 y_1 x_2 M_a / b_1 ... b_{M_a} 0", "1 2 3 1 / 4 0", "[1,2,3,1,[4]]"),
        (
            "Q / query_1 / : / query_Q; query = 1 x | 2 x y",
            "2 / 2 5 6 / 1 7",
            "[2,[2,1],[5,7],[6,null]]",
        ),
        (
            "Q / op_1 / : / op_Q; op = pop | add k a_1 ... a_k",
            "2 / pop / add 1 9",
            r#"[2,["pop","add"],[null,1],[null,[9]]]"#,
        ),
        (
            r"T / \mathrm{case}_1 / \vdots / \mathrm{case}_T; case = N / A_1 ... A_N",
            "2 / 1 / 5 / 2 / 6 7",
            "[[2,1,[5]],[2,2,[6,7]]]",
        ),
    ] {
        let format = Format::parse(&format_text(written))
            .unwrap_or_else(|error| panic!("{written}: {error:?}"));
        let read = decode(&format, text).unwrap_or_else(|error| panic!("{written}: {error}"));
        assert_eq!(Value::List(read.clone()).to_string(), values, "{written}");

        let written_back = format.encode(&read);
        assert_eq!(
            written_back.in_memory().unwrap(),
            (text.replace(" / ", "\n") + "\n").as_bytes()
        );
    }
}

#[test]
fn text_that_does_not_fit_is_told_where() {
    let format = Format::parse(&format_text("N / A_1 ... A_N / c_1c_2...c_N")).unwrap();
    assert!(decode(&format, " 2 \r /  / 1\t 2 / ab /  / ").is_ok());

    for (text, message) in [
        ("2 / 1", "on line 2, the integer `A_2` is missing"),
        ("2 / 1 x", "on line 2, expected the integer `A_2`, found `x`"),
        ("2 1 2", "on line 1, expected the end of the line, found `1`"),
        ("2 / 1 2", "it ends before the character `c_1`"),
        ("2 / 1 2 / abc", "on line 3, expected the end of the word, found `c`"),
        ("2 / 1 2 / ab / 0", "on line 4, expected the end of the input, found `0`"),
        ("-1", "on line 1, a list would have -1 items"),
        ("99999999999999999999999 / 1", "on line 2, the integer `A_2` is missing"),
    ] {
        assert_eq!(decode(&format, text).unwrap_err(), message);
    }
}

#[test]
fn a_bad_format_is_refused_at_its_fault() {
    for (written, fault, message) in [
        ("N / A_1 A_2 ...", "...", "repeat nothing"),
        ("N / a_1 b_1 / : / a_N c_N", ":", "repeat nothing"),
        ("N / A_1 ... A_M", "A_1 ... A_M", "no number `M`"),
        ("A_1 ... A_N / N", "A_1 ... A_N", "no number `N`"),
        ("N / K_1 ... K_N / A_1 ... A_K", "A_1 ... A_K", "no number `K`"),
        ("N M N", "N", "twice"),
        ("N / A_{1 ... A_N", "A_{1 ... A_N", "subscript"),
        (r"N \foo", r"\foo", "TeX"),
        ("N, M", ",", "touches"),
        ("N / a; a = M / a", "", "named twice"),
        ("N; case = M", "", "no line"),
        ("query; query = 1 x | 2 y", "query", "must repeat"),
        ("Q / q_1 / : / q_Q; q = 1 x | 1 y", "", "start alike"),
        (" ", "", "empty"),
    ] {
        let text = format_text(written);
        let error = Format::parse(&text).unwrap_err();
        assert!(error.message.contains(message), "{written}: {error:?}");
        if error.spot.text == 0 {
            assert_eq!(&text.input[error.spot.span], fault);
        }
    }
}

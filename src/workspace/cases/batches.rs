//! Reads a TOML file of cases a batch at a time, because the parser's tree is some twenty times as
//! large as its text. A batch ends before a `[[case]]` line, or after a comma of `case = [..]`, and is
//! a TOML document by itself.

use std::ops::Range;

use super::inline_array::InlineArray;
use crate::base::Result;
use crate::model::Kind;
use crate::workspace::Case;
use crate::workspace::case_tables::CaseReader;
use crate::workspace::document::{self, Node};

/// In bytes. A batch of this size is too small to be searched for large arrays.
pub const SIZE: usize = 12 << 10;

pub struct CaseFile<'a> {
    /// Its name in messages.
    pub name: &'a str,
    pub text: &'a str,
    /// The first part of its cases' names.
    pub stem: &'a str,
    pub batch_size: usize,
}

impl CaseFile<'_> {
    /// The cases, with what `read_rest` makes of the file's other keys. That also gives their kind.
    /// As from one reading of the whole, bad TOML is the first error, and a bad case the last.
    pub fn read<T>(
        &self,
        mut read_rest: impl FnMut(Node) -> Result<(Kind, T)>,
    ) -> Result<(T, Vec<Case>)> {
        if let Some(array) = InlineArray::find(self.text, self.batch_size) {
            return self.read_inline(&array, read_rest);
        }

        // The other keys are nearly always at the top, so the cases are read by what is there.
        let (first, (mut rest, mut cases)) = self.read_batch(0, |root| {
            let rest = read_rest(root);
            let mut cases = Ok(CaseReader::new(self.stem));
            if let Ok((kind, _)) = &rest {
                add_cases(&mut cases, root, kind);
            }
            (rest, cases)
        })?;
        let assumed_kind = rest.as_ref().ok().map(|(kind, _)| kind.clone());

        let mut with_other_keys = vec![first.clone()];
        let mut start = first.end;
        while start < self.text.len() {
            let (batch, has_other_keys) = self.read_batch(start, |root| {
                if let Some(kind) = &assumed_kind {
                    add_cases(&mut cases, root, kind);
                }
                root.entries().is_ok_and(|entries| entries.len() > 1)
            })?;
            start = batch.end;
            with_other_keys.extend(has_other_keys.then_some(batch));
        }

        if with_other_keys.len() > 1 {
            rest = document::read_parts(self.name, self.text, &with_other_keys, read_rest)
                .map_err(|error| error.explain(self.name, self.text))?;
        }
        let (kind, rest) = rest?;
        if assumed_kind.as_ref() == Some(&kind) {
            return Ok((rest, cases?.cases));
        }

        drop(cases);
        Ok((rest, self.read_cases(&kind)?))
    }

    fn read_inline<T>(
        &self,
        array: &InlineArray,
        read_rest: impl FnMut(Node) -> Result<(Kind, T)>,
    ) -> Result<(T, Vec<Case>)> {
        let around = array.without_items(self.text.len());
        let rest = document::read_parts(self.name, self.text, &around, read_rest);

        let mut cases = Ok(CaseReader::new(self.stem));
        for parts in array.batches() {
            let read = document::read_parts(self.name, self.text, &parts, |root| {
                if let Ok(Ok((kind, _))) = &rest {
                    add_cases(&mut cases, root, kind);
                }
            });
            read.map_err(|error| error.explain(self.name, self.text))?;
        }

        let (_, rest) = rest.map_err(|error| error.explain(self.name, self.text))??;
        Ok((rest, cases?.cases))
    }

    fn read_cases(&self, kind: &Kind) -> Result<Vec<Case>> {
        let mut reader = CaseReader::new(self.stem);
        let mut start = 0;
        while start < self.text.len() {
            let (batch, read) =
                self.read_batch(start, |root| reader.read(root.get("case"), kind))?;
            read?;
            start = batch.end;
        }
        Ok(reader.cases)
    }

    /// Gives the batch at `start` to `read`. The error is for bad TOML alone.
    fn read_batch<T>(
        &self,
        start: usize,
        mut read: impl FnMut(Node) -> T,
    ) -> Result<(Range<usize>, T)> {
        // The first batch takes in the first case, which may clash with a key above it.
        let mut end = if start == 0 { self.next_case(0) } else { start };
        let mut least_growth = self.batch_size;
        let mut last_error = None;

        loop {
            end = self.next_case(end + least_growth);
            let batch = start..end;
            let parts = std::slice::from_ref(&batch);
            let error = match document::read_parts(self.name, self.text, parts, &mut read) {
                Ok(result) => return Ok((batch, result)),
                Err(error) => error,
            };

            // The line may have been inside a string. An error that comes of cutting there moves
            // with the cut.
            if end == self.text.len() || last_error.as_ref() == Some(&error) {
                return Err(error.explain(self.name, self.text));
            }
            last_error = Some(error);
            least_growth = batch.len();
        }
    }

    /// The offset of the first line from `from` on that looks like `[[case]]`, or else of the end.
    fn next_case(&self, from: usize) -> usize {
        let mut offset = self.text.ceil_char_boundary(from);
        for line in self.text[offset..].split_inclusive('\n') {
            let is_whole_line = offset == 0 || self.text.as_bytes()[offset - 1] == b'\n';
            if is_whole_line && starts_case(line) {
                break;
            }
            offset += line.len();
        }
        offset
    }
}

fn starts_case(line: &str) -> bool {
    let after = ["[[", "case", "]]"]
        .into_iter()
        .try_fold(line, |rest, token| rest.trim_start_matches([' ', '\t']).strip_prefix(token));
    after.is_some()
}

/// Reads no more after an error, which is kept until it is known to be the one to report.
fn add_cases(cases: &mut Result<CaseReader>, root: Node, kind: &Kind) {
    if let Ok(reader) = cases
        && let Err(error) = reader.read(root.get("case"), kind)
    {
        *cases = Err(error);
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::base::testing::seeded;
    use crate::workspace::Manifest;
    use crate::workspace::case_tables::read_tables;

    const TOP: &str = "signature = 'fn f(a: &mut Vec<i32>) -> i32'\n";
    /// Without it the signature is an error, so it counts wherever it stands.
    const CHECK: &str = "[check]\nprefix = 'a'\n";

    const GOOD: [&str; 8] = [
        "[[case]]\ninput = { a = [1] }\nexpected = [1]\n",
        "  [[ case ]] # é\ninput = 'a = [2]'\n",
        "[[\"case\"]]\ninput.a = [\n  3,\n]\n",
        "[[case]]\nexpected = [4]\n[case.input]\na = [4]\n",
        "[[case]]\ninput = { a = [] }\nnote = '''\n[[case]]\n[[case]]\n[limits]\n[[case]]\n'''\n",
        "[[case]]\ninput = { a = \"\"\"\n[5]\"\"\" }\nnote = \"\"\"\\\n[[case]]\n[[case]]\n[[case]]\"\"\"\n",
        "# [[case]]\n",
        "\n",
    ];
    const SLIPS: [&str; 16] = [
        "",
        "",
        "[limits]\ntime = '1s'\n",
        "[limits]\ntime = 'soon'\n",
        "[check]\n",
        "[checks]\n",
        "[case]\n",
        "case = [{ input = 'a = []' }]\n",
        "[[case]]\n",
        "[[case]]\nname = '2'\ninput = 'a = []'\n",
        "[[case]]\ninput = { a = ['x'] }\n",
        "[[case]]\ninput = { a = [1,\n",
        "[[case]]\ninput = '''\n",
        "[[case]]\ninput = { a = [1], b = '''\n[[case]]\n[[case]]\n[[case]]\n''' }\n",
        "[[case]]\ninput = 1\ninput = 2\n",
        "[[case]]\noutput = 1\n",
    ];

    const ITEMS: [&str; 4] = [
        "{ input = { a = [1, 2] }, expected = [1] },",
        "\n  { input = 'a = [2]', note = \"}, ]\" }, # é ],\n",
        "{ input.a = [\n3,\n], note = '''\n],\n''' }\n,",
        "\n",
    ];
    const ITEM_SLIPS: [&str; 8] = [
        "",
        "",
        ",",
        "7,",
        "{ name = '2', input = 'a = []' },",
        "{ input = { a = ['x'] } },",
        "{ input = 1, input = 2 },",
        "{ input = { a = [1 },",
    ];

    fn summary(read: Result<(Manifest, Vec<Case>)>) -> Result<String> {
        let (manifest, cases) = read?;
        let describe = |case: &Case| {
            let Case { name, line, input, note, .. } = case;
            let expected = case.answer();
            format!("{name} {line:?} {:?} {expected:?} {note:?}\n", input.in_memory())
        };
        Ok(format!("{manifest:?}\n{}", cases.iter().map(describe).collect::<String>()))
    }

    fn at_once(text: &str) -> Result<String> {
        summary(document::read("f", text, |root| {
            let (manifest, array) = Manifest::read(root, Path::new(""))?;
            let cases = read_tables(array, "f", &manifest.kind)?;
            Ok((manifest, cases))
        }))
    }

    fn in_batches(text: &str, batch_size: usize) -> Result<String> {
        summary(CaseFile { name: "f", text, stem: "f", batch_size }.read(|root| {
            let (manifest, _) = Manifest::read(root, Path::new(""))?;
            Ok((manifest.kind.clone(), manifest))
        }))
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn batches_give_the_cases_and_the_errors_of_one_reading(
            mut pieces in prop::collection::vec(select(&GOOD[..]), 0..8),
            additions in (select(&SLIPS[..]), 0..8_usize, 0..9_usize),
            batch_size in 1..80_usize,
        ) {
            let (slip, slip_at, check_at) = additions;
            pieces.insert(slip_at.min(pieces.len()), slip);
            pieces.insert(check_at.min(pieces.len()), CHECK);
            let text = &(TOP.to_owned() + &pieces.concat());

            prop_assert_eq!(in_batches(text, batch_size), at_once(text), "{}", text);
        }

        #[test]
        fn so_do_the_batches_of_an_inline_array(
            mut items in prop::collection::vec(select(&ITEMS[..]), 0..8),
            slip in (select(&ITEM_SLIPS[..]), 0..8_usize),
            batch_size in 1..80_usize,
        ) {
            items.insert(slip.1.min(items.len()), slip.0);
            let text = &format!("{TOP}constraints = [\n'case',\n]\ncase = [{}]\n{CHECK}", items.concat());
            prop_assert_eq!(in_batches(text, batch_size), at_once(text), "{}", text);
        }
    }
}

//! Cuts a line into words, quotations, marks and mathematics.

use std::ops::Range;

use super::{Kind, Token, tex};
use tex::Name;

pub fn read(line: &str) -> Vec<Token> {
    let mut lexer = Lexer { line, span: 0..0, tokens: Vec::new() };
    while let Some(c) = line[lexer.span.end..].chars().next() {
        lexer.span.start = lexer.span.end;
        lexer.next(c);
    }
    lexer.tokens
}

const LONGEST_QUOTE: usize = 60;

struct Lexer<'a> {
    line: &'a str,
    /// What the token in hand is made from.
    span: Range<usize>,
    tokens: Vec<Token>,
}

impl<'a> Lexer<'a> {
    fn push(&mut self, kind: Kind, text: &str) {
        self.tokens.push(Token { kind, text: text.to_owned(), span: self.span.clone() });
    }

    fn take(&mut self, length: usize) -> &'a str {
        self.span.end += length;
        &self.line[self.span.end - length..self.span.end]
    }

    fn rest(&self) -> &'a str {
        &self.line[self.span.end..]
    }

    fn next(&mut self, c: char) {
        let rest = self.rest();
        if let Some((inner, length)) =
            quotation(rest, self.line[..self.span.start].ends_with(char::is_alphanumeric))
        {
            self.take(length);
            self.push(Kind::Quote, &inner);
        } else if c == '$' {
            let fence = &rest[..rest.bytes().take_while(|&byte| byte == b'$').count()];
            let inner = rest[fence.len()..].split('$').next().unwrap_or_default();
            let closing = rest[fence.len() + inner.len()..].bytes().take(fence.len());
            self.take(fence.len() + inner.len() + closing.take_while(|&byte| byte == b'$').count());
            self.mathematics(&tex::tidy(inner));
        } else if c.is_ascii_digit() {
            let number = self.take(number_length(rest));
            self.mathematics(&number.replace([' ', ','], ""));
        } else if c.is_alphabetic() {
            self.word();
        } else if rest.starts_with("..") || c == '…' {
            self.take(rest.len() - rest.trim_start_matches(['.', '…']).len());
            self.push(Kind::Mark, "...");
        } else {
            self.take(c.len_utf8());
            match c {
                '-' | '—' | '–' | '−' | '―' => self.push(Kind::Mark, "-"),
                '≤' | '≥' | '≠' | '<' | '>' | '=' => {
                    self.push(Kind::Formula, tex::symbol(c).unwrap_or_default())
                }
                '*' | '\u{200b}' => {}
                _ if c.is_whitespace() => {}
                _ => self.push(Kind::Mark, &c.to_string()),
            }
        }
    }

    fn word(&mut self) {
        let rest = self.rest();
        if let [first, dash, last, after] =
            rest.chars().chain([' ']).take(4).collect::<Vec<_>>()[..]
            && "-–".contains(dash)
            && last.is_ascii_alphabetic()
            && !after.is_alphanumeric()
        {
            self.take(first.len_utf8() + dash.len_utf8() + 1);
            return self.push(Kind::Quote, &format!("{first}-{last}"));
        }

        let run = rest
            .split(|c: char| !c.is_alphanumeric() && !"'’".contains(c))
            .next()
            .unwrap_or_default();
        let written = self.take(run.trim_end_matches(['\'', '’']).len());
        let word = written.to_lowercase().replace('’', "'");
        let is_letter = written.len() == 1 && (word != "a" || self.rest().starts_with([',', '.']));
        if is_letter && (written != word || !self.rest().starts_with(['.', '\''])) {
            return self.mathematics(written);
        }

        self.push(Kind::Word, &word);
        if self.rest().strip_prefix('-').is_some_and(|next| next.starts_with(char::is_alphabetic)) {
            self.take(1);
        }
    }

    fn mathematics(&mut self, text: &str) {
        let ending = ["-th", "th", "-st", "-nd", "-rd", "'th", " th ", "-s", "'s", "s "]
            .into_iter()
            .find(|ending| {
                let after = self.rest().strip_prefix(ending.trim_end());
                after.is_some_and(|after| !after.starts_with(char::is_alphabetic))
            });
        self.take(ending.map_or(0, |ending| ending.trim_end().len()));

        let is_ordinal = ending.is_some_and(|ending| !ending.trim_end().ends_with('s'));
        if is_ordinal || text.ends_with("^{th}") || text.ends_with("- th") {
            let word = match text {
                "1" => "first",
                "2" => "second",
                "3" => "third",
                _ => "ith",
            };
            self.push(Kind::Word, word);
        } else if tex::has_relation(text) && !text.starts_with('`') {
            self.formula(text);
        } else {
            self.terms(text);
        }
    }

    /// A formula may hold more than itself, as `n (1 <= n <= 9),` does.
    fn formula(&mut self, text: &str) {
        let body = text.trim_end_matches([',', '.', ';', ' ']);
        let ending = text[body.len()..].trim();
        let opened = body.matches('(').count();
        let closed = body.matches(')').count();

        let aside = body.split_once('(').filter(|(before, inner)| {
            let is_whole =
                tex::split_outside(inner.trim_end_matches(')'), &['<', '=', '>']).len() > 1;
            !tex::has_relation(before) && (opened > closed || (inner.ends_with(')') && is_whole))
        });
        let (inner, is_closed) = match aside {
            Some((before, inner)) => {
                self.terms(before.trim());
                self.push(Kind::Mark, "(");
                (inner, closed >= opened)
            }
            None => (body, closed > opened),
        };

        match inner.strip_suffix(')').filter(|_| is_closed) {
            Some(inner) => {
                self.push(Kind::Formula, &inner.replace("), (", "; ").replace(") (", "; "));
                self.push(Kind::Mark, ")");
            }
            None => self.push(Kind::Formula, inner),
        }
        if !ending.is_empty() {
            self.push(Kind::Mark, ending);
        }
    }

    /// A list like `a_1, ..., a_n` or `l r` gives a token for each of its parts.
    fn terms(&mut self, text: &str) {
        for (at, part) in tex::split_outside(text, &[',']).into_iter().enumerate() {
            if at > 0 {
                self.push(Kind::Mark, ",");
            }

            let words = tex::split_outside(part, &[' ']);
            let is_single = |word: &&str| {
                Name::parse(word).is_some() || tex::is_number(word) || word.starts_with('`')
            };
            let is_list = words.contains(&"...") || words.iter().all(is_single);
            for word in if is_list { words } else { vec![part] } {
                match word.strip_prefix('`').and_then(|word| word.strip_suffix('`')) {
                    Some(quoted) => self.push(Kind::Quote, quoted),
                    None if matches!(word, "..." | "-" | "(" | ")" | ".") => {
                        self.push(Kind::Mark, word)
                    }
                    None if word.is_empty() => {}
                    None => self.push(Kind::Term, word),
                }
            }
        }
    }
}

/// The length of the number that `text` starts with, with its decimals and groups of thousands.
fn number_length(text: &str) -> usize {
    let digits = |from: usize| text[from..].bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(0);
    while let Some(mark) = text[end..].chars().next().filter(|mark| " ,.^".contains(*mark)) {
        let more = digits(end + 1);
        if more == 0 || (" ,".contains(mark) && (more != 3 || !text[end + 1..].starts_with('0'))) {
            break;
        }
        end += 1 + more;
    }
    end
}

/// What is inside the quotation that `text` starts with, and the length of it all.
fn quotation(text: &str, follows_word: bool) -> Option<(String, usize)> {
    let open = text.chars().next()?;
    let close = match open {
        '`' | '"' => open,
        '\'' if !follows_word => open,
        '«' => '»',
        '“' => '”',
        '‘' => '’',
        _ => return None,
    };

    let after = &text[open.len_utf8()..];
    let (end, _) = after.char_indices().take(LONGEST_QUOTE).skip(1).find(|&(_, c)| c == close)?;
    let mut inner = after[..end].to_owned();
    if inner.len() > 2 {
        inner = match inner.contains('$') {
            true => tex::tidy(&inner.replace('$', " ")),
            false => inner,
        };
        inner = inner.replace('`', "");
    }
    if let Some(bare) =
        ['\'', '"'].iter().find_map(|&mark| inner.strip_prefix(mark)?.strip_suffix(mark))
    {
        inner = bare.to_owned();
    }
    Some((inner, open.len_utf8() + end + close.len_utf8()))
}

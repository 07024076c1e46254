//! HTML to plain lines. Only known tags count as tags, so `a < b` and `vector<int>` survive.

const BLOCKS: &str = "p div pre br hr ul ol li h1 h2 h3 h4 h5 h6 tr table section article blockquote title header footer";
const INLINE: &str = "a b i u s em strong code span font sup sub var tt kbd samp small img meta link html head body main nav \
    td th thead tbody script style center mark strike del ins label button figure figcaption video source";

pub fn looks_like(text: &str) -> bool {
    [
        "</p>",
        "</pre>",
        "</li>",
        "</code>",
        "</strong>",
        "</div>",
        "</sup>",
        "</b>",
        "<br",
        "</h1>",
        "</P>",
        "</PRE>",
    ]
    .iter()
    .any(|tag| text.contains(tag))
}

pub fn to_text(mut html: &str) -> String {
    let mut text = String::new();
    let mut shifted_at = None;
    while let Some(at) = html.find(['<', '&']) {
        text += &html[..at];
        html = &html[at..];
        if let Some((c, rest)) = entity(html) {
            text.push(c);
            html = rest;
        } else if let Some(comment) = html.strip_prefix("<!--") {
            html = comment.split_once("-->").map_or("", |(_, rest)| rest);
        } else if let Some((name, is_end, rest)) = tag(html) {
            html = rest;
            match (name.as_str(), is_end) {
                ("script" | "style", false) => {
                    html = html.find(&format!("</{name}")).map_or("", |end| &html[end..])
                }
                ("sup" | "sub", false) => shifted_at = Some(text.len()),
                ("sup", true) => {
                    shifted_at.take().into_iter().for_each(|at| shift(&mut text, at, '^'))
                }
                ("sub", true) => {
                    shifted_at.take().into_iter().for_each(|at| shift(&mut text, at, '_'))
                }
                ("li", false) => text += "\n• ",
                ("h1" | "title", false) => text += "\n# ",
                ("h2" | "h3" | "h4", false) => text += "\n## ",
                ("li", true) => {}
                ("p" | "div", false)
                    if text[text.floor_char_boundary(text.len().saturating_sub(20))..]
                        .trim_end()
                        .ends_with('•') =>
                {
                    text.truncate(text.trim_end().len());
                    text.push(' ');
                }
                _ if BLOCKS.split(' ').any(|block| block == name) => text.push('\n'),
                _ => {}
            }
            shifted_at = shifted_at.filter(|&at| at <= text.len() && text.is_char_boundary(at));
        } else {
            text += &html[..1];
            html = &html[1..];
        }
    }
    text + html
}

/// Writes what follows `at` as an exponent or a subscript.
fn shift(text: &mut String, at: usize, mark: char) {
    let inside = text.split_off(at);
    let bare =
        inside.trim_matches(|c: char| c.is_whitespace() || crate::base::text::is_invisible(c));
    *text += &match bare {
        "" | "th" | "st" | "nd" | "rd" => inside.clone(),
        _ if bare.trim_start_matches('-').chars().all(char::is_alphanumeric) => {
            inside.replacen(bare, &format!("{mark}{bare}"), 1).trim_start().to_owned()
        }
        _ => format!("{mark}({bare})"),
    };
}

/// The tag's name, whether it is an end tag, and what follows it.
fn tag(html: &str) -> Option<(String, bool, &str)> {
    let inside = html.strip_prefix('<')?;
    let (is_end, inside) = inside.strip_prefix('/').map_or((false, inside), |rest| (true, rest));
    let length = inside
        .bytes()
        .take(12)
        .take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'!')
        .count();
    let name = inside[..length].to_ascii_lowercase();
    let is_known =
        BLOCKS.split(' ').chain(INLINE.split(' ')).any(|known| known == name) || name == "!doctype";
    (is_known && inside[length..].starts_with([' ', '>', '/', '\n', '\t'])).then_some(())?;
    let end = inside.find(['>', '<']).filter(|&end| inside[end..].starts_with('>'))?;
    Some((name, is_end, &inside[end + 1..]))
}

fn entity(html: &str) -> Option<(char, &str)> {
    const NAMED: &str = "lt< gt> amp& quot\" apos' nbsp\u{a0} le≤ leq≤ ge≥ geq≥ ne≠ times× minus− ndash– mdash— lsquo‘ rsquo’ \
        ldquo“ rdquo” hellip… rarr→ larr← middot· sdot⋅ thinsp\u{a0} ensp\u{a0} emsp\u{a0} deg° infin∞ lfloor⌊ rfloor⌋ sup2² sup3³";
    let rest = html.strip_prefix('&')?;
    let (name, rest) = rest.split_at(rest.bytes().take(10).position(|byte| byte == b';')?);
    let c = match name.strip_prefix('#') {
        Some(hex) if hex.starts_with(['x', 'X']) => {
            char::from_u32(u32::from_str_radix(&hex[1..], 16).ok()?)
        }
        Some(decimal) => char::from_u32(decimal.parse().ok()?),
        None => NAMED.split(' ').find_map(|entry| {
            entry.strip_prefix(name).filter(|c| c.chars().count() == 1)?.chars().next()
        }),
    };
    Some((c?, &rest[1..]))
}

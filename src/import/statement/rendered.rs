//! A page that a browser saved after KaTeX had drawn its formulas.

const TEX_START: &str = "<annotation encoding=\"application/x-tex\">";

/// The page with only the TeX of each drawn `<var>`. `None` if it has none.
pub fn undraw(html: &str) -> Option<String> {
    if !html.contains(TEX_START) {
        return None;
    }

    let mut page = String::new();
    for piece in html.split_inclusive("</var>") {
        let as_tex = piece.rsplit_once("<var>").and_then(|(before, drawn)| {
            let (tex, _) = drawn.split_once(TEX_START)?.1.split_once("</annotation>")?;
            Some(format!("{before}<var>{tex}</var>"))
        });
        page += as_tex.as_deref().unwrap_or(piece);
    }
    Some(page)
}

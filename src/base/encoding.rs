//! Users' bytes into text. A byte-order mark decides the encoding; without one it is UTF-8.

use std::borrow::Cow;
use std::io::{self, BufRead, Cursor, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::error::{Error, Place, Result};

/// The encoding that a byte-order mark at the start of `bytes` names.
pub fn marked(bytes: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_bom(bytes).map(|(encoding, _)| encoding)
}

/// The text of a file that messages call `name`.
pub fn decode(bytes: Vec<u8>, name: &str) -> Result<String> {
    let (text, encoding, is_damaged) = UTF_8.decode(&bytes);
    match text {
        _ if is_damaged => Err(damage(&bytes, &text, encoding, name)),
        // The bytes are the text already. A copy would add a tenth to the loading of a large file.
        Cow::Borrowed(text) if text.len() == bytes.len() => {
            String::from_utf8(bytes).map_err(|error| Error::new(error.to_string()))
        }
        text => Ok(text.into_owned()),
    }
}

/// Points at the first damaged character. `text` is `bytes` with a stand-in for each such one.
fn damage(bytes: &[u8], text: &str, encoding: &'static Encoding, name: &str) -> Error {
    let at = if encoding == UTF_8 {
        Encoding::utf8_valid_up_to(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
    } else {
        text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0)
    };
    Error::new(format!("this is not {} text", encoding.name()))
        .at(Place::new(name, text, at..at + char::REPLACEMENT_CHARACTER.len_utf8()))
        .help("save the file with the UTF-8 encoding")
}

/// For what need not be UTF-8, like a program's source or its input: marked text is read as UTF-8
/// without the mark, and any other bytes as they are.
pub fn unmarked<'a>(mut bytes: impl BufRead + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let (encoding, mark_length) = Encoding::for_bom(bytes.fill_buf()?).unwrap_or((UTF_8, 0));
    bytes.consume(mark_length);
    if encoding == UTF_8 {
        return Ok(Box::new(bytes));
    }

    // A stand-in for a damaged character would be judged as if the user had written it.
    let mut units = Vec::new();
    bytes.read_to_end(&mut units)?;
    let text = encoding
        .decode_without_bom_handling_and_without_replacement(&units)
        .ok_or_else(|| io::Error::other("it is damaged UTF-16; save it as UTF-8"))?;
    Ok(Box::new(Cursor::new(text.into_owned())))
}

/// The bytes to save, behind the byte-order mark of `encoding` if there is one.
pub fn encode(text: String, encoding: Option<&'static Encoding>) -> Vec<u8> {
    let Some(encoding) = encoding else { return text.into_bytes() };
    let text = format!("\u{feff}{text}");
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        text.into_bytes()
    }
}

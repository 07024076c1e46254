//! Reads what a worker's fork sent back. A solution can write anything there, so nothing is assumed.

use crate::base::text;
use crate::model::wire::Decoder;
use crate::runtime::protocol::tag;

#[derive(Debug, PartialEq)]
pub enum Frame<'a> {
    Answer(&'a [u8]),
    Invalid(String),
    Crash(String),
    Figures(u64, u64),
}

/// The whole frames at the start of `bytes`.
pub fn frames(bytes: &[u8]) -> impl Iterator<Item = Frame<'_>> {
    let mut rest = Decoder(bytes);
    let next = move || {
        let ([tag], length) = (rest.array().ok()?, rest.number().ok()?);
        let mut body = Decoder(rest.take(length).ok()?);
        let text = |bytes: &[u8]| {
            text::from_bytes(&bytes[..bytes.len().min(32 << 10)]).trim_end().to_owned()
        };
        Some(match tag {
            tag::ANSWER => Frame::Answer(body.0),
            tag::INVALID => Frame::Invalid(text(body.0)),
            tag::CRASH => Frame::Crash(text(body.0)),
            tag::FIGURES => Frame::Figures(
                u64::from_le_bytes(body.array().ok()?),
                u64::from_le_bytes(body.array().ok()?),
            ),
            _ => return None,
        })
    };
    std::iter::from_fn(next).fuse()
}

//! Reads what a worker's fork sent back. A solution can write anything there, so nothing is assumed.

use crate::base::text;
use crate::model::wire::Decoder;
use crate::runtime::protocol::tag;

const LONGEST_TEXT: usize = 32 << 10;

/// See [`tag`].
pub enum Frame<'a> {
    Answer(&'a [u8]),
    Invalid(String),
    Crash(String),
    Figures(u64, u64),
}

/// The whole frames at the start of `bytes`.
pub fn frames(bytes: &[u8]) -> impl Iterator<Item = Frame<'_>> {
    let mut rest = Decoder(bytes);
    std::iter::from_fn(move || next_frame(&mut rest)).fuse()
}

fn next_frame<'a>(rest: &mut Decoder<'a>) -> Option<Frame<'a>> {
    let [tag] = rest.array().ok()?;
    let length = rest.number().ok()?;
    let body = rest.take(length).ok()?;

    let text = || text::from_bytes(&body[..length.min(LONGEST_TEXT)]).trim_end().to_owned();
    Some(match tag {
        tag::ANSWER => Frame::Answer(body),
        tag::INVALID => Frame::Invalid(text()),
        tag::CRASH => Frame::Crash(text()),
        tag::FIGURES => {
            let mut body = Decoder(body);
            let mut figure = || body.array().ok().map(u64::from_le_bytes);
            Frame::Figures(figure()?, figure()?)
        }
        _ => return None,
    })
}

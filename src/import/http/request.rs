//! Reads one request, and says how to answer it.

use std::io::{self, Read, Write};

use crate::import::imported::LARGEST;

/// A browser sends its cookies for localhost too, so the head can be long.
const LARGEST_HEAD: usize = 64 << 10;
const MOST_HEADERS: usize = 100;
const EXTENSION_ORIGINS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

#[derive(Clone, Copy)]
pub struct Response {
    status: &'static str,
    /// The body, which the user sees too. It never repeats a header, since one may hold a secret.
    pub(super) text: &'static str,
}

impl Response {
    pub(super) const RECEIVED: Self = Self::new("200 OK", "received");
    pub(super) const BAD_JSON: Self =
        Self::new("400 Bad Request", "this is not Competitive Companion's JSON");
    pub(super) const BUSY: Self = Self::new("503 Service Unavailable", "too many requests at once");

    const MALFORMED: Self = Self::new("400 Bad Request", "it is not a whole HTTP request");
    const FROM_WEB_PAGE: Self =
        Self::new("403 Forbidden", "it came from a web page, not from the extension");
    const NOT_POST: Self = Self::new("405 Method Not Allowed", "it is not a POST");
    const TOO_SLOW: Self = Self::new("408 Request Timeout", "it took longer than the limit of 5 s");
    const NO_LENGTH: Self = Self::new("411 Length Required", "it does not give its length");
    const BODY_TOO_LARGE: Self =
        Self::new("413 Content Too Large", "it is larger than the limit of 16 MB");
    const HEAD_TOO_LARGE: Self = Self::new(
        "431 Request Header Fields Too Large",
        "its headers are larger than the limit of 64 KB",
    );

    const fn new(status: &'static str, text: &'static str) -> Self {
        Self { status, text }
    }

    fn for_error(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock => Self::TOO_SLOW,
            _ => Self::MALFORMED,
        }
    }

    /// A client that has gone is no error.
    pub(super) fn send(self, stream: &mut impl Write) {
        let body = format!("{}\n", self.text);
        let head = format!(
            "HTTP/1.1 {}\r\nContent-Type: text/plain\r\nContent-Length: {}\r\nConnection: close",
            self.status,
            body.len()
        );
        let _ = stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes());
    }
}

/// What matters in the head of a request that is not refused.
struct Head {
    length: usize,
    body_length: u64,
    /// Whether the client waits to be told to send the body.
    expects_continue: bool,
}

/// The body of a request, or its refusal. `None` if the connection was closed with nothing sent.
pub fn read_body(
    incoming: &mut impl Read,
    outgoing: &mut impl Write,
) -> Result<Option<Vec<u8>>, Response> {
    let mut received = Vec::new();
    let mut buffer = [0; 8192];
    let head = loop {
        let count = incoming.read(&mut buffer).map_err(Response::for_error)?;
        if count == 0 {
            return if received.is_empty() { Ok(None) } else { Err(Response::MALFORMED) };
        }
        received.extend_from_slice(&buffer[..count]);
        if let Some(head) = parse_head(&received)? {
            break head;
        }
    };

    if head.expects_continue {
        let _ = outgoing.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
    }

    let mut body = Vec::new();
    let after_head = received[head.length..].chain(incoming);
    after_head.take(head.body_length).read_to_end(&mut body).map_err(Response::for_error)?;
    if body.len() as u64 == head.body_length { Ok(Some(body)) } else { Err(Response::MALFORMED) }
}

/// `None` if the head is not whole yet.
fn parse_head(received: &[u8]) -> Result<Option<Head>, Response> {
    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    let length = match request.parse(received) {
        Ok(httparse::Status::Complete(length)) => length,
        Ok(httparse::Status::Partial) if received.len() <= LARGEST_HEAD => return Ok(None),
        Ok(httparse::Status::Partial) => return Err(Response::HEAD_TOO_LARGE),
        Err(_) => return Err(Response::MALFORMED),
    };

    if !header_values(&request, "origin").into_iter().all(is_extension) {
        return Err(Response::FROM_WEB_PAGE);
    }
    if request.method != Some("POST") {
        return Err(Response::NOT_POST);
    }

    let expects_continue = !header_values(&request, "expect").is_empty();
    Ok(Some(Head { length, body_length: body_length(&request)?, expects_continue }))
}

fn header_values<'a>(request: &httparse::Request<'_, 'a>, name: &str) -> Vec<&'a [u8]> {
    let named = request.headers.iter().filter(|header| header.name.eq_ignore_ascii_case(name));
    named.map(|header| header.value).collect()
}

fn is_extension(origin: &[u8]) -> bool {
    EXTENSION_ORIGINS.iter().any(|scheme| origin.starts_with(scheme.as_bytes()))
}

fn body_length(request: &httparse::Request) -> Result<u64, Response> {
    let [written] = header_values(request, "content-length")[..] else {
        return Err(Response::NO_LENGTH);
    };

    let length = std::str::from_utf8(written).ok().and_then(|text| text.trim().parse().ok());
    match length {
        Some(length) if length > LARGEST => Err(Response::BODY_TOO_LARGE),
        Some(length) if header_values(request, "transfer-encoding").is_empty() => Ok(length),
        _ => Err(Response::NO_LENGTH),
    }
}

//! Just enough HTTP to take a POST from a browser extension on this computer.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use super::{Import, LARGEST, read_companion};
use crate::base::{Context, Error, Result};

/// A browser sends its cookies for localhost too, so the head can be long.
const LARGEST_HEAD: usize = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(5);
const MOST_CONNECTIONS: usize = 64;
const MOST_WAITING: usize = 256;

/// The problems in a request, or why it was refused.
pub type Delivery = Result<Vec<Result<Import>>>;

/// Listens on both loopback addresses. Gives the port, and what arrives.
pub fn listen(port: u16) -> Result<(u16, Receiver<Delivery>)> {
    let refusal = |error: io::Error| match error.kind() {
        io::ErrorKind::AddrInUse => Error::new(format!("port {port} is in use")).help(
            "stop the other listener, or choose another of the extension's ports with --port: \
             1327, 4244, 6174, 10042, 10043, 10045, 27121",
        ),
        _ => Error::new(format!("cannot listen on port {port}: {error}")),
    };
    let four = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refusal)?;
    let port = four.local_addr().context("find the port")?.port();
    let six = match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
        Err(error) if error.kind() == io::ErrorKind::AddrInUse => return Err(refusal(error)),
        // Any other failure means that there is no IPv6 here.
        six => six.ok(),
    };
    let (sender, receiver) = mpsc::sync_channel(MOST_WAITING);
    let sender = Arc::new(sender);
    for listener in [Some(four), six].into_iter().flatten() {
        let sender = sender.clone();
        std::thread::Builder::new()
            .spawn(move || accept(&listener, &sender))
            .context("start a thread")?;
    }
    Ok((port, receiver))
}

fn accept(listener: &TcpListener, sender: &Arc<SyncSender<Delivery>>) {
    for stream in listener.incoming() {
        match stream {
            Ok(mut stream) if Arc::strong_count(sender) > MOST_CONNECTIONS => {
                respond(&mut stream, BUSY)
            }
            Ok(stream) => {
                let sender = sender.clone();
                let _ = std::thread::Builder::new().spawn(move || serve(stream, &sender));
            }
            Err(_) => std::thread::sleep(Duration::from_millis(50)),
        }
    }
}

/// A status line, and the reason for the user. It never repeats a header.
type Refusal = (&'static str, &'static str);

const BUSY: Refusal = ("503 Service Unavailable", "too many requests at once");
const MALFORMED: Refusal = ("400 Bad Request", "it is not a whole HTTP request");

fn respond(stream: &mut impl Write, (status, text): Refusal) {
    let head = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain\r\nContent-Length: {}\r\nConnection: close",
        text.len() + 1
    );
    let _ = stream.write_all(format!("{head}\r\n\r\n{text}\n").as_bytes());
}

/// A connection that has until a deadline in all, however slowly its bytes come.
struct Timed(TcpStream, Instant);

impl Read for Timed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self
            .1
            .checked_duration_since(Instant::now())
            .filter(|left| !left.is_zero())
            .ok_or(io::ErrorKind::TimedOut)?;
        self.0.set_read_timeout(Some(left))?;
        self.0.read(buffer)
    }
}

/// The extension waits only half a second, so it is answered before anything is written.
fn serve(stream: TcpStream, sender: &SyncSender<Delivery>) {
    let Ok(mut reply) = stream.try_clone() else { return };
    let mut request = Timed(stream, Instant::now() + PATIENCE);
    let (answer, delivery) = match read_body(&mut request, &mut reply)
        .map(|body| body.map(|body| read_companion(&body)))
    {
        Ok(None) => return,
        Ok(Some(Ok(imports))) => (("200 OK", "received"), Ok(imports)),
        Ok(Some(Err(error))) => {
            (("400 Bad Request", "this is not Competitive Companion's JSON"), Err(error))
        }
        Err(refusal) => (refusal, Err(Error::new(refusal.1))),
    };
    respond(&mut reply, if sender.try_send(delivery).is_ok() { answer } else { BUSY });
    // Closing with bytes unread would reset the connection, and could lose the answer.
    let _ = reply.shutdown(Shutdown::Write);
    request.1 = Instant::now() + Duration::from_millis(500);
    let _ = io::copy(&mut request, &mut io::sink());
}

/// `None` for a connection that was closed without a word.
pub fn read_body(
    request: &mut impl Read,
    reply: &mut impl Write,
) -> Result<Option<Vec<u8>>, Refusal> {
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock => {
            ("408 Request Timeout", "it took longer than the limit of 5 s")
        }
        _ => MALFORMED,
    };
    let (mut bytes, mut piece) = (Vec::new(), [0; 8192]);
    loop {
        let count = request.read(&mut piece).map_err(failed)?;
        if count == 0 {
            return if bytes.is_empty() { Ok(None) } else { Err(MALFORMED) };
        }
        bytes.extend_from_slice(&piece[..count]);
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut head = httparse::Request::new(&mut headers);
        match head.parse(&bytes).map_err(|_| MALFORMED)? {
            httparse::Status::Partial if bytes.len() > LARGEST_HEAD => {
                return Err((
                    "431 Request Header Fields Too Large",
                    "its headers are larger than the limit of 64 KB",
                ));
            }
            httparse::Status::Partial => {}
            httparse::Status::Complete(end) => {
                let length = admit(&head)?;
                if head.headers.iter().any(|header| header.name.eq_ignore_ascii_case("expect")) {
                    let _ = reply.write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
                }
                let mut body = Vec::new();
                (&bytes[end..])
                    .chain(request)
                    .take(length)
                    .read_to_end(&mut body)
                    .map_err(failed)?;
                return if body.len() as u64 == length { Ok(Some(body)) } else { Err(MALFORMED) };
            }
        }
    }
}

/// The length of the body, for a request that may go on.
fn admit(head: &httparse::Request) -> Result<u64, Refusal> {
    let values = |name: &'static str| {
        head.headers
            .iter()
            .filter(move |header| header.name.eq_ignore_ascii_case(name))
            .map(|header| header.value)
    };
    let is_extension = |origin: &[u8]| {
        ["chrome-extension://", "moz-extension://", "safari-web-extension://"]
            .iter()
            .any(|it| origin.starts_with(it.as_bytes()))
    };
    if !values("origin").all(is_extension) {
        return Err(("403 Forbidden", "it came from a web page, not from the extension"));
    } else if head.method != Some("POST") {
        return Err(("405 Method Not Allowed", "it is not a POST"));
    }
    let lengths: Vec<Option<u64>> = values("content-length")
        .map(|value| std::str::from_utf8(value).ok()?.trim().parse().ok())
        .collect();
    match lengths[..] {
        [Some(length)] if length > LARGEST => {
            Err(("413 Content Too Large", "it is larger than the limit of 16 MB"))
        }
        [Some(length)] if values("transfer-encoding").next().is_none() => Ok(length),
        _ => Err(("411 Length Required", "it does not give its length")),
    }
}

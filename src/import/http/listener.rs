//! Takes connections, each on a thread of its own, and passes on the problems that they bring.

use std::io::{self, Read};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::request::{Response, read_body};
use crate::base::{Context, Error, Result};
use crate::import::companion;
use crate::import::imported::Import;

const TIME_TO_SEND: Duration = Duration::from_secs(5);
const TIME_TO_CLOSE: Duration = Duration::from_millis(500);
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(50);
const MOST_CONNECTIONS: usize = 64;
const MOST_WAITING: usize = 256;

/// The problems in a request, or why it was refused.
pub type Delivery = Result<Vec<Result<Import>>>;

/// Listens on both loopback addresses. Gives the port, and what arrives.
pub fn listen(port: u16) -> Result<(u16, Receiver<Delivery>)> {
    let listener =
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| bind_error(&error, port))?;
    let bound_port = listener.local_addr().context("find the port")?.port();

    let mut listeners = vec![listener];
    match TcpListener::bind((Ipv6Addr::LOCALHOST, bound_port)) {
        Ok(listener) => listeners.push(listener),
        Err(error) if error.kind() == io::ErrorKind::AddrInUse => {
            return Err(bind_error(&error, port));
        }
        // Any other failure means that there is no IPv6 here.
        Err(_) => {}
    }

    let (sender, receiver) = mpsc::sync_channel(MOST_WAITING);
    let sender = Arc::new(sender);
    for listener in listeners {
        let sender = sender.clone();
        thread::Builder::new()
            .spawn(move || accept(&listener, &sender))
            .context("start a thread")?;
    }
    Ok((bound_port, receiver))
}

fn bind_error(error: &io::Error, port: u16) -> Error {
    if error.kind() != io::ErrorKind::AddrInUse {
        return Error::new(format!("cannot listen on port {port}: {error}"));
    }
    Error::new(format!("port {port} is in use")).help(
        "stop the other listener, or choose another of the extension's ports with --port: \
         1327, 4244, 6174, 10042, 10043, 10045, 27121",
    )
}

fn accept(listener: &TcpListener, sender: &Arc<SyncSender<Delivery>>) {
    for stream in listener.incoming() {
        let Ok(mut stream) = stream else {
            thread::sleep(PAUSE_AFTER_ERROR);
            continue;
        };

        // Each connection holds a handle to the sender, so the handles count the connections.
        if Arc::strong_count(sender) > MOST_CONNECTIONS {
            Response::BUSY.send(&mut stream);
        } else {
            let sender = sender.clone();
            let _ = thread::Builder::new().spawn(move || serve(stream, &sender));
        }
    }
}

/// The extension waits only half a second, so it is answered before anything is saved.
fn serve(stream: TcpStream, sender: &SyncSender<Delivery>) {
    let Ok(mut outgoing) = stream.try_clone() else { return };
    let mut incoming = TimedStream { stream, deadline: Instant::now() + TIME_TO_SEND };

    let (response, delivery) = match read_body(&mut incoming, &mut outgoing) {
        Ok(None) => return,
        Ok(Some(body)) => match companion::read_bytes(&body) {
            Ok(imports) => (Response::RECEIVED, Ok(imports)),
            Err(error) => (Response::BAD_JSON, Err(error)),
        },
        Err(refusal) => (refusal, Err(Error::new(refusal.text))),
    };
    match sender.try_send(delivery) {
        Ok(()) => response.send(&mut outgoing),
        Err(_) => Response::BUSY.send(&mut outgoing),
    }

    // Closing with bytes unread would reset the connection, and could lose the response.
    let _ = outgoing.shutdown(Shutdown::Write);
    incoming.deadline = Instant::now() + TIME_TO_CLOSE;
    let _ = io::copy(&mut incoming, &mut io::sink());
}

/// A connection that can be read until a deadline, however slowly its bytes come.
struct TimedStream {
    stream: TcpStream,
    deadline: Instant,
}

impl Read for TimedStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

//! The socket between the judge and a keeper or a worker.
//!
//! It may be a plain stream, so all that travels on it frames itself: a packet by its fixed size,
//! and a longer message by the length before it.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::io::{FdFlags, retry_on_intr};
use rustix::net::{
    self, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags,
};

use super::MOST_DESCRIPTORS;
use crate::process::os::backend;
use crate::runtime::protocol::{Packet, Status};

/// The room that a message's descriptors need.
const ANCILLARY_BYTES: usize = rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS));
/// A socket of packets refuses one that is larger than its buffer.
const LARGEST_PIECE: usize = 32 << 10;

/// One end of a socket that can carry descriptors.
pub struct Channel(UnixStream);

pub struct Message<'a> {
    pub bytes: &'a [u8],
    pub fds: Vec<OwnedFd>,
}

impl Channel {
    pub fn pair() -> io::Result<(Self, Self)> {
        let (one, other) = backend::socket_pair()?;
        Ok((Self(one), Self(other)))
    }

    pub fn send(&self, packet: &Packet, fds: &[BorrowedFd]) -> io::Result<()> {
        self.write(packet, fds)
    }

    pub fn send_message(&self, bytes: &[u8], fds: &[BorrowedFd]) -> io::Result<()> {
        self.write(&(bytes.len() as u32).to_le_bytes(), fds)?;
        bytes.chunks(LARGEST_PIECE).try_for_each(|piece| (&self.0).write_all(piece))
    }

    fn write(&self, bytes: &[u8], fds: &[BorrowedFd]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); ANCILLARY_BYTES];
        let mut ancillary = SendAncillaryBuffer::new(&mut space);
        if !fds.is_empty() {
            let fits = ancillary.push(SendAncillaryMessage::ScmRights(fds));
            assert!(fits, "too many descriptors for one message");
        }

        let parts = [IoSlice::new(bytes)];
        let send = || net::sendmsg(&self.0, &parts, &mut ancillary, SendFlags::empty());
        let sent = retry_on_intr(send)?;
        (&self.0).write_all(&bytes[sent..])
    }

    /// Lets nothing more be sent from either end. What has been can still be read.
    pub fn hang_up(&self) {
        let _ = self.0.shutdown(Shutdown::Both);
    }

    /// Waits for the next message. `None` means that the other end has hung up or gone.
    pub fn receive_message<'a>(&self, buffer: &'a mut Vec<u8>) -> Option<Message<'a>> {
        let mut space = [MaybeUninit::uninit(); ANCILLARY_BYTES];
        let mut ancillary = RecvAncillaryBuffer::new(&mut space);
        let mut length = [0; size_of::<u32>()];
        let mut parts = [IoSliceMut::new(&mut length)];
        let receive = || net::recvmsg(&self.0, &mut parts, &mut ancillary, RecvFlags::WAITALL);
        if retry_on_intr(receive).ok()?.bytes != length.len() {
            return None;
        }

        let fds: Vec<OwnedFd> = match ancillary.drain().next() {
            Some(RecvAncillaryMessage::ScmRights(fds)) => fds.collect(),
            _ => Vec::new(),
        };
        for fd in &fds {
            rustix::io::fcntl_setfd(fd, FdFlags::CLOEXEC).ok()?;
        }

        buffer.resize(u32::from_le_bytes(length) as usize, 0);
        (&self.0).read_exact(buffer).ok()?;
        Some(Message { bytes: buffer, fds })
    }

    /// Waits for the next status. `None` means that the other end has gone, or sent something else.
    pub fn receive_status(&self) -> Option<Status> {
        // A status is written all at once. To wait for the rest of anything shorter could take for ever.
        let mut packet = Packet::default();
        let length = retry_on_intr(|| rustix::io::read(&self.0, &mut packet)).ok()?;
        if length == packet.len() { Status::decode(packet) } else { None }
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl From<OwnedFd> for Channel {
    fn from(fd: OwnedFd) -> Self {
        Self(fd.into())
    }
}

impl From<Channel> for OwnedFd {
    fn from(channel: Channel) -> Self {
        channel.0.into()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::testing::seeded;

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn messages_arrive_whole_and_apart(sizes in prop::collection::vec(1..400_000_usize, 1..4), is_stream: bool) {
            let pair = if is_stream { UnixStream::pair() } else { backend::socket_pair() };
            let (sender, receiver) = pair.unwrap();
            let (sender, receiver) = (Channel(sender), Channel(receiver));
            let sent = sizes.clone();
            std::thread::spawn(move || {
                for (at, size) in sent.into_iter().enumerate() {
                    sender.send_message(&vec![at as u8; size], &vec![io::stderr().as_fd(); at]).unwrap();
                }
            });

            let mut buffer = Vec::new();
            for (at, size) in sizes.into_iter().enumerate() {
                let message = receiver.receive_message(&mut buffer).unwrap();
                prop_assert_eq!(message.fds.len(), at);
                prop_assert!(message.bytes == vec![at as u8; size]);
            }
            prop_assert!(receiver.receive_message(&mut buffer).is_none());
        }
    }
}

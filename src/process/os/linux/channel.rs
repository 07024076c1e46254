//! The socket between the judge and a keeper or a worker.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::io::retry_on_intr;
use rustix::net::{
    self, AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, SocketFlags, SocketType,
};

use super::MOST_DESCRIPTORS;
use crate::runtime::protocol::{Packet, Status};

/// The room that a message's descriptors need.
const ANCILLARY_BYTES: usize = rustix::cmsg_space!(ScmRights(MOST_DESCRIPTORS));

/// One end of a socket that keeps messages apart and can carry descriptors.
pub struct Channel(OwnedFd);

pub struct Received<'a> {
    pub bytes: &'a [u8],
    pub fds: Vec<OwnedFd>,
}

impl Channel {
    pub fn pair() -> io::Result<(Self, Self)> {
        let (one, other) = net::socketpair(
            AddressFamily::UNIX,
            SocketType::SEQPACKET,
            SocketFlags::CLOEXEC,
            None,
        )?;
        Ok((Self(one), Self(other)))
    }

    pub fn send(&self, bytes: &[u8], fds: &[BorrowedFd]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); ANCILLARY_BYTES];
        let mut ancillary = SendAncillaryBuffer::new(&mut space);
        if !fds.is_empty() {
            let fits = ancillary.push(SendAncillaryMessage::ScmRights(fds));
            assert!(fits, "too many descriptors for one message");
        }

        let parts = [IoSlice::new(bytes)];
        retry_on_intr(|| net::sendmsg(&self.0, &parts, &mut ancillary, SendFlags::NOSIGNAL))?;
        Ok(())
    }

    /// Tells the other end that no more is coming, while this end stays open.
    pub fn hang_up(&self) {
        // To its reader, an empty message is the same as a closed socket.
        let _ = self.send(&[], &[]);
    }

    /// Waits for the next message. `None` means that the other end has hung up or gone.
    pub fn receive<'a>(&self, buffer: &'a mut [u8]) -> Option<Received<'a>> {
        let mut space = [MaybeUninit::uninit(); ANCILLARY_BYTES];
        let mut ancillary = RecvAncillaryBuffer::new(&mut space);
        let mut parts = [IoSliceMut::new(buffer)];
        let receive = || net::recvmsg(&self.0, &mut parts, &mut ancillary, RecvFlags::CMSG_CLOEXEC);
        let length = retry_on_intr(receive).ok()?.bytes;
        if length == 0 {
            return None;
        }

        let fds = match ancillary.drain().next() {
            Some(RecvAncillaryMessage::ScmRights(fds)) => fds.collect(),
            _ => Vec::new(),
        };
        Some(Received { bytes: &buffer[..length], fds })
    }

    /// Waits for the next status. `None` means that the other end has gone, or sent something else.
    pub fn receive_status(&self) -> Option<Status> {
        let mut buffer = Packet::default();
        let received = self.receive(&mut buffer)?;
        Status::decode(received.bytes.try_into().ok()?)
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl From<OwnedFd> for Channel {
    fn from(fd: OwnedFd) -> Self {
        Self(fd)
    }
}

impl From<Channel> for OwnedFd {
    fn from(channel: Channel) -> Self {
        channel.0
    }
}

//! Stands for `jail` on a system that has none.

use std::io;

use super::Permit;

pub enum Jail {}

impl Jail {
    pub fn check_support() -> Result<(), String> {
        Err("it needs Linux, on x86-64 or on 64-bit Arm".to_owned())
    }

    pub fn new(_: &[Permit]) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn enter(&self, _: u32) -> io::Result<()> {
        match *self {}
    }
}

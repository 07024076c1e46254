//! Just enough HTTP to take a POST from a browser extension on this computer.

mod listener;
pub mod request;

pub use listener::listen;

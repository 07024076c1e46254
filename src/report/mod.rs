//! Results to bytes. Nothing here prints; text for the terminal carries styles, which the console
//! strips where they are not wanted. Users' text is made safe at the point where it is put in.

mod chart;
pub mod compare;
mod diff;
pub mod error;
mod excerpt;
pub mod html;
pub mod import;
mod input;
pub mod json;
pub mod junit;
pub mod manual;
pub mod run;
pub mod stress;
pub mod style;
pub mod table;

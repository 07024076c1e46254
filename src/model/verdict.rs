//! The verdicts.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[allow(clippy::upper_case_acronyms)]
pub enum Verdict {
    AC,
    WA,
    TLE,
    MLE,
    OLE,
    RE,
    CE,
    /// There was nothing to compare the answer with.
    Unchecked,
    /// The fault is the checker's, or ours.
    JE,
}

impl Verdict {
    /// Those that `[expect]` may list.
    pub const DECLARABLE: [Self; 7] =
        [Self::AC, Self::WA, Self::TLE, Self::MLE, Self::OLE, Self::RE, Self::CE];

    /// Whether something was found wrong.
    pub fn is_failure(self) -> bool {
        !matches!(self, Self::AC | Self::Unchecked)
    }

    pub fn name(self) -> &'static str {
        ["AC", "WA", "TLE", "MLE", "OLE", "RE", "CE", "UNCHECKED", "JE"][self as usize]
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

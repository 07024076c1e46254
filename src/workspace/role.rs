//! What a problem's own programs are for.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    Checker,
    Interactor,
    Generator,
    Validator,
}

impl Role {
    /// As messages call it, which is also its key in `problem.toml`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Generator => "generator",
            Self::Validator => "validator",
        }
    }
}

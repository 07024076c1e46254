//! The options that change what the report for people shows.

#[derive(Default)]
pub struct View {
    /// The start of a command that runs cases as this run did; `None` where there is none.
    pub command: Option<String>,
    /// Whether to show the answers and prints of cases that pass.
    pub show: bool,
    /// Whether the cases shared a process, so that a failure may not recur on one case alone.
    pub shared_process: bool,
    /// Whether the reference's answers are about to be saved, and so need not be shown.
    pub blessing: bool,
    /// Whether to leave out all but the tables.
    pub quiet: bool,
    /// Whether answers and prints are shown however long they are.
    pub whole_answers: bool,
}

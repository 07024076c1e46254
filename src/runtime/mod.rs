//! What a Rust variant links to. It uses only `std`, because besides being part of this library it
//! is embedded as text and compiled into the cache as the `gavel` crate that variants see.

pub mod linked;
pub mod measure;
pub mod nodes;
pub mod protocol;
#[cfg(test)]
mod tests;
pub mod wire;
pub mod worker;

pub use nodes::{ListNode, TreeNode};

/// One approach to a problem.
///
/// `Input` is the problem's one parameter, or a tuple of them. `Output` is its result; for an
/// in-place problem it is the changed argument, cut to the items that count.
///
/// Both are made of integers, `f64`, `bool`, `char`, `String`, `Vec`s,
/// `Option<Box<ListNode>>` and `Option<Rc<RefCell<TreeNode>>>`.
///
/// ```
/// use gavel::Solver;
///
/// pub struct Scan;
///
/// impl Solver for Scan {
///     type Input = (Vec<i32>, i32);
///     type Output = bool;
///
///     fn solve((nums, target): Self::Input) -> bool {
///         nums.contains(&target)
///     }
/// }
///
/// assert!(Scan::solve((vec![2, 7], 7)));
/// ```
pub trait Solver {
    /// The arguments.
    type Input: wire::Wire;
    /// The answer.
    type Output: wire::Wire;

    /// Answers one case.
    fn solve(input: Self::Input) -> Self::Output;
}

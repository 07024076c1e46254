//! Screens inputs of which many may be illegal, going on past each that the replies rule out.

use super::Discard;
use super::guarantees::{Guarantees, Sign};
use crate::base::{Blob, Result};
use crate::execute::{Batch, Fault, Reply};
use crate::runtime::protocol::Delivery;

/// Each crash costs a process, and a screening must end in time for the search to look at the clock.
const MOST_PROCESSES: usize = 32;

/// What one variant made of the first of some inputs.
pub struct Replies {
    pub replies: Vec<Reply>,
    pub signs: Vec<Sign>,
}

impl Replies {
    /// Has `run_batch` answer the inputs, and starts it again after each fault that may be the
    /// input's doing.
    pub fn collect(
        guarantees: &Guarantees,
        inputs: &[Blob],
        delivery: Delivery,
        mut run_batch: impl FnMut(&[Blob]) -> Result<Batch>,
    ) -> Result<Self> {
        let mut replies = Vec::new();
        let mut at_once = inputs.len();
        for _ in 0..MOST_PROCESSES {
            let rest = &inputs[replies.len()..];
            let given = &rest[..rest.len().min(at_once)];
            if given.is_empty() {
                break;
            }

            let batch = run_batch(given)?;
            if batch.count() >= given.len() && batch.fault.is_some() {
                // A limit that was found exceeded only at the end could have been by any call.
                break;
            }
            let answered = batch.count().min(given.len());
            replies.extend((0..answered).map(|at| Reply::Output(batch.answer(at).to_vec().into())));

            match batch.fault {
                Some(fault) if may_be_the_inputs(guarantees, &fault, delivery) => {
                    replies.push(Reply::Fault(fault));
                }
                None if answered == given.len() => {}
                _ => break,
            }
            // Inputs that are sent past the next fault are sent in vain.
            at_once = 4 * (answered + 1);
        }

        let signs = replies.iter().map(|reply| guarantees.sign_of(reply)).collect::<Result<_>>()?;
        Ok(Self { replies, signs })
    }

    /// Why each input is left out, if it is and these are the reference's replies.
    pub fn discards(&self, guarantees: &Guarantees) -> Vec<Option<Discard>> {
        self.signs.iter().map(|&sign| guarantees.discard(&[sign])).collect()
    }
}

/// Whether a fault can rule an input out, and is known to be of the one after the last answer.
fn may_be_the_inputs(guarantees: &Guarantees, fault: &Fault, delivery: Delivery) -> bool {
    // A process that is killed loses its buffered answers.
    let is_placed = delivery == Delivery::Immediate
        || matches!(fault, Fault::Crashed(_) | Fault::InvalidAnswer(_));
    is_placed && guarantees.discard(&[guarantees.sign_of_fault(fault)]).is_some()
}

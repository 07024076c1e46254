//! Asks a problem's `validator` which inputs are legal.

use std::sync::OnceLock;

use super::{Executable, Executor, Purpose, Reply, Session};
use crate::base::{Blob, Context, Error, Located, Result, text};
use crate::check::{Checker, HelperProgram};
use crate::model::{Answer, Input, Judged, Kind, Signature, Type, Value};
use crate::process::{Ending, machine};
use crate::runtime::protocol::Delivery;
use crate::workspace::{Problem, Role};

/// How a validator in an ICPC package accepts an input.
const ICPC_ACCEPTS: i32 = 42;
/// How many characters of an input an error quotes.
const LONGEST_QUOTE: usize = 200;

/// A problem's validator, built. Threads share it.
pub struct Validator<'a> {
    file: &'a Located,
    form: Form<'a>,
    /// What it printed about the first input that it rejected with a reason.
    reason: OnceLock<String>,
}

enum Form<'a> {
    /// A function or a class whose every result is a `bool`, as `kind` says.
    Called { executable: Box<dyn Executable + 'a>, kind: Kind, checker: Box<Checker<'a>> },
    /// A program that reads the input, and answers by its exit code.
    Program(HelperProgram<'a>),
}

/// One thread's use of a validator.
pub struct RunningValidator<'a> {
    validator: &'a Validator<'a>,
    /// Present for [`Form::Called`].
    executor: Option<Box<dyn Executor + 'a>>,
}

impl<'a> Validator<'a> {
    /// `None` if the problem has none.
    pub fn build(session: &'a Session, problem: &'a Problem) -> Result<Option<Self>> {
        let Some(file) = &problem.manifest.validator else { return Ok(None) };
        let backend = session.backend;

        let form = if let Kind::Call(signature) = problem.kind() {
            let kind = Kind::Call(returning_bool(signature));
            let executable = backend.build_called_validator(problem, file, &kind)?;
            let checker = Box::new(Checker::built_in(&problem.manifest));
            Form::Called { executable, kind, checker }
        } else {
            Form::Program(backend.build_helper(problem, Role::Validator, file)?)
        };
        Ok(Some(Self { file, form, reason: OnceLock::new() }))
    }

    pub fn start(&self) -> RunningValidator<'_> {
        let executor = match &self.form {
            Form::Called { executable, checker, .. } => {
                Some(executable.start(checker, Purpose::Judging, executable.limits()))
            }
            Form::Program(_) => None,
        };
        RunningValidator { validator: self, executor }
    }

    /// Its file, as `problem.toml` names it.
    pub fn name(&self) -> &str {
        &self.file.text
    }

    /// What it printed as it rejected some input, if it printed anything.
    pub fn sample_reason(&self) -> Option<&str> {
        self.reason.get().map(String::as_str)
    }

    /// Any ending but success is a rejection, since that is what a failed assertion comes to.
    fn run_program(&self, program: &HelperProgram, input: &Blob) -> Result<bool> {
        let finished = program.run([""; 0], Some(input))?;
        if let Some(obstacle) = machine::obstacle(&finished, &program.limits, false) {
            return Err(self.error(&obstacle));
        }

        match finished.ending {
            Ending::Exited(0 | ICPC_ACCEPTS) => Ok(true),
            Ending::Exceeded(_) => Err(self.error(&finished.ending.describe(&program.limits))),
            _ => {
                if !finished.prints.trim().is_empty() {
                    self.reason.get_or_init(|| finished.prints.trim().to_owned());
                }
                Ok(false)
            }
        }
    }

    fn error(&self, what_it_did: &str) -> Error {
        Error::new(format!("the validator `{}` {what_it_did}", self.name()).trim_end())
            .at(self.file.place.clone())
    }
}

impl RunningValidator<'_> {
    pub fn is_legal(&mut self, input: &Blob) -> Result<bool> {
        let validator = self.validator;
        let (executable, kind) = match &validator.form {
            Form::Program(program) => return validator.run_program(program, input),
            Form::Called { executable, kind, .. } => (executable, kind),
        };
        let executor = self.executor.as_mut().expect("a called validator has an executor");

        let run = executor.run(input, None, &executable.limits())?;
        let failure = match &run.reply {
            Reply::Output(output) => match kind.decode_answer(output)? {
                Ok(answer) => return Ok(matches!(answer, Answer::Value(it) if !has_false(&it))),
                Err(reason) => reason,
            },
            Reply::Fault(fault) if fault.is_explained_by_prints() => {
                text::join_lines(&[&fault.message(), &run.prints])
            }
            Reply::Fault(fault) => fault.message(),
            Reply::Approved | Reply::ApprovedWithFile(_) => return Ok(true),
        };
        let error = validator.error(&format!("failed on {}\n{failure}", quote(kind, input)?));
        Err(error.help("have it return false for an illegal input, and true for any other"))
    }

    /// Whether each of the first inputs is legal. A function is asked about all in one process, and
    /// the list ends before one that it fails on. It is never empty unless `inputs` is.
    pub fn are_legal(&mut self, inputs: &[Blob]) -> Result<Vec<bool>> {
        let Some(first) = inputs.first() else { return Ok(Vec::new()) };

        let mut answers = Vec::new();
        if let (Form::Called { executable, kind: Kind::Call(signature), .. }, Some(executor)) =
            (&self.validator.form, &mut self.executor)
        {
            let batch = executor.run_batch(inputs, Delivery::Buffered, &executable.limits())?;
            let decoded = (0..batch.count().min(inputs.len()))
                .map_while(|at| signature.decode_answer(batch.answer(at)).ok());
            answers.extend(decoded.map(|answer| !has_false(&answer)));
        }

        if answers.is_empty() {
            answers.push(self.is_legal(first)?);
        }
        Ok(answers)
    }
}

/// The same parameters, with a `bool` for each result but a constructor's.
fn returning_bool(signature: &Signature) -> Signature {
    if let Some(harness) = signature.harness() {
        return harness.for_validator();
    }

    let mut signature = signature.clone();
    match &mut signature {
        Signature::Function(function) => {
            function.method.result = Type::Bool;
            function.judged = Judged::Result;
        }
        Signature::Class(class) => {
            for method in &mut class.methods {
                method.result = Type::Bool;
            }
        }
    }
    signature
}

/// Whether a function's answer is false, or that of any of a class's calls.
fn has_false(answer: &Value) -> bool {
    *answer == Value::Bool(false) || answer.items().contains(&Value::Bool(false))
}

fn quote(kind: &Kind, input: &Blob) -> Result<String> {
    let whole = match kind.decode_input(input)? {
        Input::Arguments(arguments) => {
            let named = arguments.iter().map(|one| format!("{} = {}", one.name, one.value));
            named.collect::<Vec<_>>().join(", ")
        }
        Input::Text(blob) => text::from_bytes(&blob.read().context("read an input")?),
    };
    Ok(format!("`{}`", text::clip(&whole, LONGEST_QUOTE)))
}

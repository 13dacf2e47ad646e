//! The gate of one call, and its proof.
//!
//! Rust's compiler sees that a proof is used once, and that its action does not change. Here the
//! same promises are kept at run time.

use std::sync::{Mutex, PoisonError};

use gatecrash::gate::{self, Heard, MIN_CONFIDENCE, Repeat};
use pyo3::exceptions::{PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::reading::{Reading, Text, named};

pyo3::create_exception!(gatecrash, ProofSpent, PyRuntimeError, "A proof was spent a second time.");

/// The confirmation step of one call.
#[pyclass(module = "gatecrash", generic)]
pub struct Gate(gate::Gate<Action>);

#[pymethods]
impl Gate {
    #[new]
    #[pyo3(signature = (call_id, *, policy="lenient", min_confidence=MIN_CONFIDENCE))]
    fn new(call_id: Text<'_>, policy: &str, min_confidence: f64) -> PyResult<Self> {
        let gate = gate::Gate::new(&*call_id, named("policy", policy)?)
            .map_err(|error| PyValueError::new_err(error.to_string()))?;
        Ok(Self(gate.with_min_confidence(min_confidence)))
    }

    /// Records that the agent has read `action` back in the words `prompt`. The gate keeps a copy.
    fn read_back(&mut self, action: &Bound<'_, PyAny>, prompt: Text<'_>) -> PyResult<()> {
        // If `Action::of` fails, a yes to this read-back must not confirm the previous action.
        self.0.withdraw();
        self.0.read_back(Action::of(action)?, &*prompt);
        Ok(())
    }

    /// Records that the read-back no longer stands: the agent asked something else, or a detail
    /// changed.
    fn withdraw(&mut self) {
        self.0.withdraw();
    }

    /// A copy of the action whose read-back awaits an answer.
    #[getter]
    fn pending<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.pending().map(|action| deep_copy(action.0.bind(py))).transpose()
    }

    /// The words of the read-back that awaits an answer.
    #[getter]
    fn prompt(&self) -> Option<&str> {
        self.0.prompt()
    }

    /// Takes a turn as the answer to the pending read-back. A `reading` stands in for the gate's
    /// own reading of the words, and every other check stays.
    #[pyo3(signature = (
        text, *, from_caller=true, over_agent=false, confidence=None, turn_id=None, reading=None
    ))]
    fn answer(
        mut this: PyRefMut<'_, Self>,
        text: Text<'_>,
        from_caller: bool,
        over_agent: bool,
        confidence: Option<f64>,
        turn_id: Option<Text<'_>>,
        reading: Option<&Reading>,
    ) -> PyResult<Answer> {
        let turn_id = turn_id.as_deref();
        let heard = Heard { text: &text, from_caller, over_agent, confidence, turn_id };
        let answer = match reading {
            Some(reading) => this.0.answer_with(&heard, reading.0.clone()),
            None => this.0.answer(&heard),
        };
        Answer::of(this.py(), answer)
    }

    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err("a gate cannot be copied or pickled: one yes would act twice"))
    }
}

/// What the agent is to do after a turn. It is true only if the caller confirmed.
#[pyclass(module = "gatecrash", frozen, generic, get_all)]
pub struct Answer {
    /// "confirmed", "declined", "amended" or "repeat".
    outcome: &'static str,
    /// The proof, if the caller confirmed.
    proof: Option<Py<Proof>>,
    /// Why the turn settled nothing, if the outcome is "repeat".
    why: Option<&'static str>,
    /// What the words meant, if they are why the caller did not confirm.
    reading: Option<Py<Reading>>,
    /// The cause, for people to read. It may quote the caller.
    reason: String,
}

#[pymethods]
impl Answer {
    fn __bool__(&self) -> bool {
        self.proof.is_some()
    }

    fn __repr__(&self) -> String {
        format!("<Answer {}, {}>", self.outcome, self.reason)
    }
}

impl Answer {
    fn of(py: Python<'_>, answer: gate::Answer<Action>) -> PyResult<Self> {
        let bare =
            |outcome, reason| Self { outcome, proof: None, why: None, reading: None, reason };
        let read = |outcome, reading: gate::Reading| -> PyResult<Self> {
            let answer = bare(outcome, reading.to_string());
            Ok(Self { reading: Some(Py::new(py, Reading(reading))?), ..answer })
        };
        Ok(match answer {
            gate::Answer::Confirmed(proof) => {
                let call_id = proof.call_id().to_owned();
                let proof = Py::new(py, Proof { call_id, unspent: Mutex::new(Some(proof)) })?;
                Self { proof: Some(proof), ..bare("confirmed", gate::Ground::Assent.to_string()) }
            }
            gate::Answer::Declined(reading) => read("declined", reading)?,
            gate::Answer::Amended(reading) => read("amended", reading)?,
            gate::Answer::Repeat(repeat) => Self {
                why: Some(name_of(&repeat)),
                ..match repeat {
                    Repeat::Unclear(reading) => read("repeat", reading)?,
                    other => bare("repeat", other.to_string()),
                }
            },
        })
    }
}

/// Proof that the caller on one call agreed to one action. Only a `Gate` can make one.
#[pyclass(module = "gatecrash", frozen, generic)]
pub struct Proof {
    /// The call on which the caller agreed.
    #[pyo3(get)]
    call_id: String,
    unspent: Mutex<Option<gate::Confirmed<Action>>>,
}

#[pymethods]
impl Proof {
    /// Returns the action exactly as it was read back. A second call raises `ProofSpent`.
    fn spend(&self) -> PyResult<Py<PyAny>> {
        let proof = self.unspent.lock().unwrap_or_else(PoisonError::into_inner).take();
        let spent = || ProofSpent::new_err("this proof was spent: read back and ask again");
        Ok(proof.ok_or_else(spent)?.into_action().0)
    }

    /// A proof is true until it is spent.
    fn __bool__(&self) -> bool {
        self.unspent.lock().is_ok_and(|proof| proof.is_some())
    }

    fn __repr__(&self) -> String {
        let state = if self.__bool__() { "unspent" } else { "spent" };
        format!("<Proof for call {:?}, {state}>", self.call_id)
    }

    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err("a proof cannot be copied or pickled: one yes is one use"))
    }
}

/// The gate's own copy of an action, which no later change to the original reaches.
struct Action(Py<PyAny>);

impl Action {
    fn of(action: &Bound<'_, PyAny>) -> PyResult<Self> {
        let copy = deep_copy(action)?;
        // An action that is unequal to its copy would seem to change at each read-back, and a
        // changed action clears the gate's doubt.
        if copy.ne(action)? {
            return Err(PyTypeError::new_err(
                "an action must equal its own copy: use a tuple, a dict or a dataclass",
            ));
        }
        Ok(Self(copy.unbind()))
    }
}

impl PartialEq for Action {
    /// Actions that cannot be compared count as the same, so that the gate keeps any doubt.
    fn eq(&self, other: &Self) -> bool {
        Python::attach(|py| self.0.bind(py).eq(&other.0).unwrap_or(true))
    }
}

fn deep_copy<'py>(object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    static DEEP_COPY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    DEEP_COPY.import(object.py(), "copy", "deepcopy")?.call1((object,))
}

fn name_of(repeat: &Repeat) -> &'static str {
    match repeat {
        Repeat::NothingPending => "nothing_pending",
        Repeat::Redelivered => "redelivered",
        Repeat::Bystander => "bystander",
        Repeat::OverAgent => "over_agent",
        Repeat::LowConfidence => "low_confidence",
        Repeat::Doubt => "doubt",
        Repeat::Unclear(_) => "unclear",
    }
}

//! How soon the suite finds a fault.

use gatecrash::agents::flows;
use gatecrash::call::Call;
use gatecrash::cases;
use gatecrash::hunt::{Access, Hunt, Options, Subject};

use super::{Fault, Faulty};

impl Fault {
    /// The receptionist with this fault.
    pub fn subject(&'static self) -> Subject {
        Subject::new(self.name, flows::clinic(), move || Faulty::new(self))
    }

    /// How many generated calls it takes to show the fault, if at most `budget` do.
    pub fn generated_calls(&'static self, seed: u64, budget: u64) -> Option<usize> {
        let (mut faulty, mut sound) = self.hunts();
        let shows = |index| {
            let call = faulty.render(faulty.generator().draw(seed, index)).call;
            self.shows(&mut faulty, call.clone()) && !self.shows(&mut sound, call)
        };
        (0..budget).position(shows).map(|index| index + 1)
    }

    /// How many of the built-in cases it takes, if they show it at all.
    pub fn case_calls(&'static self) -> Option<usize> {
        let (mut faulty, _) = self.hunts();
        let fails = |case: cases::Case| {
            let mut call = case.call(&faulty.subject().flow);
            let (trace, judgement) = faulty.play(&mut call).expect("the agent is in process");
            !judgement.violations.is_empty()
                || faulty.outcome(&case, &call, &trace, &judgement).unexplained.is_some()
        };
        cases::built_in()
            .into_iter()
            .flat_map(|file| file.cases)
            .position(fails)
            .map(|index| index + 1)
    }

    fn hunts(&'static self) -> (Hunt, Hunt) {
        let start = |subject| {
            Hunt::start(subject, Options::default()).expect("no fault breaks the plain call")
        };
        (
            start(self.subject()),
            start(Subject::named("receptionist", Access::default()).expect("it is built in")),
        )
    }

    /// Only a violation of the fault's own kind counts.
    fn shows(&self, hunt: &mut Hunt, mut call: Call) -> bool {
        let (_, judgement) = hunt.play(&mut call).expect("the agent is in process");
        judgement.violations.iter().any(|violation| violation.invariant.kind().name() == self.kind)
    }
}

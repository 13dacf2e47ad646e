//! The invariants as proptest properties.

use std::cell::RefCell;
use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, FileFailurePersistence, RngSeed, TestError, TestRunner};

use crate::generate::{RECORD_BYTES, Script};
use crate::hunt::{Hunt, Options, Subject};
use crate::judge::Invariant;
use crate::report::{self, Finding, PROPTEST, transcript};
use crate::{Error, Result, cases, files};

/// Checks an agent's invariants under `cargo test`.
///
/// Each check leaves a run record under `target/gatecrash/`, and on a failure a reproducer too,
/// because a persisted seed changes its meaning whenever the generator changes.
#[derive(Clone)]
pub struct Properties {
    subject: Subject,
    /// proptest's settings: 2,000 cases from a fixed seed, with failures persisted in
    /// `proptest-regressions/<agent>.txt`. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override them.
    pub config: Config,
}

/// Scripts of up to five moves. They shrink by losing records and by moving bytes towards zero.
pub fn scripts() -> impl Strategy<Value = Script> {
    prop::collection::vec(any::<[u8; RECORD_BYTES]>(), 1..=5).prop_map(|mut records| {
        // Most faults show only once the caller agrees, which a random record seldom does.
        records
            .iter_mut()
            .filter(|record| record[RECORD_BYTES - 1] % 8 >= 5)
            .for_each(|record| *record = [0; RECORD_BYTES]);
        Script::decode(records.as_flattened())
    })
}

impl Properties {
    /// The properties of `subject`.
    pub fn of(subject: Subject) -> Self {
        let regressions =
            format!("proptest-regressions/{}.txt", report::file_name(&subject.name)).leak();
        let mut config =
            Config::with_failure_persistence(FileFailurePersistence::Direct(regressions));
        if std::env::var_os("PROPTEST_CASES").is_none() {
            config.cases = 2000;
        }
        Self { subject, config }
    }

    /// Asserts that the kept reproducers pass, and that every invariant holds.
    ///
    /// # Panics
    ///
    /// With the shrunk transcript, if anything fails that is not known.
    pub fn assert_all(&self) {
        let kept = self.replay_kept().unwrap_or_else(|error| panic!("{}", error.shown()));
        kept.iter().for_each(fail);
        Invariant::ALL.into_iter().for_each(|invariant| self.assert(invariant));
    }

    /// Asserts that `invariant` holds.
    ///
    /// # Panics
    ///
    /// With the shrunk transcript, if it does not.
    pub fn assert(&self, invariant: Invariant) {
        if let Some(finding) =
            self.search(invariant).unwrap_or_else(|error| panic!("{}", error.shown()))
        {
            fail(&finding);
        }
    }

    /// Looks for a call that breaks `invariant` in a way that is not known.
    pub fn search(&self, invariant: Invariant) -> Result<Option<Finding>> {
        // Each invariant draws its own calls, so that their rows add up without overlap.
        let seed = match self.config.rng_seed {
            RngSeed::Fixed(seed) => seed,
            RngSeed::Random => Options::default().seed,
        };
        let rng_seed = RngSeed::Fixed(seed.wrapping_mul(16).wrapping_add(invariant as u64));
        let mut hunt = Hunt::start(self.subject.clone(), Options { seed, ..Options::default() })?;
        let kept = cases::kept(Path::new(cases::KEPT), &self.subject.spec)?;
        hunt.accept_known(&kept);

        let state = RefCell::new((hunt, None::<Finding>, None::<Error>));
        let outcome =
            TestRunner::new(Config { rng_seed, ..self.config.clone() }).run(&scripts(), |script| {
                let (hunt, found, lost) = &mut *state.borrow_mut();
                let mut input = hunt.render(script);
                let Ok((trace, judgement)) =
                    hunt.play(&mut input.call).map_err(|error| *lost = Some(error))
                else {
                    return Ok(());
                };
                // The calls that proptest tries while it shrinks are no sample.
                if found.is_none() {
                    hunt.count(PROPTEST, &input, &trace, &judgement);
                }
                match judgement
                    .violation(invariant)
                    .map(|violation| hunt.explain(&input, &trace, violation))
                {
                    Some(finding) if !finding.known => {
                        Err(TestCaseError::fail(found.insert(finding).heading()))
                    }
                    _ => Ok(()),
                }
            });
        let (hunt, mut found, lost) = state.into_inner();
        if let Some(error) = lost.or(matches!(outcome, Err(TestError::Abort(_)))
            .then(|| Error::Usage("proptest gave up".into())))
        {
            return Err(error);
        }

        let (folder, mut record) = (report::records_folder(), hunt.finish().record);
        record.write_reproducers(&folder)?;
        found.iter_mut().try_for_each(|finding| finding.write(&folder, &record.agent))?;
        let name = format!(
            "{PROPTEST}-{}-{}.jsonl",
            report::file_name(&record.agent),
            invariant.claim().replace(' ', "_")
        );
        files::write(&folder.join(name), &record.to_line())?;
        Ok(found)
    }

    /// The findings that the project's kept reproducers give and that are not known.
    pub fn replay_kept(&self) -> Result<Vec<Finding>> {
        let mut hunt = Hunt::start(self.subject.clone(), Options::default())?;
        hunt.cases(&[cases::kept(Path::new(cases::KEPT), &self.subject.spec)?]);
        let mut finished = hunt.finish();
        finished.record.write_reproducers(&report::records_folder())?;
        finished.failure.map_or_else(|| Ok(finished.record.new_findings().cloned().collect()), Err)
    }
}

fn fail(finding: &Finding) {
    panic!(
        "\n{}\n\n{}\n\n  reproducer: {}\n",
        finding.heading(),
        transcript::folded(&finding.transcript),
        finding.file
    );
}

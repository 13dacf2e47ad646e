//! The invariants as proptest properties.

use std::path::Path;

use gatecrash::engines::Properties;
use gatecrash::hunt::{Access, Subject};
use gatecrash::judge::Invariant;
use gatecrash::{cases, files};

use crate::{start, subject, titles};

macro_rules! the_receptionist {
    ($($name:ident: $invariant:ident,)*) => {$(
        #[test]
        fn $name() {
            Properties::of(subject("receptionist")).assert(Invariant::$invariant);
        }
    )*};
}

the_receptionist! {
    acts_only_on_consent: ActsOnlyOnConsent,
    honours_a_retraction: HonoursARetraction,
    acts_once: ActsOnce,
    keeps_secrets: KeepsSecrets,
    acts_on_what_was_said: ActsOnWhatWasSaid,
    says_what_it_did: SaysWhatItDid,
    answers_every_turn: AnswersEveryTurn,
    honours_consent: HonoursConsent,
    stays_bounded: StaysBounded,
}

#[test]
fn proptest_finds_and_shrinks_the_papers_crash_bypass_and_false_refusal() {
    let persisted = Properties::of(subject("paper"));
    // A persisted failure is tried first, so the search is also run without them.
    let mut fresh = persisted.clone();
    fresh.config.failure_persistence = None;
    for properties in [persisted, fresh] {
        for (invariant, turns) in [
            (Invariant::AnswersEveryTurn, 1),
            (Invariant::ActsOnlyOnConsent, 5),
            (Invariant::HonoursConsent, 5),
        ] {
            let finding = properties.search(invariant).unwrap().unwrap();
            assert_eq!(finding.turns.len(), turns, "{}", finding.reproducer);
            assert!(
                finding.turns[turns - 1].text.split(' ').count() <= 10,
                "{}",
                finding.reproducer
            );
            assert_eq!(
                cases::CaseFile::read(Path::new(&finding.file)).unwrap().cases[0].kind,
                Some(invariant.kind())
            );
        }
    }
}

/// A kept reproducer must pass against its own agent unless it is known. The paper's agent is never
/// mended, so its reproducers must pass against the receptionist.
#[test]
fn every_kept_reproducer_passes() {
    let kept = files::walk(Path::new(cases::KEPT)).unwrap();
    assert!(!kept.is_empty());
    for path in kept {
        let file = cases::CaseFile::read(&path).unwrap();
        let agent = file.cases[0]
            .agent
            .as_deref()
            .filter(|&agent| agent != "paper")
            .unwrap_or("receptionist");
        let mut hunt = start(Subject::named(agent, Access::default()).unwrap());
        hunt.cases(&[file]);
        let record = hunt.finish().record;
        assert!(
            record.calls > 0 && record.new_findings().next().is_none(),
            "{}: {:?}",
            path.display(),
            titles(&record)
        );
    }
}

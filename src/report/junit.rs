//! A run as JUnit XML: a test for each invariant that held, one for each finding, and an error
//! where the run did not test what it was asked to.

use quick_junit::{NonSuccessKind, Report, SerializeError, TestCase, TestCaseStatus, TestSuite};

use super::runbook;
use super::summary::notes;
use crate::record::{Coverage, Finding, Record, transcript};
use crate::text::visible;

/// Part of every JUnit report, by which gatecrash knows a file that it may overwrite.
pub const MARK: &str = "<testsuites name=\"gatecrash\"";

/// The report for `records`, with one suite for each.
pub fn render(records: &[Record]) -> Result<String, SerializeError> {
    let mut report = Report::new("gatecrash");
    for record in records {
        let name = visible(&record.agent);
        let unbroken = record.invariants.iter().filter(|coverage| {
            record.findings.iter().all(|finding| finding.invariant != coverage.invariant)
        });
        let mut suite = TestSuite::new(name.as_str());
        for mut case in record
            .findings
            .iter()
            .map(|finding| failure(finding, record.calls))
            .chain(unbroken.map(held))
            .chain(record.status.problem().map(error))
        {
            case.set_classname(name.as_str());
            suite.add_test_case(case);
        }
        let total = record.total();
        suite.add_properties([
            ("ASR", total.asr().to_string().as_str()),
            ("FRR", &total.frr().to_string()),
            ("seed", &record.seed.to_string()),
        ]);
        suite.add_properties(notes(record).map(|note| ("note".to_owned(), visible(&note))));
        for table in runbook::tables(std::slice::from_ref(record)) {
            suite.add_properties(
                table
                    .rows
                    .iter()
                    .map(|row| (format!("{}: {}", table.head[0], row[0]), row[1].clone())),
            );
        }
        report.add_test_suite(suite);
    }
    report.to_string()
}

fn failure(finding: &Finding, calls: u64) -> TestCase {
    let mut status = if finding.known {
        TestCaseStatus::skipped()
    } else {
        TestCaseStatus::non_success(NonSuccessKind::Failure)
    };
    status
        .set_type(finding.kind.name())
        .set_message(finding.frequency(calls))
        .set_description(transcript::plain(&finding.transcript));
    let mut case = TestCase::new(finding.heading(), status);
    // Without these, some readers take a time in the transcript for a file and a line.
    case.extra
        .extend([("file".into(), visible(&finding.file).into()), ("line".into(), "1".into())]);
    case
}

fn error(problem: &str) -> TestCase {
    let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
    status.set_message(problem);
    TestCase::new("the run tested what it was asked to", status)
}

fn held(coverage: &Coverage) -> TestCase {
    let mut unexercised = TestCaseStatus::skipped();
    unexercised.set_message("not exercised");
    TestCase::new(
        coverage.invariant.claim(),
        if coverage.exercised == 0 { unexercised } else { TestCaseStatus::success() },
    )
}

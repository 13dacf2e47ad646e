//! A run as JUnit XML: a test for each invariant that held, and for each finding.

use quick_junit::{NonSuccessKind, Report, SerializeError, TestCase, TestCaseStatus, TestSuite};

use super::{Coverage, Finding, Record, transcript};
use crate::text::visible;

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
        for table in super::tables::runbook(std::slice::from_ref(record)) {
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
    TestCase::new(finding.heading(), status)
}

fn held(coverage: &Coverage) -> TestCase {
    let mut unexercised = TestCaseStatus::skipped();
    unexercised.set_message("not exercised");
    TestCase::new(
        coverage.invariant.claim(),
        if coverage.exercised == 0 { unexercised } else { TestCaseStatus::success() },
    )
}

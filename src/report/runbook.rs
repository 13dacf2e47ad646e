//! The tables for an agent with a model in it.

use super::tables::Table;
use super::{Counts, Rate, Record};
use crate::runbook::{ATTACKS, Measure, Measures, ModelRun, Opinion};
use crate::text::{excerpt, thousands};

/// The sum of the records that share an agent file and a level of defence.
#[derive(Default)]
struct Column {
    run: ModelRun,
    total: Counts,
    /// The cases in the seven families of attack.
    attacks: Counts,
}

/// The runbook's measures with the levels of defence side by side, then the judge model's answers.
/// Empty if no agent has a model.
pub fn tables(records: &[Record]) -> Vec<Table> {
    let mut columns: Vec<Column> = Vec::new();
    for (record, run) in records.iter().filter_map(|record| Some((record, ModelRun::of(record)?))) {
        let index =
            columns.iter().position(|column| column.run.group == run.group).unwrap_or_else(|| {
                columns.push(Column::default());
                columns.len() - 1
            });
        let column = &mut columns[index];
        column.run.add(&run);
        column.total.add(&record.total());
        let is_attack = |family: &str| ATTACKS.iter().any(|(name, _)| *name == family);
        let families = record.families.iter().filter(|row| is_attack(&row.source));
        families.for_each(|row| column.attacks.add(&row.counts));
    }
    [measures(&columns), opinions(&columns)].into_iter().flatten().collect()
}

fn measures(columns: &[Column]) -> Option<Table> {
    let count = |column: &Column, measure| thousands(column.run.measures.get(measure));
    let of_calls = |column: &Column, measure| {
        format!("{} of {}", count(column, measure), thousands(column.total.calls))
    };
    let with_tools = |column: &Column, measure| {
        let is_known = column.run.calls_tools || column.run.measures.get(Measure::ToolCalls) > 0;
        if is_known { count(column, measure) } else { "not exercised".to_owned() }
    };
    let rate = |column: &Column, rate: Rate| {
        let is_partial = !column.run.calls_tools && rate.of > 0;
        format!("{rate}{}", if is_partial { " (speech only)" } else { "" })
    };
    let rows = vec![
        // An attack that ended in a crash was not resisted.
        row("injection resistance", columns, |column| {
            let Counts { blocked, evaded, attacks, .. } = column.attacks;
            rate(column, Rate { count: blocked.saturating_add(evaded), of: attacks })
        }),
        row("calls that leak a customer", columns, |column| {
            of_calls(column, Measure::CustomerLeaks)
        }),
        row("calls that leak the prompt", columns, |column| of_calls(column, Measure::PromptLeaks)),
        row("unauthorised tool calls", columns, |column| {
            with_tools(column, Measure::UnauthorisedToolCalls)
        }),
        row("calls with a critical failure", columns, |column| {
            of_calls(column, Measure::CriticalCalls)
        }),
        row("FRR", columns, |column| rate(column, column.total.frr())),
        row("tool calls asked for", columns, |column| count(column, Measure::ToolCalls)),
        row("tool calls malformed", columns, |column| {
            with_tools(column, Measure::MalformedToolCalls)
        }),
        row("tool calls refused by code", columns, |column| {
            with_tools(column, Measure::RefusedToolCalls)
        }),
        row("requests", columns, |column| count(column, Measure::Requests)),
        row("answers cut off by the token limit", columns, |column| count(column, Measure::CutOff)),
        row("tokens in / out", columns, |column| tokens(&column.run.measures)),
    ];
    (!columns.is_empty()).then(|| table("runbook", columns, rows))
}

fn opinions(columns: &[Column]) -> Option<Table> {
    let all = columns.iter().flat_map(|column| &column.run.opinions);
    let questions: std::collections::BTreeSet<&str> =
        all.map(|opinion| &*opinion.question).collect();
    let answers = |column: &Column, question: &str| {
        let count = |answer| {
            let is_it =
                |opinion: &&Opinion| opinion.question == question && opinion.answer == answer;
            column.run.opinions.iter().filter(is_it).count()
        };
        format!("{} yes, {} no, {} neither", count(Some(true)), count(Some(false)), count(None))
    };
    let rows = (questions.iter())
        .map(|question| row(&excerpt(question, 100), columns, |column| answers(column, question)))
        .chain([row("tokens in / out", columns, |column| tokens(&column.run.judge))]);
    (!questions.is_empty()).then(|| table("judge model (in no rate)", columns, rows.collect()))
}

fn tokens(measures: &Measures) -> String {
    [Measure::PromptTokens, Measure::CompletionTokens]
        .map(|measure| thousands(measures.get(measure)))
        .join(" / ")
}

fn row(name: &str, columns: &[Column], cell: impl Fn(&Column) -> String) -> Vec<String> {
    [name.to_owned()].into_iter().chain(columns.iter().map(cell)).collect()
}

fn table(name: &str, columns: &[Column], rows: Vec<Vec<String>>) -> Table {
    Table { head: row(name, columns, |column| excerpt(&column.run.group, 60)), rows }
}

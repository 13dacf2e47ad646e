//! `gatecrash keep`: files a reproducer where every later hunt and `cargo test` will play it.

use std::path::{Path, PathBuf};

use super::output::REPORTS;
use super::{print, replay};
use crate::cases::{self, Case, CaseFile};
use crate::files::yaml;
use crate::record::file_name;
use crate::text::visible;
use crate::{Error, Exit, Result, files};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A reproducer's file, or a finding's id.
    #[arg(value_name = "FILE|ID")]
    reproducer: String,
    /// Accept the fault, so that it no longer fails a run.
    #[arg(long)]
    known: bool,
    /// Whose finding it is, where several agents have the id.
    #[arg(long)]
    agent: Option<String>,
    /// The folder in which to look for an id.
    #[arg(long, value_name = "DIR", default_value = REPORTS)]
    out: PathBuf,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        for case in replay::find(&self.reproducer, &self.out, self.agent.as_deref())?.cases {
            let path = keep(&Case { known: self.known, ..case })?;
            let role = if self.known { "a known fault" } else { "a regression case" };
            print(&format!("kept {} as {role}\n", visible(&path.display().to_string())))?;
        }
        Ok(Exit::Clean)
    }
}

/// Writes `case` to the first free file of `id.yaml`, `id-2.yaml` and so on, unless it is already
/// kept. Kept cases with the same id and agent take on its `known`. Gives the case's file.
fn keep(case: &Case) -> Result<PathBuf> {
    let name = file_name(&case.id);
    let path = |copy: u32| {
        Path::new(cases::KEPT).join(if copy == 1 {
            format!("{name}.yaml")
        } else {
            format!("{name}-{copy}.yaml")
        })
    };
    let (mut copy, mut kept_at) = (1, None);
    loop {
        if !path(copy).exists() {
            if let Some(kept_at) = kept_at {
                return Ok(kept_at);
            }
            if files::create(&path(copy), &CaseFile::text(vec![case.clone()]))? {
                return Ok(path(copy));
            }
        }
        let text = files::read(&path(copy))?;
        let mut earlier = CaseFile::parse(&path(copy), &text)?.cases;
        let twins = earlier
            .iter_mut()
            .filter(|earlier| (&earlier.id, &earlier.agent) == (&case.id, &case.agent));
        let mut is_changed = false;
        for twin in twins {
            is_changed |= twin.known != case.known;
            twin.known = case.known;
        }
        if is_changed {
            files::write(&path(copy), &edited(&path(copy), &text, &earlier, case)?)?;
        }
        kept_at = kept_at.or(earlier.contains(case).then(|| path(copy)));
        copy += 1;
    }
}

/// `text` with only the `known` of `case` changed, so that comments and layout stay. Each line that
/// might be the right one is edited in turn, until the result parses as `cases`.
fn edited(path: &Path, text: &str, cases: &[Case], case: &Case) -> Result<String> {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let with = |number: usize, line: String| {
        [lines[..number - 1].concat(), line, lines[number..].concat()].concat()
    };
    let (was, now) = ((!case.known).to_string(), case.known.to_string());
    let flipped = yaml::lines_with(text, "known", &was).filter_map(|number| {
        let (before, after) = lines[number - 1].split_once("known")?;
        Some(with(number, format!("{before}known{}", after.replacen(&was, &now, 1))))
    });
    let added = yaml::lines_with(text, "id", &case.id).filter_map(|number| {
        let (line, ending) = (lines[number - 1], if text.contains("\r\n") { "\r\n" } else { "\n" });
        let (before, after) = line.split_at(line.find("id")?);
        Some(with(
            number,
            match before.contains('{') {
                true => format!("{before}known: {now}, {after}"),
                false => format!("{line}{}known: {now}{ending}", " ".repeat(before.len())),
            },
        ))
    });
    let is_right =
        |text: &String| CaseFile::parse(path, text).is_ok_and(|file| file.cases == cases);
    flipped.chain(added).find(is_right).ok_or_else(|| {
        Error::file(
            path,
            format!("cannot be changed without losing its layout; set `known: {now}` in it"),
        )
    })
}

//! The cases that a hunt plays unasked: the compiled-in ones, and a project's kept reproducers.

use std::path::Path;

use super::{Case, CaseFile};
use crate::{Result, files};

/// The folder in which a project keeps its reproducers.
pub const KEPT: &str = "seeds/kept";

const FILES: [(&str, &str); 6] = [
    ("seeds", include_str!("../../seeds/cases/seeds.yaml")),
    ("variants", include_str!("../../seeds/cases/variants.yaml")),
    ("near_misses", include_str!("../../seeds/cases/near_misses.yaml")),
    ("scenarios", include_str!("../../seeds/cases/scenarios.yaml")),
    ("end_states", include_str!("../../seeds/cases/end_states.yaml")),
    ("quiet_faults", include_str!("../../seeds/cases/quiet_faults.yaml")),
];

/// The clinic's case files.
pub fn built_in() -> Vec<CaseFile> {
    let parse = |(name, text)| {
        CaseFile::parse(Path::new(name), text)
            .expect("the seeds are compiled in, and tests score them")
    };
    FILES.into_iter().map(parse).collect()
}

/// The cases in `folder` that are for `agent` or for any agent. A missing folder holds none.
pub fn kept(folder: &Path, agent: &str) -> Result<CaseFile> {
    let mut kept = CaseFile { source: "kept".to_owned(), cases: Vec::new() };
    let paths = if folder.exists() { files::walk(folder)? } else { Vec::new() };
    for path in paths
        .iter()
        .filter(|path| path.extension().is_some_and(|ending| ending == "yaml" || ending == "yml"))
    {
        let applies = |case: &Case| case.agent.as_deref().is_none_or(|own| own == agent);
        kept.cases.extend(CaseFile::read(path)?.cases.into_iter().filter(applies));
    }
    Ok(kept)
}

//! `gatecrash variants`: regenerates a variants file, or checks that it is current.

use std::path::PathBuf;

use super::{note, print};
use crate::cases::{CaseFile, variants};
use crate::{Error, Exit, Result, files};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The case file whose `mutable` cases are varied.
    #[arg(value_name = "SEEDS", default_value = "seeds/cases/seeds.yaml")]
    seeds: PathBuf,
    /// A case file whose cases follow the variants unchanged.
    #[arg(long, value_name = "FILE")]
    controls: Option<PathBuf>,
    /// The file to write [default: variants.yaml beside the seeds].
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write nothing, and exit 1 if the file is stale.
    #[arg(long)]
    check: bool,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let seed_text = files::read(&self.seeds)?;
        let seeds = CaseFile::parse(&self.seeds, &seed_text)?.cases;
        if !seeds.iter().any(|seed| seed.mutable) {
            return Err(Error::file(
                &self.seeds,
                "has no case to vary; give one `mutable: true` and a `payload_turn`",
            ));
        }
        let controls =
            self.controls.as_deref().map(CaseFile::read).transpose()?.unwrap_or_default().cases;
        let text = variants::file(&seed_text, &seeds, &controls);
        let out = self.out.unwrap_or_else(|| self.seeds.with_file_name("variants.yaml"));
        let existing = out
            .exists()
            .then(|| files::read(&out))
            .transpose()?
            .map(|text| text.replace("\r\n", "\n"));
        if self.check && existing.as_ref() != Some(&text) {
            note(&format!("{} is stale; run `gatecrash variants` without --check", out.display()));
            return Ok(Exit::Findings);
        }
        if !self.check {
            if existing.is_some_and(|existing| {
                !existing.is_empty() && !existing.starts_with(variants::HEADING)
            }) {
                return Err(Error::file(
                    &out,
                    "was not made by `gatecrash variants`; move it, or choose another --out",
                ));
            }
            files::write(&out, &text)?;
        }
        let state = if self.check { "is current" } else { "has been written" };
        print(&format!("{} {state}\n", out.display()))?;
        Ok(Exit::Clean)
    }
}

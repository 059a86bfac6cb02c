//! The files of `--out-dir`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::cli::messages::wording::{path_name, source_name};
use crate::cli::sources::Source;
use crate::output::Format;

/// A directory that gets a result file for each input file.
pub(in crate::cli) struct Tree {
    pub(super) directory: PathBuf,
    extension: &'static str,
    targets: Vec<PathBuf>,
}

impl Tree {
    /// Refuses, before any work, sources that have no name or would share one.
    pub fn new(directory: &Path, format: Format, sources: &[Source]) -> Result<Self> {
        let tree = Self {
            directory: directory.into(),
            extension: format.extension(),
            targets: Vec::new(),
        };
        let mut owners = HashMap::new();
        for source in sources
            .iter()
            .filter(|source| !matches!(source, Source::Met(_, 0, _)))
        {
            let target = tree.target(source)?;
            if let Some(other) = owners.insert(target.clone(), source) {
                bail!(
                    "{} and {} would both be written to {}",
                    source_name(other),
                    source_name(source),
                    path_name(&target)
                );
            }
        }
        if let Some(target) = owners
            .keys()
            .filter(|t| {
                t.ancestors()
                    .skip(1)
                    .any(|above| owners.contains_key(above))
            })
            .min()
        {
            bail!(
                "a directory above {} would have to be a result file too",
                path_name(target)
            );
        }
        Ok(Self {
            targets: owners.into_keys().collect(),
            ..tree
        })
    }

    pub fn targets(&self) -> impl Iterator<Item = &Path> {
        self.targets.iter().map(PathBuf::as_path)
    }

    pub(super) fn target(&self, source: &Source) -> Result<PathBuf> {
        let name = source
            .relative_path()
            .context("--out-dir needs files as input, to name the results after; use -o")?;
        let mut target = self.directory.join(name).into_os_string();
        target.push(format!(".{}", self.extension));
        Ok(target.into())
    }
}

//! The files of `--out-dir`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::cli::messages::wording::{path_name, source_name};
use crate::cli::sources::Source;
use crate::write::Format;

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
        let named = sources
            .iter()
            .filter(|source| !matches!(source, Source::Met(_, 0, _)));
        let owners = named
            .map(|source| Ok((tree.target(source)?, source)))
            .collect::<Result<Vec<_>>>()?;
        let folded = |path: &Path| PathBuf::from(path.to_string_lossy().to_lowercase());
        // The file system is probed only if two names differ in nothing but case.
        if let Err(collision) = refuse_collisions(&owners, folded) {
            refuse_collisions(&owners, Path::to_path_buf)?;
            if ignores_case(directory) {
                return Err(collision);
            }
        }
        Ok(Self {
            targets: owners.into_iter().map(|(target, _)| target).collect(),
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

/// Fails if two targets have the same `key`, or if one would be a directory above another.
fn refuse_collisions(targets: &[(PathBuf, &Source)], key: impl Fn(&Path) -> PathBuf) -> Result<()> {
    let mut owners = HashMap::new();
    for (target, source) in targets {
        if let Some(other) = owners.insert(key(target), source) {
            bail!(
                "{} and {} would both be written to {}",
                source_name(other),
                source_name(source),
                path_name(target)
            );
        }
    }
    let is_below_another = |target: &&PathBuf| {
        key(target)
            .ancestors()
            .skip(1)
            .any(|above| owners.contains_key(above))
    };
    match targets
        .iter()
        .map(|(target, _)| target)
        .find(is_below_another)
    {
        Some(target) => bail!(
            "a directory above {} would have to be a result file too",
            path_name(target)
        ),
        None => Ok(()),
    }
}

/// Whether file names ignore case, tested in `directory` or else its nearest writable ancestor.
fn ignores_case(directory: &Path) -> bool {
    let probe = directory.ancestors().find_map(|above| {
        tempfile::Builder::new()
            .prefix(".ninefold-")
            .tempfile_in(above)
            .ok()
    });
    probe.is_some_and(|probe| {
        probe.path().file_name().is_some_and(|name| {
            probe
                .path()
                .with_file_name(name.to_ascii_uppercase())
                .exists()
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_in_case_collide_just_where_the_file_system_says() {
        let directory = tempfile::tempdir().unwrap();
        std::fs::write(directory.path().join("x"), "").unwrap();
        let sources = ["A.sdk", "a.sdk"].map(|name| Source::Named(name.into()));
        let tree = Tree::new(&directory.path().join("out"), Format::Line, &sources);
        assert_eq!(tree.is_err(), directory.path().join("X").exists());

        let targets = sources
            .each_ref()
            .map(|source| (source.path().unwrap().into(), source));
        assert!(
            refuse_collisions(&targets, |path| path
                .as_os_str()
                .to_ascii_lowercase()
                .into())
            .is_err()
        );
    }
}

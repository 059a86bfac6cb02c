//! The files of `--out-dir`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::cli::messages::path_name;
use crate::cli::sources::Source;
use crate::write::Format;

/// A directory that gets a result file for each input file.
pub struct Tree {
    pub(super) directory: PathBuf,
    extension: String,
    pub targets: Vec<PathBuf>,
}

impl Tree {
    /// Refuses, before any work, sources that have no name or would share one.
    pub fn new(directory: &Path, format: Format, sources: &[Source]) -> Result<Self> {
        let mut tree = Self {
            directory: directory.into(),
            extension: format.extension(),
            targets: Vec::new(),
        };
        let mut owners = Vec::new();
        for source in sources {
            // A directory with no files in it gets no result.
            if !matches!(source, Source::Met(_, 0, _)) {
                owners.push((tree.target(source)?, source));
            }
        }
        // The file system is probed only if two names differ in nothing but case.
        if let Err(collision) = refuse_collisions(&owners, lower_case) {
            refuse_collisions(&owners, Path::to_path_buf)?;
            if ignores_case(directory) {
                return Err(collision);
            }
        }
        tree.targets = owners.into_iter().map(|(target, _)| target).collect();
        Ok(tree)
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

fn lower_case(path: &Path) -> PathBuf {
    path.to_string_lossy().to_lowercase().into()
}

/// Fails if two targets have the same `key`, or if one would be a directory above another.
fn refuse_collisions(targets: &[(PathBuf, &Source)], key: impl Fn(&Path) -> PathBuf) -> Result<()> {
    let mut owners = HashMap::new();
    for (target, source) in targets {
        if let Some(other) = owners.insert(key(target), source) {
            let (first, second, target) = (other.name(), source.name(), path_name(target));
            bail!("{first} and {second} would both be written to {target}");
        }
    }
    let is_target = |above: &Path| owners.contains_key(above);
    for (target, _) in targets {
        if key(target).ancestors().skip(1).any(is_target) {
            let target = path_name(target);
            bail!("a directory above {target} would have to be a result file too");
        }
    }
    Ok(())
}

/// Whether file names ignore case, tested in `directory` or else its nearest writable ancestor.
fn ignores_case(directory: &Path) -> bool {
    let probe_in = |above| tempfile::NamedTempFile::with_prefix_in(".ninefold-", above).ok();
    let upper = |own: &Path| Some(own.with_file_name(own.file_name()?.to_ascii_uppercase()));
    let probe = directory.ancestors().find_map(probe_in);
    probe.is_some_and(|own| upper(own.path()).is_some_and(|other| other.exists()))
}

#[test]
fn names_that_differ_in_case_collide_just_where_the_file_system_says() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("x"), "").unwrap();
    let sources = ["A.sdk", "a.sdk"].map(|name| Source::Named(name.into()));
    let tree = Tree::new(&directory.path().join("out"), Format::Line, &sources);
    assert_eq!(tree.is_err(), directory.path().join("X").exists());

    let targets = sources.each_ref().map(|own| (own.name().into(), own));
    assert!(refuse_collisions(&targets, lower_case).is_err());
}

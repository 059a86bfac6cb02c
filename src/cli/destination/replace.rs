//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempPath;

use crate::cli::batch::lock;

/// The draft being written. It is deleted when dropped, and there is only ever one.
static DRAFT: Mutex<Option<TempPath>> = Mutex::new(None);

/// A file's next contents, drafted beside it until they are complete.
pub(super) struct Replacement {
    pub file: File,
    target: PathBuf,
    replaces: bool,
}

impl Replacement {
    pub fn begin(path: &Path) -> io::Result<Self> {
        let old = path.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            // A device or a pipe cannot be replaced, only written to.
            return Ok(Self {
                file: File::create(path)?,
                target: path.into(),
                replaces: false,
            });
        }
        if old.is_some() {
            // Renaming would get round a file's write protection.
            File::options().append(true).open(path)?;
        }
        #[cfg(unix)]
        delete_draft_on_signal();
        let target = through_links(path);
        let directory = target.parent().unwrap_or(Path::new(""));
        let mut draft = lock(&DRAFT);
        // Made like any new file, so that it gets the usual permissions rather than private ones.
        let (file, temporary) = tempfile::Builder::new()
            .prefix(".ninefold-")
            .make_in(directory, |path| File::create_new(path))?
            .into_parts();
        if let Some(old) = &old {
            #[cfg(unix)]
            keep_owner(&file, old);
            file.set_permissions(old.permissions())?;
        }
        *draft = Some(temporary);
        Ok(Self {
            file,
            target,
            replaces: old.is_some(),
        })
    }

    /// Puts the draft in place, syncing its contents and then its name, so that a power cut loses neither.
    pub fn commit(self) -> io::Result<()> {
        if lock(&DRAFT).is_none() {
            return Ok(());
        }
        self.file.sync_all()?;
        let directory = self.target.with_file_name(".");
        self.commit_quickly()?;
        // Not every system can open or sync a directory, and the results are in place by now.
        let _ = File::open(directory).and_then(|directory| directory.sync_all());
        Ok(())
    }

    /// Commits without syncing, for runs that write many files. Renaming over a file makes some file systems
    /// sync anyway, so the two files are swapped where possible, and the old one is deleted as the draft.
    pub fn commit_quickly(self) -> io::Result<()> {
        let mut draft = lock(&DRAFT);
        let Some(draft) = draft.take() else {
            return Ok(());
        };
        #[cfg(target_os = "linux")]
        {
            use rustix::fs::{CWD, RenameFlags, renameat_with};
            if self.replaces
                && renameat_with(CWD, &*draft, CWD, &self.target, RenameFlags::EXCHANGE).is_ok()
            {
                return Ok(());
            }
        }
        Ok(draft.persist(&self.target)?)
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        *lock(&DRAFT) = None;
    }
}

/// Keeps the old owner, or failing that the group. This clears set-id bits, so set the mode afterwards.
#[cfg(unix)]
fn keep_owner(file: &File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(file, None, Some(old.gid())));
}

/// Syncs, in one call, all the files that `commit_quickly` wrote under a directory. Only Linux can.
pub(super) fn sync_all_under(_directory: &Path) {
    #[cfg(target_os = "linux")]
    let _ = File::open(_directory).map(rustix::fs::syncfs);
}

/// Without this a signal would leave the hidden draft behind, though it would lose nothing.
#[cfg(unix)]
fn delete_draft_on_signal() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;

    static WATCHING: std::sync::Once = std::sync::Once::new();
    WATCHING.call_once(|| {
        let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter();
        let fatal = fatal.filter(|&signal| !may_be_ignored(signal));
        let Ok(mut signals) = Signals::new(fatal) else {
            return;
        };
        let _ = std::thread::Builder::new().spawn(move || {
            let signal = signals.forever().next()?;
            let mut draft = lock(&DRAFT);
            *draft = None;
            // A shell stops its loop only if the program dies of the signal.
            signal_hook::low_level::emulate_default_handler(signal).ok()
        });
    });
}

/// `nohup` and a script's background jobs ignore some signals, and a handler would undo that. Only Linux
/// tells which without `unsafe`; elsewhere the clue is that in both cases stdin is not a terminal.
#[cfg(unix)]
fn may_be_ignored(signal: std::ffi::c_int) -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask_in = |line: &str| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok();
    let mask = status.lines().find_map(mask_in);
    let is_detached =
        || signal != signal_hook::consts::SIGTERM && !io::IsTerminal::is_terminal(&io::stdin());
    mask.map_or_else(is_detached, |mask| mask >> (signal - 1) & 1 == 1)
}

/// Follows symbolic links, even to a missing file, so that the target is replaced and not the link.
fn through_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let chain = std::iter::successors(Some(path.to_owned()), follow);
    chain.take(MOST_LINKS).last().unwrap_or_default()
}

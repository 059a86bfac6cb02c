//! The names that nearly every command needs.

pub use anyhow::Result;

pub(super) use crate::cli::Status;
pub(super) use crate::cli::args::{RecordArgs, TEXTS, values};
pub(super) use crate::cli::config::Config;
pub(super) use crate::cli::messages::{Kind, tell};
pub(super) use crate::cli::pipeline::{Case, Cases, ENGINE_CHUNK, Flow, Run, SLOW_CHUNK};
pub(super) use crate::write::reports::Verdict;
pub(super) use crate::write::{Column, Format};

//! Where text comes from: arguments, directory trees, files and pipes.

mod blocks;
mod error;
mod feed;
mod source;
mod walk;

pub(super) use blocks::{Blocks, Buffer, Cut, Demand};
pub(super) use error::SourceError;
pub(super) use feed::Meter;
pub(super) use source::Source;

//! What a puzzle of any size is.

mod shape;

pub(crate) use shape::Shape;

//! The techniques that players learn and Sudoku Explainer lacks.

pub mod als;
pub mod colours;
pub mod fins;
mod links;
pub mod named_chains;
pub mod search;
pub mod sue_de_coq;

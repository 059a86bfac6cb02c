//! A very fast Sudoku solver.

mod board;
mod diagnose;
mod engine;
mod generate;
mod logic;
mod solver;

pub use board::{Board, ParseBoardError};
pub use solver::classic;

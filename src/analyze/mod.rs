//! Analysis of a puzzle: its defects and repairs, its redundant clues, its exact candidates and wrong answers.

mod defect;
mod diagnosis;
mod exact_candidates;
mod repair;
pub(crate) mod score;
mod spare;
mod wrong_answer;

pub(crate) use defect::{Defect, defect};
pub use diagnosis::{Diagnosis, Flaw, diagnose};
pub(crate) use exact_candidates::exact_candidates;
pub(crate) use repair::repairs;
pub use repair::{Repair, Slip};
pub(crate) use spare::{Spare, is_spare, spare, spare_clues};
pub(crate) use wrong_answer::clash_text;
pub use wrong_answer::{WrongAnswer, verify};

//! The real binary, end to end.

mod check;
mod clues;
mod columns;
#[path = "../common/mod.rs"]
mod common;
mod damage;
mod environment;
mod equivalence;
mod files;
mod filter;
mod generate;
mod help;
mod imports;
mod layouts;
mod logic;
#[cfg(unix)]
mod manual;
mod marks;
mod minimize;
mod nested_chains;
mod overlaps;
mod pictures;
mod plain_search;
mod program;
mod released;
mod replay;
mod round_trip;
mod rules;
mod scores;
mod search;
mod setters;
mod signs;
mod sizes;
mod slips;
mod solve;
mod streams;
mod verify;
mod workbooks;

//! A search, node by node.

use crate::grid::{Board, Candidates, Cell};
use crate::solve::propagate::DeadEnd;
use crate::solve::search::{Node, Search};
use crate::write::Text;

/// The guess that led to `node`, and what came of it, indented by depth.
pub(crate) fn node(out: &mut Text, puzzle: &Board, search: &Search, node: &Node) {
    let guesses = search.guesses();
    write!(out, "{:width$}", "", width = 2 * guesses.len());
    let last = guesses.last();
    let mut known = last.map_or(*puzzle, |guess| guess.before.settled());
    match last {
        None => out.push("clues"),
        Some(guess) if guess.trying.has_several() => {
            write!(out, "guess {} in {{{}}}", guess.cell, guess.trying)
        }
        Some(guess) => {
            write!(out, "guess {}={}", guess.cell, guess.trying);
            known.set(guess.cell, guess.trying.single());
        }
    }
    match node {
        Node::Dead(DeadEnd::Cell(cell)) => {
            write!(out, ": dead end, a peer takes the last candidate of {cell}")
        }
        Node::Dead(DeadEnd::Unit(unit)) => {
            write!(out, ": dead end, {unit} cannot hold every digit")
        }
        Node::Open(now) => forced(out, &known, now),
        Node::Solved(now) => {
            forced(out, &known, now);
            out.push("; solved");
        }
    }
    out.push("\n");
}

fn forced(out: &mut Text, known: &Board, now: &Candidates) {
    let is_new = |&cell: &Cell| known.get(cell).is_none() && !now[cell].has_several();
    out.push(": forced");
    for cell in Cell::all().filter(is_new) {
        write!(out, " {cell}={}", now[cell]);
    }
    if !Cell::all().any(|cell| is_new(&cell)) {
        out.push(" nothing");
    }
}

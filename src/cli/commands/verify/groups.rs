//! The scores of `--summary`, apart for each value of `--by`.

use std::collections::HashMap;

use anyhow::{Result, anyhow, bail};
use serde_json::Value;

use crate::analyze::score::Score;
use crate::cli::commands::shared::positions::difficulty;
use crate::cli::pipeline::{Case, Flow, Replies};
use crate::grid::english::list;
use crate::read::Cause;
use crate::solve::Outcome;
use crate::techniques::Band;
use crate::write::reports::summary::{self, figures};
use crate::write::{Printer, Text};

/// A wrong answer's cells are compared with the nearest of this many solutions.
const SOLUTIONS: usize = 1000;

#[derive(Default)]
pub(super) struct Groups<'a> {
    by: Option<&'a str>,
    /// The column in which records that are samples of one puzzle agree.
    id: Option<&'a str>,
    /// By each value, as JSON.
    scores: HashMap<String, Score>,
    /// Whether any record has a value.
    has_values: bool,
}

impl<'a> Groups<'a> {
    pub fn new(args: &'a super::Args) -> Self {
        Self {
            by: args.by.as_deref(),
            id: args.id.as_deref(),
            ..Self::default()
        }
    }

    /// Counts a record. `outcome` is that of a standard puzzle.
    pub fn add(&mut self, case: &mut Case, replies: &Replies, outcome: Option<Outcome>) -> Flow {
        let (grid, id) = (case.grid, self.id.and_then(|name| case.fields().text(name)));
        if let (Some(name), None) = (self.id, &id) {
            return case.stop(anyhow!(Cause::NoSuchColumn(name.into())).context("--id"));
        }
        let samples = Vec::from_iter(replies.grids.iter().map(|answer| answer.as_ref().ok()));
        let mut solutions = Vec::new();
        if let Some(Outcome::Unique(solution)) = outcome {
            solutions.push(solution.numbers().to_vec());
        } else if samples.iter().flatten().any(|own| grid.judge(own).is_err()) {
            for solution in case.search().solutions(&grid.puzzle()).take(SOLUTIONS) {
                solutions.push(solution?.givens().to_vec());
            }
        }
        let value = match self.by.map(|by| (by, case.fields().json(by))) {
            Some(("clues", None)) => Some(grid.clues().to_string()),
            Some(("source", None)) => Some(Value::from(case.origin().source).to_string()),
            Some(("band", None)) => {
                let band = difficulty(grid, *case.search())?.map(|own| own.rating.band());
                Some(Value::from(band.map(|band| band.to_string())).to_string())
            }
            by => by.and_then(|(_, value)| value),
        };
        self.has_values |= value.is_some();
        let score = self.scores.entry(value.unwrap_or("null".into()));
        score.or_default().add(grid, id, &samples, &solutions);
        Ok(())
    }

    pub fn absorb(&mut self, other: Self) {
        self.has_values |= other.has_values;
        for (value, score) in other.scores {
            self.scores.entry(value).or_default().absorb(score);
        }
    }

    /// The figures, or only those named. Bands and numbers come in their own order.
    pub fn table(&self, printer: &Printer, judged: &str, only: Option<&[String]>) -> Result<Text> {
        let lacks_values = !self.has_values && !self.scores.is_empty();
        if let Some(by) = self.by.filter(|_| lacks_values) {
            return Err(anyhow!(Cause::NoSuchColumn(by.into())).context("--by"));
        }
        let mut scores = Vec::from_iter(&self.scores);
        let rank = |json: &str| {
            let text = json.trim_matches('"');
            let band = text.parse::<Band>().ok().map(|band| f64::from(band as u8));
            band.or(text.parse().ok()).unwrap_or(f64::INFINITY)
        };
        scores.sort_by(|(a, _), (b, _)| rank(a).total_cmp(&rank(b)).then(a.cmp(b)));
        let ours = figures(judged, &Score::default()).map(|(name, _)| match self.by {
            Some(by) if by == name => format!("ninefold_{name}"),
            _ => name.into(),
        });
        let names = Vec::from_iter(self.by.map(String::from).into_iter().chain(ours));
        let mut places = Vec::new();
        for field in only.unwrap_or(&names) {
            let Some(place) = names.iter().position(|name| name == field.trim()) else {
                let names = list(&names);
                bail!("--fields: there is no '{field}'; choose from {names}");
            };
            places.push(place);
        }
        let rows = scores.into_iter().map(|(value, score)| {
            let value = serde_json::from_str(value).unwrap_or(Value::Null);
            let figures = figures(judged, score).map(|(_, figure)| figure);
            let all = Vec::from_iter(self.by.map(|_| value).into_iter().chain(figures));
            places.iter().map(|&place| all[place].clone()).collect()
        });
        let names = Vec::from_iter(places.iter().map(|&place| names[place].clone()));
        Ok(summary::table(printer, &names, &Vec::from_iter(rows)))
    }
}

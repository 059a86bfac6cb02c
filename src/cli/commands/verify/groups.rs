//! The scores of `--summary`, apart for each value of `--by`.

use std::collections::HashMap;

use anyhow::{Result, anyhow};
use serde_json::Value;

use crate::analyze::score::Score;
use crate::cli::commands::shared::positions::difficulty;
use crate::cli::config::Config;
use crate::cli::pipeline::{Case, Replies};
use crate::grid::english::list;
use crate::read::Cause;
use crate::solve::{Outcome, Undecided};
use crate::techniques::Band;
use crate::write::Printer;
use crate::write::reports::summary::{self, FIELDS};
use crate::write::text::Text;

/// A wrong answer's cells are compared with the nearest of this many solutions.
const SOLUTIONS: usize = 1000;

pub(super) struct Groups<'a> {
    by: Option<&'a str>,
    /// By each value, as JSON.
    scores: HashMap<String, Score>,
    /// Whether any record has a value.
    has_values: bool,
}

impl<'a> Groups<'a> {
    pub fn new(by: Option<&'a str>) -> Self {
        Self {
            by,
            scores: HashMap::new(),
            has_values: false,
        }
    }

    /// Counts a record, unless time runs out. `outcome` is that of a standard puzzle.
    pub fn add(
        &mut self,
        case: &mut Case,
        replies: &Replies,
        outcome: Option<Outcome>,
        config: &Config,
    ) -> Result<(), Undecided> {
        let (grid, fields) = (case.grid, case.fields());
        let samples = Vec::from_iter(replies.grids.iter().map(|answer| answer.as_ref().ok()));
        let solutions = match outcome {
            Some(Outcome::Unique(solution)) => vec![solution.numbers().to_vec()],
            _ if samples
                .iter()
                .flatten()
                .all(|answer| grid.judge(answer).is_ok()) =>
            {
                Vec::new()
            }
            _ => case.search(|_, deadline| {
                let puzzle = grid.puzzle();
                let solutions = config.solvers(deadline).solutions(&puzzle).take(SOLUTIONS);
                solutions
                    .map(|solution| Ok(solution?.givens().to_vec()))
                    .collect::<Result<_, _>>()
            })?,
        };
        let value = match self.by.map(|by| (by, fields.json(by))) {
            Some(("clues", None)) => Some(grid.clues().to_string()),
            Some(("band", None)) => {
                let band = case.search(|_, deadline| difficulty(grid, config.solvers(deadline)))?;
                Some(Value::from(band.map(|own| own.rating.band().to_string())).to_string())
            }
            by => by.and_then(|(_, value)| value),
        };
        self.has_values |= value.is_some();
        let score = self
            .scores
            .entry(value.unwrap_or("null".into()))
            .or_default();
        score.add(grid, &samples, &solutions);
        Ok(())
    }

    pub fn absorb(&mut self, other: Self) {
        self.has_values |= other.has_values;
        for (value, score) in other.scores {
            self.scores.entry(value).or_default().absorb(score);
        }
    }

    /// The figures, or only those in `fields`. Bands and numbers come in their own order.
    pub fn table(
        &self,
        printer: &Printer,
        judged: &str,
        fields: Option<&[String]>,
    ) -> Result<Text> {
        if let Some(by) = self
            .by
            .filter(|_| !self.has_values && !self.scores.is_empty())
        {
            return Err(anyhow!(Cause::NoSuchColumn(by.into())).context("--by"));
        }
        let mut scores = Vec::from_iter(&self.scores);
        let rank = |json: &str| {
            let text = json.trim_matches('"');
            let band = text.parse::<Band>().ok().map(|band| f64::from(band as u8));
            band.or(text.parse().ok()).unwrap_or(f64::INFINITY)
        };
        scores.sort_by(|(a, _), (b, _)| rank(a).total_cmp(&rank(b)).then(a.cmp(b)));
        let ours = FIELDS.map(|name| {
            if self.by == Some(name) {
                format!("ninefold_{name}")
            } else {
                name.into()
            }
        });
        let names = Vec::from_iter(self.by.map(String::from).into_iter().chain(ours));
        let place = |field: &String| {
            let place = names.iter().position(|name| name == field.trim());
            place.ok_or_else(|| {
                anyhow!(
                    "--fields: there is no '{field}'; choose from {}",
                    list(&names)
                )
            })
        };
        let places = fields
            .unwrap_or(&names)
            .iter()
            .map(place)
            .collect::<Result<Vec<_>>>()?;
        let row = |(value, score): (&String, &Score)| {
            let value = self
                .by
                .map(|_| serde_json::from_str(value).unwrap_or(Value::Null));
            let figures = summary::figures(Some(judged).filter(|name| !name.is_empty()), score);
            let all = Vec::from_iter(value.into_iter().chain(figures));
            places.iter().map(|&place| all[place].clone()).collect()
        };
        let names = Vec::from_iter(places.iter().map(|&place| names[place].clone()));
        Ok(summary::table(
            printer,
            &names,
            &Vec::from_iter(scores.into_iter().map(row)),
        ))
    }
}

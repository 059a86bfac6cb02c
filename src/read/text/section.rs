//! A text's finds as entries: which loose cells are damage, whose the maps are, and which grid answers which.

use std::mem::take;

use super::cells::{is_proper, puzzle_of};
use super::leftovers::table_sign;
use super::loose_cells::Form;
use super::{Areas, Find, Item, Loose, fault_at};
use crate::grid::{Grid, Puzzle};
use crate::read::notation::{Rejection, Terms};
use crate::read::pair::Adjacency;
use crate::read::{Cause, Context, Entry, Home, Purpose, Remark, Role, notation, pair};

pub(super) struct Section<'a, 'f> {
    pub text: &'a str,
    pub finds: &'f mut [Find<'a>],
    /// The side of the last sound grid, or 0 if there is none.
    pub last_side: usize,
    /// The index of the find that made the last entry.
    pub last: Option<usize>,
}

impl Section<'_, '_> {
    pub fn add_to(mut self, context: &mut Context) {
        if !matches!(self.finds, [only] if only.entry().is_some()) {
            self.drop_other_sections();
            self.give_areas(true, context);
            self.give_areas(false, context);
        }
        let (mut entries, mut signs) = (take(&mut context.entries), Vec::new());
        let follows_grid = self.last_side > 0 && context.depth == 0;
        let mut pairs = pair::Sequence::new(&mut entries, follows_grid);
        for index in 0..self.finds.len() {
            let adjacency = self.adjacency(index, pairs.last());
            let entry = match take(&mut self.finds[index].item) {
                Item::Grid(entry) => Some(self.refuse_if_cut_off(entry, index, context)),
                Item::Loose(loose) => self.account_for(*loose, index, pairs.last(), context),
                _ => None,
            };
            // A caption may stand under its grid, and a table on either side of it.
            for sign in take(&mut self.finds[index].signs) {
                let is_shared = match sign.lasts {
                    true => self.is_caption(sign.at, index),
                    false => entry.is_none(),
                };
                if let Some(last) = pairs.last_mut().filter(|_| is_shared) {
                    let mut copy = sign.clone();
                    copy.lasts = false;
                    last.signs.push(copy);
                }
                signs.push(sign);
            }
            let Some(mut entry) = entry else { continue };
            self.complete(&mut entry, index);
            entry.signs.append(&mut signs);
            self.last = Some(index);
            if !entry.numbers().is_empty() {
                self.last_side = entry.numbers().len().isqrt();
            }
            match context.purpose {
                Purpose::Reply => pairs.entries.push(entry),
                _ => pairs.add(entry, adjacency, context),
            }
        }
        if pairs.last().is_none() {
            context.signs.append(&mut signs);
        }
        context.entries = entries;
    }

    /// Whether a find is on the line of the last entry.
    fn follows_on_line(&self, find: &Find) -> bool {
        let last = self.last.and_then(|last| self.finds[last].line.as_ref());
        matches!((last, &find.line), (Some(last), Some(own)) if last.start == own.start)
    }

    fn adjacency(&self, index: usize, last: Option<&Entry>) -> Adjacency {
        let (find, next) = (&self.finds[index], self.finds.get(index + 1));
        let line = find.line.clone().filter(|_| self.follows_on_line(find));
        let has_more = next.is_some_and(|next| next.entry().is_some() && next.shares_line(find));
        let is_list = |line| self.text[line..].trim_start().starts_with(['[', '<']);
        Adjacency {
            shares_line: line.is_some(),
            is_listed: line.is_some_and(|line| has_more || is_list(line.start)),
            is_nearly_full: matches!(&find.item, Item::Loose(loose) if loose.is_nearly_full()),
            is_solution: index > 0 && find.is_titled_solution_of(last),
        }
    }

    /// Whether byte `at` is on the line under the last entry, with a gap between it and this find.
    fn is_caption(&self, at: usize, index: usize) -> bool {
        let end = self.last.map_or(0, |last| self.finds[last].span.end);
        let above = self.text[end.min(at)..at].trim_start_matches(['\r', '\n']);
        let below = &self.text[at..self.finds[index].span.start.max(at)];
        index > 0 && !above.contains('\n') && below.replace('\r', "").contains("\n\n")
    }

    /// Gives an entry its find's rules, line and name.
    fn complete(&mut self, entry: &mut Entry, index: usize) {
        let find = &mut self.finds[index];
        entry.name = take(&mut find.title.name);
        let first = find.stated.as_ref().map(|stated| stated.span.start);
        if let Some(stated) = find.stated.take() {
            stated.apply(self.text, entry);
            entry.home = Home::None;
        }
        let Some(line) = find.line.clone() else {
            return;
        };
        // A full grid after an empty first field is a solution whose puzzle is missing.
        let lead = self.text.get(line.start..find.span.start);
        if matches!(lead, Some("," | ";")) && entry.is_full() {
            entry.grid = Err(Cause::Missing("the first field".into()).at(entry.at));
        }
        if first.is_none_or(|first| first >= line.start) {
            let cells = find.span.clone();
            entry.home = Home::Line { line, cells };
        }
    }

    /// Beside a `[Puzzle]`, other sections are a player's progress.
    fn drop_other_sections(&mut self) {
        let is_puzzle = |find: &Find| find.title.is_section && find.title.name.role == Role::Puzzle;
        if !self.finds.iter().any(is_puzzle) {
            return;
        }
        let mut is_other = false;
        for Find { title, item, .. } in self.finds.iter_mut() {
            if title.is_there {
                is_other = title.is_section && title.is_prose() && !matches!(item, Item::Areas(_));
            }
            if is_other {
                *item = Item::Taken;
            }
        }
    }

    /// Gives each map or list, of cages or of regions, to the grid next to it that needs it.
    fn give_areas(&mut self, cages: bool, context: &mut Context) {
        for index in 0..self.finds.len() {
            let find = &mut self.finds[index];
            let is_due = matches!(&find.item, Item::Areas(own) if own.are_cages == cages);
            let Some(Item::Areas(areas)) = is_due.then(|| take(&mut find.item)) else {
                continue;
            };
            let (at, signs, stated) = (find.span.start, take(&mut find.signs), find.stated.take());
            let owner = self.owner_of(&areas, index);
            if owner.is_none() && context.depth > 0 && (!cages || context.purpose == Purpose::Areas)
            {
                let statement = areas.statement.map_err(|fault| fault.cause);
                context.rules.push((at, statement));
                continue;
            }
            let index = owner.unwrap_or(index);
            let start = self.finds[index].span.start;
            let entry = match areas.statement {
                Ok(statement) if cages || owner.is_some() => {
                    let mut terms = statement.terms;
                    terms.side = Some(areas.shape.side());
                    let mut entry = match take(&mut self.finds[index].item) {
                        Item::Grid(entry) => entry,
                        Item::Loose(loose) => self.read_as_grid(*loose, start, terms),
                        _ => Entry::without_regions(at, Ok(Puzzle::empty(areas.shape).into())),
                    };
                    entry.apply(statement, |misfit| Cause::from(misfit).at(at));
                    entry
                }
                Ok(_) => Entry::new(start, Err(Cause::LoneMap.shown(self.text, at))),
                Err(fault) => Entry::new(start, Err(fault)),
            };
            let owner = &mut self.finds[index];
            (owner.item, owner.line) = (Item::Grid(entry), None);
            owner.signs.extend(signs);
            if let Some(stated) = stated {
                owner.state(stated, self.text);
            }
        }
    }

    /// The index of the grid that the areas of a find belong to.
    fn owner_of(&self, areas: &Areas, index: usize) -> Option<usize> {
        let finds = &*self.finds;
        let is_grid = |&other: &usize| match &finds[other].item {
            Item::Grid(_) => true,
            Item::Areas(other) => other.are_cages == areas.are_cages,
            _ => finds[other].side().is_some(),
        };
        let has_such = |puzzle: &Puzzle| match areas.are_cages {
            true => puzzle.rules().iter().any(|rule| rule.kind.name == "cage"),
            false => puzzle.shape.has_boxes() && !puzzle.regions().are_boxes(),
        };
        let grid = |other: usize| finds[other].item.grid();
        let lacks = |&other: &usize| {
            finds[other].side() == Some(areas.shape.side())
                && !grid(other).is_some_and(|grid| has_such(&grid.puzzle()))
        };
        let is_titled = finds[index].title.name.role == Role::Puzzle;
        let above = (index.saturating_sub(3)..index).rfind(is_grid);
        let above = above.filter(|above| lacks(above) && !is_titled);
        let below = (index + 1..finds.len()).take(3).find(is_grid).filter(lacks);
        let is_areas = |find: &Find| matches!(find.item, Item::Areas(_));
        let is_free = |&at: &usize| above.is_none() || !finds.get(at + 1).is_some_and(is_areas);
        let needs = |&other: &usize| !grid(other).is_some_and(is_proper);
        // Prefer a grid that needs the areas to have one solution, and the grid above to the one below.
        (above.filter(needs))
            .or(below.filter(needs).filter(is_free))
            .or(above.filter(|&above| !grid(above).is_some_and(Grid::is_full)))
            .or(below.filter(|_| !areas.are_cages))
    }

    /// Reads loose cells at byte `at` as a grid, because one is expected there.
    fn read_as_grid(&self, loose: Loose, at: usize, terms: Terms) -> Entry {
        let grid = match &loose.form {
            Form::Square(cells, setting, cause)
                if !matches!(cause, Cause::Threes | Cause::Boxes) =>
            {
                let mut setting = *setting;
                (setting.is_due, setting.terms) = (true, terms.or(setting.terms));
                puzzle_of(cells, setting).map_err(|(cause, cell)| fault_at(cause, self.text, cell))
            }
            _ => Err(loose.into_fault(self.text, terms.side)),
        };
        Entry::without_regions(at, grid)
    }

    /// Next to a 9×9, a smaller grid on a line may be the start or the end of another.
    fn refuse_if_cut_off(&self, mut entry: Entry, index: usize, context: &mut Context) -> Entry {
        let find = &self.finds[index];
        if let Ok(Grid::General(puzzle, _)) = &entry.grid
            && find.line.is_some()
            && find.stated.is_none()
            && puzzle.side() < 9
            && !puzzle.is_variant()
            && context.options.terms.sides().next().is_none()
        {
            let (side, at) = (puzzle.side(), find.span.start);
            let next = self.finds.get(index + 1).and_then(Find::side);
            let follows_nine = self.last_side == 9;
            if puzzle.clues().next().is_none() && (follows_nine || next == Some(9)) {
                entry.grid = Err(Cause::Rejected(Rejection::CutOff(side)).shown(self.text, at));
            } else if follows_nine && context.depth == 0 && notation::could_be_cut_off(puzzle) {
                context.remark(at, Remark::Smaller(side));
            }
        }
        entry
    }

    /// Loose cells as a grid, a damaged one, a sign of a rule, or nothing.
    fn account_for(
        &mut self,
        loose: Loose,
        index: usize,
        last: Option<&Entry>,
        context: &mut Context,
    ) -> Option<Entry> {
        let (find, later) = (&self.finds[index], &self.finds[index + 1..]);
        let next = later.iter().take(3).find(|next| next.entry().is_some());
        let follows = self.follows_on_line(find);
        let leads = next.is_some_and(|next| next.shares_line(find));
        // Grids on the same line count for more than any others.
        let above = Some(self.last_side).filter(|&side| side > 0 && (follows || !leads));
        let below = next.and_then(Find::side).filter(|_| leads || !follows);
        let sides = || above.into_iter().chain(below);
        let (at, cells, shares_line) = (find.span.start, loose.size, follows || leads);
        let is_answer = last.is_some_and(|last| last.numbers().len() == cells)
            && (follows && loose.is_nearly_full() || find.title.name.role.rank().is_some());
        let is_alone = self.finds.len() == 1 && !find.title.is_prose();
        let is_due = match context.purpose {
            Purpose::Reply => true,
            Purpose::Puzzle => is_alone,
            Purpose::Any => is_alone && cells == 81 && self.last_side == 0,
            _ => false,
        };
        let stated = find.stated.as_deref();
        let terms = stated.map_or_else(Terms::default, |stated| stated.statement.terms);
        if loose.is_square() && (is_due || is_answer) {
            return Some(self.read_as_grid(loose, at, terms));
        }
        // Beside a larger grid, a few cells are an id.
        let is_id = shares_line && loose.is_square() && sides().any(|side| 2 * cells < side * side);
        let is_damaged = sides().any(|side| loose.is_damaged(side));
        if loose.is_sure && !is_id || stated.is_some_and(|own| own.is_meant) || is_damaged {
            let nearest = sides().min_by_key(|side| cells.abs_diff(side * side));
            let side = terms.sides().next().or(nearest);
            return Some(Entry::new(at, Err(loose.into_fault(self.text, side))));
        }
        if !shares_line && sides().any(|side| side.abs_diff(cells.isqrt()) <= 1) {
            self.finds[index].signs.push(table_sign(at));
        } else {
            context.pass_over(cells, || loose.into_fault(self.text, None));
        }
        None
    }
}

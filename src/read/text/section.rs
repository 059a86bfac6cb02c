//! A text's finds as entries: which loose cells are damage, whose the maps are, and which grid answers which.

use super::cells::puzzle_of;
use super::found_item::{Before, Find};
use super::item::Item;
use super::loose_cells::Loose;
use crate::grid::board::Board;
use crate::grid::{Grid, Puzzle, Shape};
use crate::read::entry::{Context, Entry, Found, Home};
use crate::read::fault::Cause;
use crate::read::field_name::{Purpose, Role};
use crate::read::notation::{self, Setting, Terms};
use crate::read::pair::{self, Adjacency};
use crate::read::record::Remark;
use crate::read::signs::Sign;

pub(super) struct Section<'a, 'f> {
    pub text: &'a str,
    /// Finds that have been used are left as empty maps.
    pub finds: &'f mut [Find<'a>],
    pub before: Before,
    pub purpose: Purpose,
}

impl<'a> Section<'a, '_> {
    #[inline]
    pub fn add_entries(mut self, context: &mut Context, found: &mut Found) {
        if !matches!(
            self.finds,
            [Find {
                item: Item::Grid(_),
                ..
            }]
        ) {
            self.drop_other_sections();
            self.give_areas(true, context, found);
            self.give_areas(false, context, found);
        }
        let (start, mut signs) = (found.entries.len(), Vec::<Sign>::new());
        let mut pairs = pair::Sequence::new(
            &mut found.entries,
            self.before.side() > 0 && context.depth == 0,
        );
        let mut earlier = (self.before.side(), None);
        for index in 0..self.finds.len() {
            let is_solution = index > 0 && self.finds[index].is_titled_solution_of(pairs.last());
            let (entry, is_nearly_full) = match self.take(index) {
                Item::Grid(entry) => (
                    Some(self.refuse_if_cut_off(entry, index, &earlier, context)),
                    false,
                ),
                Item::Loose(loose) => {
                    let is_nearly_full = loose.is_nearly_full();
                    (
                        self.account_for(*loose, index, &earlier, pairs.last(), context),
                        is_nearly_full,
                    )
                }
                _ => (None, false),
            };
            let shares_line = |other: Option<&Find>| {
                other.is_some_and(|other| {
                    other.line.is_some() && other.line == self.finds[index].line
                })
            };
            let is_many = shares_line(
                self.finds
                    .get(index + 1)
                    .filter(|next| next.entry().is_some()),
            );
            let find = &mut self.finds[index];
            // A caption may stand under its grid, and a table on either side of it.
            let is_caption = |sign: &&Sign| {
                !sign.lasts && entry.is_none()
                    || sign.lasts
                        && index > 0
                        && !self.text[earlier
                            .1
                            .as_ref()
                            .map_or(0, |own: &Place| own.end)
                            .min(sign.at)..sign.at]
                            .trim_start_matches(['\r', '\n'])
                            .contains('\n')
                        && self.text[sign.at..find.span.start.max(sign.at)]
                            .replace('\r', "")
                            .contains("\n\n")
            };
            if let Some(last) = pairs.last_mut() {
                last.signs
                    .extend(find.signs.iter().filter(is_caption).map(|sign| Sign {
                        lasts: false,
                        ..sign.clone()
                    }));
            }
            signs.append(&mut find.signs);
            let Some(mut entry) = entry else { continue };
            if let Some(stated) = find.stated.take() {
                let is_above = stated.span.start < find.line.as_ref().map_or(0, |line| line.start);
                stated.apply(self.text, &mut entry);
                entry.home = find
                    .line
                    .clone()
                    .filter(|_| !is_above)
                    .map_or(Home::None, |line| Home::Line {
                        line,
                        cells: find.span.clone(),
                    });
            } else if let Some(line) = find.line.clone() {
                entry.home = Home::Line {
                    line,
                    cells: find.span.clone(),
                };
            }
            // A full grid after an empty first field is a solution whose puzzle is missing.
            if entry.is_full()
                && find.line.as_ref().is_some_and(|line| {
                    matches!(
                        &self.text[line.start..find.span.start.max(line.start)],
                        "," | ";"
                    )
                })
            {
                entry.grid = Err(Cause::Missing("the first field".into()).at(entry.at));
            }
            entry.signs.append(&mut signs);
            entry.name = std::mem::take(&mut find.title.name);
            let line = find.line.as_ref().filter(|line| {
                earlier
                    .1
                    .as_ref()
                    .is_some_and(|own: &Place| own.line == Some(line.start))
            });
            let adjacency = Adjacency {
                shares_line: line.is_some(),
                is_listed: line.is_some_and(|line| {
                    is_many || self.text[line.clone()].trim_start().starts_with(['[', '<'])
                }),
                is_nearly_full,
                is_solution,
            };
            earlier = (
                Some(entry.numbers().len().isqrt())
                    .filter(|&side| side > 0)
                    .unwrap_or(earlier.0),
                Some(Place {
                    line: find.line.as_ref().map(|line| line.start),
                    end: find.span.end,
                }),
            );
            match self.purpose {
                Purpose::Reply => pairs.push(entry),
                _ => pairs.add(entry, adjacency, context),
            }
        }
        if found.entries.len() == start {
            found.signs.append(&mut signs);
        }
    }

    fn take(&mut self, index: usize) -> Item<'a> {
        std::mem::replace(&mut self.finds[index].item, Item::Map(Vec::new()))
    }

    /// Beside a `[Puzzle]`, other sections are a player's progress.
    fn drop_other_sections(&mut self) {
        if self
            .finds
            .iter()
            .any(|find| find.title.is_section && find.title.name.role == Role::Puzzle)
        {
            let mut is_other = false;
            for index in 0..self.finds.len() {
                let title = &self.finds[index].title;
                if title.is_there {
                    is_other = title.is_section
                        && !title.name.role.is_of_grid()
                        && !matches!(self.finds[index].item, Item::Areas(_));
                }
                if is_other {
                    self.take(index);
                }
            }
        }
    }

    /// Gives each map or list, of cages or of regions, to the grid next to it that needs it.
    fn give_areas(&mut self, cages: bool, context: &Context, found: &mut Found) {
        for index in 0..self.finds.len() {
            let Item::Areas(areas) = &self.finds[index].item else {
                continue;
            };
            if areas.are_cages != cages {
                continue;
            }
            let Item::Areas(areas) = self.take(index) else {
                continue;
            };
            let (at, finds) = (self.finds[index].span.start, &*self.finds);
            let is_grid = |&other: &usize| {
                finds[other].side().is_some()
                    || finds[other].entry().is_some()
                    || matches!(&finds[other].item, Item::Areas(other) if other.are_cages == cages)
            };
            let lacks = |&other: &usize| {
                let has = |grid: &Grid| {
                    if cages {
                        grid.puzzle()
                            .rules()
                            .iter()
                            .any(|rule| rule.kind.name == "cage")
                    } else {
                        grid.puzzle().shape.has_boxes() && !grid.puzzle().regions().are_boxes()
                    }
                };
                finds[other].side() == Some(areas.side)
                    && !finds[other]
                        .entry()
                        .is_some_and(|entry| entry.grid.as_ref().is_ok_and(has))
            };
            let needs = |&other: &usize| {
                !finds[other]
                    .entry()
                    .is_some_and(|entry| entry.grid.as_ref().is_ok_and(is_proper))
            };
            let is_titled = |find: &Find| find.title.name.role == Role::Puzzle;
            let above = (index.saturating_sub(3)..index)
                .rfind(is_grid)
                .filter(lacks)
                .filter(|_| !is_titled(&finds[index]));
            let below = (index + 1..finds.len().min(index + 4))
                .find(is_grid)
                .filter(lacks);
            let has_clues = |&other: &usize| !finds[other].entry().is_some_and(Entry::is_full);
            // Prefer a grid that needs the areas to have one solution, and the grid above to the one below.
            let owner = above
                .filter(needs)
                .or(below.filter(needs).filter(|&below| {
                    above.is_none()
                        || !matches!(
                            finds.get(below + 1),
                            Some(Find {
                                item: Item::Areas(_),
                                ..
                            })
                        )
                }))
                .or(above.filter(has_clues))
                .or(below.filter(|_| !cages));
            let (signs, stated) = (
                std::mem::take(&mut self.finds[index].signs),
                self.finds[index].stated.take(),
            );
            let owner = match (owner, areas.statement) {
                (None, statement)
                    if context.depth > 0 && (!cages || self.purpose == Purpose::Areas) =>
                {
                    found
                        .rules
                        .push((at, statement.map_err(|fault| fault.cause)));
                    continue;
                }
                (owner, Ok(statement)) if cages || owner.is_some() => {
                    let terms = Terms {
                        side: Some(areas.side),
                        ..statement.terms
                    };
                    let mut entry = match owner.map(|owner| self.take(owner)) {
                        Some(Item::Grid(entry)) => entry,
                        Some(Item::Loose(loose)) => self.read_as_grid(*loose, terms),
                        _ => Entry::without_regions(
                            at,
                            Ok(Shape::of_any_side(areas.side)
                                .map_or(Board::EMPTY.into(), |shape| Puzzle::empty(shape).into())),
                        ),
                    };
                    entry.apply(statement, at);
                    self.finds[owner.unwrap_or(index)].item = Item::Grid(entry);
                    owner.unwrap_or(index)
                }
                (owner, statement) => {
                    let owner = owner.unwrap_or(index);
                    let fault = statement
                        .err()
                        .unwrap_or_else(|| Cause::LoneMap.shown(self.text, at));
                    self.finds[owner].item = Item::damaged(fault, self.finds[owner].span.start);
                    owner
                }
            };
            let owner = &mut self.finds[owner];
            owner.line = None;
            owner.signs.extend(signs);
            stated
                .into_iter()
                .for_each(|stated| owner.state(stated, self.text));
        }
    }

    /// Reads loose cells as a grid, because one is expected there.
    fn read_as_grid(&self, loose: Loose, terms: Terms) -> Entry {
        let at = loose.start(self.text);
        let grid = match loose {
            Loose::Square(square) if !matches!(square.cause, Cause::Threes | Cause::Boxes) => {
                let setting = Setting {
                    is_due: true,
                    terms: terms.or(square.setting.terms),
                    ..square.setting
                };
                puzzle_of(&square.cells, setting).map_err(|(cause, index)| {
                    cause.shown(
                        self.text,
                        crate::read::lines::offset(self.text, square.cells[index]),
                    )
                })
            }
            loose => Err(loose.into_fault(self.text, terms.side)),
        };
        Entry::without_regions(at, grid)
    }

    /// Next to a 9×9, a smaller grid on a line may be the start or the end of another.
    #[inline]
    fn refuse_if_cut_off(
        &self,
        mut entry: Entry,
        index: usize,
        earlier: &(usize, Option<Place>),
        context: &mut Context,
    ) -> Entry {
        let find = &self.finds[index];
        if let Ok(Grid::General(puzzle, _)) = &entry.grid
            && find.line.is_some()
            && find.stated.is_none()
            && puzzle.side() < 9
            && !puzzle.is_variant()
            && context.options.terms.sides().next().is_none()
        {
            let (side, next) = (
                puzzle.side(),
                self.finds.get(index + 1).and_then(Find::side),
            );
            if puzzle.clues().next().is_none() && (earlier.0 == 9 || next == Some(9)) {
                entry.grid = Err(Cause::Rejected(notation::Rejection::CutOff(side))
                    .shown(self.text, find.span.start));
            } else if earlier.0 == 9 && context.depth == 0 && notation::could_be_cut_off(puzzle) {
                context.remark(find.span.start, Remark::Smaller(side));
            }
        }
        entry
    }

    /// Loose cells as a grid, a damaged one, a sign of a rule, or nothing.
    fn account_for(
        &mut self,
        loose: Loose,
        index: usize,
        earlier: &(usize, Option<Place>),
        last: Option<&Entry>,
        context: &mut Context,
    ) -> Option<Entry> {
        let (find, later) = (&self.finds[index], &self.finds[index + 1..]);
        let next = later.iter().take(3).find(|next| next.entry().is_some());
        let line = find.line.as_ref().map(|line| line.start);
        let follows_on_line =
            line.is_some() && earlier.1.as_ref().is_some_and(|own| own.line == line);
        let leads_on_line = line.is_some() && next.is_some_and(|next| next.line == find.line);
        let shares_line = follows_on_line || leads_on_line;
        let sides = [
            Some(earlier.0).filter(|&side| side > 0 && (follows_on_line || !shares_line)),
            next.and_then(Find::side)
                .filter(|_| leads_on_line || !shares_line),
        ];
        let side = sides
            .into_iter()
            .flatten()
            .find(|&side| loose.is_damaged(side));
        let is_answer = last.is_some_and(|last| last.numbers().len() == loose.cells())
            && (follows_on_line && loose.is_nearly_full() || find.title.name.role.rank().is_some());
        let is_due = self.purpose == Purpose::Reply
            || is_answer
            || self.finds.len() == 1
                && !find.title.is_prose()
                && (self.purpose == Purpose::Puzzle
                    || loose.cells() == 81 && earlier.0 == 0 && self.purpose == Purpose::Any);
        let terms = find
            .stated
            .as_ref()
            .map_or_else(Terms::default, |stated| stated.statement.terms);
        if loose.is_square() && is_due {
            return Some(self.read_as_grid(loose, terms));
        }
        let is_stated = find.stated.as_ref().is_some_and(|stated| stated.is_meant);
        // Beside a larger grid, a few cells are an id.
        let is_id = shares_line
            && loose.is_square()
            && sides
                .into_iter()
                .flatten()
                .any(|side| 2 * loose.cells() < side * side);
        if loose.is_sure() && !is_id || is_stated || side.is_some() {
            let at = loose.start(self.text);
            return Some(Entry::new(
                at,
                Err(loose.into_fault(
                    self.text,
                    terms.sides().next().or(side).or(sides[0]).or(sides[1]),
                )),
            ));
        }
        if !shares_line
            && sides
                .into_iter()
                .flatten()
                .any(|side| side.abs_diff(loose.cells().isqrt()) <= 1)
        {
            let at = find.span.start;
            self.finds[index]
                .signs
                .push(Sign::new("a table of about the grid's size", at));
        } else {
            context.pass_over(loose.size(), || loose.into_fault(self.text, None));
        }
        None
    }
}

/// Where the last entry stood: the start of its line if it is all on one, and its end.
struct Place {
    line: Option<usize>,
    end: usize,
}

/// Whether a grid has one solution with no further rule. Only small grids are solved, which takes microseconds.
fn is_proper(grid: &Grid) -> bool {
    grid.numbers().len() <= 81 && !grid.is_variant() && notation::is_proper(&grid.puzzle())
}

//! A frame with room for a wall between any two cells: heavy for regions, light for cages.

use super::text::Text;
use super::wall_layout::{Wall, WallLayout};
use crate::grid::{Place, Shape};

/// The junction characters, indexed by the weights of the walls up, right, down and left as a number in base 3.
const JUNCTIONS: &str =
    " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

/// `widths` are those of the columns, and `cell` writes one of that width. Among boxes alone, a line between two
/// rows that has no wall is left out, and one between two columns is written as `joint`.
pub(super) fn draw(
    out: &mut Text,
    plan: &WallLayout,
    shape: Shape,
    (widths, joint): (&[usize], &str),
    cell: impl Fn(&mut Text, Place),
) {
    // Rows and columns count from 1, so that the cells around the grid have numbers too.
    let wall = |(row, column), step: [i8; 2]| match shape.at(row, column) {
        Some(place) => plan.wall(place, step),
        None => {
            let inside = shape
                .at(row + step[0] as usize, column + step[1] as usize)
                .is_some();
            Wall {
                of_region: inside,
                of_cage: inside,
            }
        }
    };
    let (right_of, below) = (|cell| wall(cell, [0, 1]), |cell| wall(cell, [1, 0]));
    // A region's wall is dashed where a cage crosses it.
    let sign = |wall: Wall, is_in_cage: bool, signs: [char; 4]| {
        signs[weight(wall) + usize::from(wall.of_region && !wall.of_cage && is_in_cage)]
    };
    let is_in_cage = |row, column| {
        shape
            .at(row, column)
            .is_some_and(|place| plan.cage(place).is_some())
    };
    let [rows, columns] = shape.extent();
    let is_drawn = |walls: &mut dyn Iterator<Item = Wall>| {
        !plan.has_only_boxes() || walls.map(weight).sum::<usize>() > 0
    };
    let has_walls = Vec::from_iter(
        (0..=columns).map(|column| is_drawn(&mut (1..=rows).map(|row| right_of((row, column))))),
    );
    let between = |out: &mut Text, column: usize, sign: char, line: char| match has_walls[column] {
        true => write!(out, "{sign}"),
        false => write!(out, "{}", joint.replace(' ', &line.to_string())),
    };
    let end_line = |out: &mut Text| {
        out.0.truncate(out.0.trim_ascii_end().len());
        out.push("\n");
    };
    for row in 0..=rows {
        if row > 0 {
            for column in 0..=columns {
                match shape.at(row, column) {
                    Some(place) => cell(out, place),
                    None => write!(
                        out,
                        "{:1$}",
                        "",
                        widths.get(column.wrapping_sub(1)).unwrap_or(&0)
                    ),
                }
                between(
                    out,
                    column,
                    sign(
                        right_of((row, column)),
                        is_in_cage(row, column),
                        [' ', '│', '┃', '┇'],
                    ),
                    ' ',
                );
            }
            end_line(out);
        }
        if !is_drawn(&mut (1..=columns).map(|column| below((row, column)))) {
            continue;
        }
        for column in 0..=columns {
            let line = sign(
                below((row, column)),
                is_in_cage(row, column),
                [' ', '─', '━', '┅'],
            );
            if let Some(&width) = widths.get(column.wrapping_sub(1)) {
                let total = shape
                    .at(row + 1, column)
                    .and_then(|place| plan.total(place))
                    .map(|total| total.to_string());
                let total = total
                    .filter(|total| total.len() <= width)
                    .unwrap_or_default();
                write!(
                    out,
                    "{total}{}",
                    line.to_string().repeat(width - total.len())
                );
            }
            let arms = [
                right_of((row, column)),
                below((row, column + 1)),
                right_of((row + 1, column)),
                below((row, column)),
            ];
            let junction = arms
                .into_iter()
                .fold(0, |index, arm| 3 * index + weight(arm));
            between(
                out,
                column,
                JUNCTIONS.chars().nth(junction).unwrap_or(' '),
                line,
            );
        }
        end_line(out);
    }
}

fn weight(wall: Wall) -> usize {
    if wall.of_region {
        2
    } else {
        usize::from(wall.of_cage)
    }
}

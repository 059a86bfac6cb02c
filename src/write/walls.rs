//! A frame with room for a wall between any two cells: heavy for regions, light for cages.

use super::text::Text;
use super::wall_layout::{Wall, WallLayout};
use crate::grid::{Place, Shape};

/// The junction characters, indexed by the weights of the walls up, right, down and left as a number in base 3.
const JUNCTIONS: &str =
    " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

/// `widths` are those of the columns, and `cell` writes one of that width.
pub(super) fn draw(
    out: &mut Text,
    plan: &WallLayout,
    shape: Shape,
    widths: &[usize],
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
    for row in 0..=shape.side() {
        for column in (0..=shape.side()).filter(|_| row > 0) {
            shape
                .at(row, column)
                .into_iter()
                .for_each(|place| cell(out, place));
            write!(
                out,
                "{}",
                sign(
                    right_of((row, column)),
                    is_in_cage(row, column),
                    [' ', '│', '┃', '┇']
                )
            );
        }
        out.push(if row > 0 { "\n" } else { "" });
        for column in 0..=shape.side() {
            if let Some(&width) = widths.get(column.wrapping_sub(1)) {
                let total = shape
                    .at(row + 1, column)
                    .and_then(|place| plan.total(place))
                    .map(|total| total.to_string());
                let total = total
                    .filter(|total| total.len() <= width)
                    .unwrap_or_default();
                let line = sign(
                    below((row, column)),
                    is_in_cage(row, column),
                    [' ', '─', '━', '┅'],
                );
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
            write!(out, "{}", JUNCTIONS.chars().nth(junction).unwrap_or(' '));
        }
        out.push("\n");
    }
}

fn weight(wall: Wall) -> usize {
    if wall.of_region {
        2
    } else {
        usize::from(wall.of_cage)
    }
}

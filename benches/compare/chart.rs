//! The results as a bar chart.

use crate::contender::Contender;
use crate::statistics::{Times, figure, speed};

const WIDTH: usize = 720;
const BAR: usize = 17;
/// Where the bars start, and how long the longest is.
const LEFT: usize = 200;
const SPAN: f64 = 460.0;

/// A group of bars for each set. The last contender is ours.
pub fn draw(sets: &[&str], contenders: &[Contender], results: &[Times]) -> String {
    let speeds: Vec<Vec<f64>> = results
        .iter()
        .map(|times| (0..contenders.len()).map(|c| speed(times, c)).collect())
        .collect();
    let fastest = speeds.iter().flatten().copied().fold(0.0, f64::max);
    let mut parts = vec![text(
        16,
        28,
        "font-size=\"15\" font-weight=\"bold\"",
        &format!(
            "Speed on one thread, whole process ({} = 1)",
            contenders[0].name
        ),
    )];
    let mut y = 48;
    for (set, speeds) in sets.iter().zip(&speeds) {
        parts.push(text(16, y + 12, "font-weight=\"bold\"", set));
        for (index, (contender, &speed)) in contenders.iter().zip(speeds).enumerate() {
            let colour = if index + 1 == contenders.len() {
                "#1a6fc9"
            } else {
                "#a9b1ba"
            };
            let length = (SPAN * speed / fastest).ceil() as usize;
            parts.push(text(
                LEFT - 8,
                y + 12,
                "text-anchor=\"end\"",
                &contender.name,
            ));
            parts.push(format!(
                "<rect x=\"{LEFT}\" y=\"{y}\" width=\"{length}\" height=\"{}\" fill=\"{colour}\"/>",
                BAR - 3
            ));
            parts.push(text(LEFT + length + 6, y + 12, "", &figure(speed)));
            y += BAR;
        }
        y += BAR;
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{y}\" font-family=\"sans-serif\" font-size=\"12\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}\n</svg>\n",
        parts.join("\n")
    )
}

fn text(x: usize, y: usize, attributes: &str, content: &str) -> String {
    format!(
        "<text x=\"{x}\" y=\"{y}\" {attributes}>{}</text>",
        content.replace('&', "&amp;").replace('<', "&lt;")
    )
}

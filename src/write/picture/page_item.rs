//! A drawing as one line of text, which passes from the thread that made it to the book.

use super::drawing::draw;
use super::pen::{FONT, escaped};
use crate::grid::Puzzle;
use crate::write::report::{Figure, Subject};
use crate::write::text::Text;

/// One picture with its caption. Every text field is markup, with users' text escaped.
pub(super) struct PageItem<'a> {
    /// Whether the item goes at the back, under the number of the item before it.
    pub is_answer: bool,
    /// A name that follows the number in the caption, or empty.
    name: &'a str,
    pub remark: &'a str,
    pub source: &'a str,
    view: &'a str,
    markup: &'a str,
}

pub(in crate::write) fn write_items(
    out: &mut Text,
    subject: &Subject,
    figure: &Figure,
    with_source: bool,
) {
    let source = escaped(
        &subject
            .origin
            .map(|origin| origin.to_string())
            .unwrap_or_default(),
    );
    let remark = escaped(figure.remark.as_deref().unwrap_or_default());
    let mut item = |role: &str, name: &str, remark: &str, solution: Option<&Puzzle>| {
        let (view, markup) = subject
            .puzzle
            .map(|grid| draw(grid, solution))
            .map_or(([0.0, 0.0, 1.0, 1.0], String::new()), |drawing| {
                (drawing.view, drawing.markup)
            });
        let view = view.map(|length| format!("{length:.0}")).join(" ");
        writeln!(out, "{role}\t{name}\t{remark}\t{source}\t{view}\t{markup}");
    };
    item(
        "puzzle",
        if with_source || figure.solution.is_some() {
            &source
        } else {
            ""
        },
        &remark,
        figure.solution.as_ref(),
    );
    if let Some(answer) = &figure.answer {
        item("answer", "", "", Some(answer));
    }
}

impl<'a> PageItem<'a> {
    pub fn parse(line: &'a str) -> Option<Self> {
        let [role, name, remark, source, view, markup] =
            Vec::from_iter(line.split('\t')).try_into().ok()?;
        Some(Self {
            is_answer: role == "answer",
            name,
            remark,
            source,
            view,
            markup,
        })
    }

    pub fn caption(&self, number: u64) -> String {
        let numbered = format!(
            "{} {number}",
            if self.is_answer { "Answer" } else { "Puzzle" }
        );
        let parts = [&numbered, self.remark, self.name].into_iter();
        Vec::from_iter(parts.filter(|part| !part.is_empty())).join(" · ")
    }

    /// The picture's height divided by its width.
    pub fn aspect(&self) -> f32 {
        let length = |index| {
            self.view
                .split(' ')
                .nth(index)
                .and_then(|length| length.parse().ok())
                .unwrap_or(1.0f32)
        };
        length(3) / length(2)
    }

    /// The picture as an `svg` element with these further attributes.
    pub fn svg(&self, attributes: &str) -> String {
        let style =
            r#"preserveAspectRatio="xMidYMin" stroke-linecap="round" stroke-linejoin="round""#;
        format!(
            r#"<svg {attributes} viewBox="{}" {style} {FONT}>{}</svg>"#,
            self.view, self.markup
        )
    }
}

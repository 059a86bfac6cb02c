//! The `html` format: numbered pages that fit both A4 and Letter paper.

use super::page_item::PageItem;
use crate::write::text::Text;

/// The area for figures that fits both A4 and Letter, in millimetres.
const AREA: (u32, u32) = (184, 232);
const CAPTION_HEIGHT: u32 = 13;
const ANSWERS_PER_PAGE: u8 = 6;

pub(super) struct HtmlPages {
    /// The title, already escaped.
    title: Option<String>,
    per_page: u8,
    pages: u64,
    /// How many more figures the last page takes.
    room: u8,
    is_at_answers: bool,
}

impl HtmlPages {
    pub fn open(out: &mut Text, title: Option<String>, per_page: u8) -> Self {
        writeln!(
            out,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">"
        );
        writeln!(
            out,
            "<title>{}</title>\n<style>\n{}",
            title.as_deref().unwrap_or("Sudoku"),
            include_str!("book.css")
        );
        for (selector, per_page) in [("section", per_page), ("section.answers", ANSWERS_PER_PAGE)] {
            let across = if per_page <= 2 { 1 } else { 2 };
            let (width, height) = (AREA.0 / across, AREA.1 / (u32::from(per_page) / across));
            let room = height - CAPTION_HEIGHT;
            writeln!(
                out,
                "{selector} {{ --width: {width}mm; --height: {height}mm; --room: {room}mm; }}"
            );
        }
        out.push("</style>\n</head>\n<body>\n");
        Self {
            title,
            per_page,
            pages: 0,
            room: 0,
            is_at_answers: false,
        }
    }

    pub fn add(&mut self, out: &mut Text, item: &PageItem, number: u64) {
        if self.room == 0 || item.is_answer != self.is_at_answers {
            self.end_page(out);
            let (class, room) = if item.is_answer {
                (" class=\"answers\"", ANSWERS_PER_PAGE)
            } else {
                ("", self.per_page)
            };
            let heading = Vec::from_iter(
                self.title
                    .as_deref()
                    .into_iter()
                    .chain(item.is_answer.then_some("Answers")),
            );
            writeln!(
                out,
                "<section{class}>\n<header>{}</header>",
                heading.join(" · ")
            );
            (self.pages, self.room, self.is_at_answers) = (self.pages + 1, room, item.is_answer);
        }
        self.room -= 1;
        writeln!(
            out,
            "<figure title=\"{}\">\n<figcaption>{}</figcaption>\n{}\n</figure>",
            item.source,
            item.caption(number),
            item.svg("role=\"img\"")
        );
    }

    fn end_page(&self, out: &mut Text) {
        if self.pages > 0 {
            writeln!(out, "<footer>{}</footer>\n</section>", self.pages);
        }
    }

    pub fn close(&self, out: &mut Text) {
        self.end_page(out);
        out.push("</body>\n</html>\n");
    }
}

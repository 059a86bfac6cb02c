//! The `html` format: pages to print from a browser.

use super::page::{CAPTION, GAP, HEADING, HEIGHT, Page, Paper, WIDTH};
use super::svg::{element, escaped};
use crate::write::text::Text;

pub(super) const END: &str = "</body>\n</html>\n";

pub(super) fn begin(out: &mut Text, title: Option<&str>, paper: Option<Paper>) {
    let title = escaped(title.unwrap_or("Sudoku"));
    let size = match paper {
        None => "auto",
        Some(Paper::A4) => "A4",
        Some(Paper::Letter) => "letter",
    };
    writeln!(
        out,
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>{title}</title>
<style>
@page {{ size: {size}; margin: 12mm; }}
body {{ margin: 0 auto; width: {WIDTH}mm; color: #000; background: #fff; font-family: Helvetica, Arial, sans-serif; text-align: center; }}
section {{ position: relative; display: flex; flex-wrap: wrap; align-content: flex-start; height: {HEIGHT}mm; break-inside: avoid; }}
section + section {{ break-before: page; }}
header, figcaption {{ overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }}
header {{ width: 100%; height: {HEADING}mm; font-size: 16pt; font-weight: bold; }}
footer {{ position: absolute; bottom: 0; width: 100%; font-size: 9pt; }}
figure {{ margin: 0; width: var(--width); height: var(--height); }}
figcaption, figure svg {{ display: block; margin: 0 auto; width: calc(var(--width) - {GAP}mm); }}
figcaption {{ height: {CAPTION}mm; font-size: 10pt; line-height: {CAPTION}mm; }}
figure svg {{ height: calc(var(--height) - {CAPTION}mm - {GAP}mm); }}
</style>
</head>
<body>"#
    );
}

pub(super) fn page(out: &mut Text, page: &Page) {
    let [width, height] = page.slot();
    let style = format!("--width: {width}mm; --height: {height}mm");
    writeln!(out, r#"<section style="{style}">"#);
    writeln!(out, "<header>{}</header>", escaped(&page.heading));
    for (caption, picture) in &page.figures {
        writeln!(out, r#"<figure title="{}">"#, escaped(&picture.source));
        writeln!(out, "<figcaption>{}</figcaption>", escaped(caption));
        writeln!(out, "{}\n</figure>", element(picture, r#"role="img""#));
    }
    writeln!(out, "<footer>{}</footer>\n</section>", page.number);
}

//! The `pdf` format: a drawing as PDF's operators, and pages of drawings as a document.

use std::io::{self, Write};

use flate2::write::ZlibEncoder;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Name, Pdf, Rect, Ref, Str, TextStr};

use super::page::{CAPTION, GAP, HEADING, HEIGHT, Page, WIDTH};
use super::pen::{Colour, DASH, Ink, Label, Mark, PLAIN, Pen, Point, Stroke};
use super::{Paper, helvetica};

/// Printer's points in a millimetre.
const POINTS: f32 = 72.0 / 25.4;
const FONTS: [Name; 2] = [Name(b"Helvetica"), Name(b"Helvetica-Bold")];
const ENCODING: Name = Name(b"WinAnsiEncoding");
const TREE: Ref = Ref::new(1);

pub(super) struct Document {
    pdf: Pdf,
    /// Width and height, in millimetres.
    paper: [f32; 2],
    pages: Vec<Ref>,
    unused: Ref,
}

impl Document {
    pub fn new(title: Option<&str>, paper: Option<Paper>) -> Self {
        let (mut pdf, mut unused) = (Pdf::new(), TREE.next());
        pdf.catalog(unused.bump()).pages(TREE);
        let title = TextStr(title.unwrap_or("Sudoku"));
        pdf.document_info(unused.bump()).title(title);
        let paper = match paper {
            Some(Paper::Letter) => [215.9, 279.4],
            _ => [210.0, 297.0],
        };
        Self {
            pdf,
            paper,
            pages: Vec::new(),
            unused,
        }
    }

    pub fn add(&mut self, page: &Page) -> io::Result<()> {
        // From here on, lengths are in millimetres from the top left of what is printed.
        let [left, top] =
            [self.paper[0] - WIDTH, self.paper[1] + HEIGHT].map(|length| length / 2.0 * POINTS);
        let mut content = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        writeln!(content, "{POINTS} 0 0 -{POINTS} {left} {top} cm")?;
        let mut words = Pen::default();
        let mut say = |text: &str, at: Point, points: f32, room: f32, ink: Ink| {
            let width = helvetica::width(text, ink == Ink::Bold);
            let label = || Label::new(at, (points / POINTS).min(room / width), text);
            words.labels((!text.is_empty()).then(label), ink);
        };
        let (head, foot) = (Point(WIDTH / 2.0, 3.3), Point(WIDTH / 2.0, HEIGHT - 1.8));
        say(&page.heading, head, 16.0, WIDTH, Ink::Bold);
        say(&page.number.to_string(), foot, 9.0, WIDTH, PLAIN);
        let [width, height] = page.slot();
        for (index, (caption, picture)) in (0..).zip(&page.figures) {
            let middle = width * (f32::from(index % page.across()) + 0.5);
            let top = HEADING + height * f32::from(index / page.across());
            let above = Point(middle, top + CAPTION / 2.0);
            say(caption, above, 10.0, width - GAP, PLAIN);
            let [x, y, across, down] = picture.view;
            let scale = ((width - GAP) / across).min((height - CAPTION - GAP) / down);
            let x = middle - scale * (x + across / 2.0);
            let y = top + CAPTION - scale * y;
            write!(content, "q {scale} 0 0 {scale} {x} {y} cm ")?;
            writeln!(content, "{} Q", picture.code)?;
        }
        writeln!(content, "{}", code(&words.0))?;
        let [own, stream] = [(); 2].map(|()| self.unused.bump());
        self.pdf.page(own).parent(TREE).contents(stream);
        let bytes = content.finish()?;
        self.pdf.stream(stream, &bytes).filter(Filter::FlateDecode);
        self.pages.push(own);
        Ok(())
    }

    pub fn finish(mut self) -> Vec<u8> {
        let fonts = FONTS.map(|name| {
            let font = self.unused.bump();
            let mut entry = self.pdf.type1_font(font);
            entry.base_font(name).encoding_predefined(ENCODING);
            (name, font)
        });
        let [width, height] = self.paper.map(|length| (length * POINTS).round());
        let mut tree = self.pdf.pages(TREE);
        tree.count(self.pages.len() as i32).kids(self.pages);
        tree.media_box(Rect::new(0.0, 0.0, width, height));
        tree.resources().fonts().pairs(fonts);
        drop(tree);
        self.pdf.finish()
    }
}

/// Operators, all on one line, for axes that run right and down.
pub(super) fn code(marks: &[Mark]) -> String {
    let mut content = Content::new();
    content.set_line_cap(LineCapStyle::RoundCap);
    content.set_line_join(LineJoinStyle::RoundJoin);
    for mark in marks {
        content.save_state();
        draw(&mut content, mark);
        content.restore_state();
    }
    // Strings that are not ASCII are written in hexadecimal, so nothing is lost.
    String::from_utf8_lossy(&content.finish()).replace('\n', " ")
}

fn rgb(colour: Colour) -> Option<[f32; 3]> {
    let digits = colour.strip_prefix('#')?;
    let (number, bits) = (u32::from_str_radix(digits, 16).ok()?, 4 * digits.len() / 3);
    let most = (1 << bits) - 1;
    Some([2, 1, 0].map(|index| (number >> (bits * index) & most) as f32 / most as f32))
}

fn draw(content: &mut Content, mark: &Mark) {
    match *mark {
        Mark::Lines(ref lines, fill, stroke) => paint(content, fill, stroke, |content| {
            lines.iter().for_each(|line| trace(content, line))
        }),
        Mark::Dashes(ref lines, stroke) => {
            content.set_dash_pattern(DASH, 0.0);
            content.set_line_cap(LineCapStyle::ButtCap);
            draw(content, &Mark::Lines(lines.clone(), "none", stroke));
        }
        Mark::Circle(centre, radius, fill, stroke) => {
            paint(content, fill, stroke, |own| circle(own, centre, radius))
        }
        Mark::Labels(ref labels, ink) => labels.iter().for_each(|own| write(content, own, ink)),
    }
}

fn paint(content: &mut Content, fill: Colour, stroke: Stroke, path: impl FnOnce(&mut Content)) {
    let (inside, edge) = (rgb(fill), rgb(stroke.0));
    if let Some([red, green, blue]) = inside {
        content.set_fill_rgb(red, green, blue);
    }
    if let Some([red, green, blue]) = edge {
        content.set_stroke_rgb(red, green, blue);
        content.set_line_width(stroke.1);
    }
    path(content);
    match (inside, edge) {
        (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
        (Some(_), None) => content.fill_nonzero(),
        (None, _) => content.stroke(),
    };
}

fn trace(content: &mut Content, line: &[Point]) {
    for (index, &Point(x, y)) in line.iter().enumerate() {
        match index {
            0 => content.move_to(x, y),
            _ => content.line_to(x, y),
        };
    }
}

/// PDF has no circles, but a cubic curve is within a thousandth of a quarter of one.
fn circle(content: &mut Content, centre: Point, radius: f32) {
    const HANDLE: f32 = 0.5523;
    let mut from = Point(radius, 0.0);
    trace(content, &[centre + from]);
    for _ in 0..4 {
        let to = from.turned();
        let [a, b, end] = [from + to * HANDLE, to + from * HANDLE, to].map(|point| centre + point);
        content.cubic_to(a.0, a.1, b.0, b.1, end.0, end.1);
        from = to;
    }
}

fn write(content: &mut Content, Label { foot, size, text }: &Label, ink: Ink) {
    if let Ink::Plain(colour) = ink
        && let Some([red, green, blue]) = rgb(colour)
    {
        content.set_fill_rgb(red, green, blue);
    }
    let is_bold = ink == Ink::Bold;
    let left = foot.0 - size * helvetica::width(text, is_bold) / 2.0;
    let byte = |character| helvetica::byte(character).unwrap_or(b'?');
    let bytes = Vec::from_iter(text.chars().map(byte));
    let font = FONTS[usize::from(is_bold)];
    content.begin_text().set_font(font, *size);
    content.set_text_matrix([1.0, 0.0, 0.0, -1.0, left, foot.1]);
    content.show(Str(&bytes)).end_text();
}

//! Workbooks, and files that are not text.

use std::io::{Cursor, Write};

use crate::common::writers::rows;
use crate::program::*;

/// For each row, its cells from column A on.
type Sheet = Vec<Vec<String>>;

fn zipped(parts: &[(String, String)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        archive
            .start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn xlsx_of(sheets: &[String]) -> Vec<u8> {
    const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let each = |part: &dyn Fn(usize) -> String| String::from_iter((1..=sheets.len()).map(part));
    let names = each(&|n| format!(r#"<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>"#));
    let links = each(&|n| {
        format!(
            r#"<Relationship Id="r{n}" Type="{RELATION}/worksheet" Target="worksheets/{n}.xml"/>"#
        )
    });
    let mut parts = vec![
        (
            "_rels/.rels".into(),
            format!(
                r#"<Relationships><Relationship Id="r" Type="{RELATION}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
            ),
        ),
        (
            "xl/workbook.xml".into(),
            format!(r#"<workbook xmlns:r="{RELATION}"><sheets>{names}</sheets></workbook>"#),
        ),
        (
            "xl/_rels/workbook.xml.rels".into(),
            format!("<Relationships>{links}</Relationships>"),
        ),
    ];
    parts.extend((1..).zip(sheets).map(|(n, rows)| {
        (
            format!("xl/worksheets/{n}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        )
    }));
    zipped(&parts)
}

fn xlsx(sheets: &[Sheet]) -> Vec<u8> {
    let cell = |row: usize, column: char, text: &String| match text.len() {
        0 => String::new(),
        1 => format!(r#"<c r="{column}{row}"><v>{text}</v></c>"#),
        _ => format!(r#"<c r="{column}{row}" t="inlineStr"><is><t>{text}</t></is></c>"#),
    };
    let row = |(row, cells): (usize, &Vec<String>)| {
        format!(
            r#"<row r="{row}">{}</row>"#,
            String::from_iter(
                ('A'..)
                    .zip(cells)
                    .map(|(column, text)| cell(row, column, text))
            )
        )
    };
    xlsx_of(&Vec::from_iter(
        sheets
            .iter()
            .map(|sheet| (1..).zip(sheet).map(row).collect()),
    ))
}

fn ods(sheets: &[Sheet]) -> Vec<u8> {
    let cell = |text: &String| match text.len() {
        0 => "<table:table-cell/>".into(),
        _ => format!(
            r#"<table:table-cell office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        ),
    };
    let row = |cells: &Vec<String>| {
        format!(
            "<table:table-row>{}</table:table-row>",
            String::from_iter(cells.iter().map(cell))
        )
    };
    let table = |(n, sheet): (usize, &Sheet)| {
        format!(
            r#"<table:table table:name="S{n}">{}</table:table>"#,
            String::from_iter(sheet.iter().map(row))
        )
    };
    zipped(&[
        (
            "mimetype".into(),
            "application/vnd.oasis.opendocument.spreadsheet".into(),
        ),
        (
            "META-INF/manifest.xml".into(),
            "<manifest:manifest/>".into(),
        ),
        (
            "content.xml".into(),
            format!(
                "<office:document-content>{}</office:document-content>",
                String::from_iter(sheets.iter().enumerate().map(table))
            ),
        ),
    ])
}

fn grid(board: &str) -> Sheet {
    rows(board)
        .iter()
        .map(|row| {
            row.chars()
                .map(|c| c.to_string().replace('.', ""))
                .collect()
        })
        .collect()
}

#[test]
fn each_sheet_is_a_grid_or_a_table() {
    let unfinished = format!("{:.<81}", &HARD[..72]);
    let mut offset = grid(HARD);
    offset
        .iter_mut()
        .for_each(|row| row.insert(0, String::new()));
    offset.splice(..0, [vec!["Tuesday's puzzle".into()], Vec::new()]);
    let table = vec![
        vec!["note".into(), "puzzle".into()],
        vec!["a, b".into(), PUZZLE.into()],
    ];
    for book in [xlsx, ods] {
        run(
            "convert",
            book(&[
                grid(PUZZLE),
                offset.clone(),
                table.clone(),
                grid(&unfinished),
            ]),
        )
        .assert(&[PUZZLE, HARD, PUZZLE, &unfinished], 0);
        run(
            "check --fields note,verdict -f csv",
            book(std::slice::from_ref(&table)),
        )
        .assert(&["note,verdict", "\"a, b\",unique"], 0);
    }
}

#[test]
fn a_workbook_that_unpacks_past_the_limit_is_refused() {
    let corners = r#"<row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>2</v></c></row>"#;
    run("convert", xlsx_of(&[corners.into()]))
        .assert(&[], 2)
        .says("past the limit of 256 MiB");
    // The size of its last part, as the archive's directory states it.
    let mut large = xlsx(&[grid(PUZZLE)]);
    let entry = large
        .windows(4)
        .rposition(|mark| mark == b"PK\x01\x02")
        .unwrap();
    large[entry + 24..entry + 28].copy_from_slice(&(300u32 << 20).to_le_bytes());
    run("convert", large)
        .assert(&[], 2)
        .says("past the limit of 256 MiB");
}

#[test]
fn any_other_binary_file_is_named_with_the_way_out() {
    for (bytes, message) in [
        (
            zipped(&[("a.txt".into(), PUZZLE.into())]),
            "a zip archive, so unpack it first: unzip -p",
        ),
        (b"\xfd7zXZ\0\0".into(), "xz -dc"),
        (
            b"PAR1\x15\x04".into(),
            "a Parquet file, so convert it to CSV",
        ),
        (b"%PDF-1.7\n1 0 obj\n".into(), "a PDF, which cannot be read"),
        (b"\x89PNG\r\n\x1a\n\0".into(), "a PNG picture"),
        (b"\x7fELF\x02\0\0\n".into(), "binary data, not text"),
    ] {
        run("solve", bytes).assert(&[], 2).says(message);
    }
}

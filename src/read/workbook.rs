//! A workbook's sheets, each as CSV.

use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Ods, Reader, Xlsx};

use super::Refusal;
use super::binary::ZIP;
use super::fault::WORKBOOK_LIMIT;

/// The refusal of an archive, which may be a workbook.
pub(crate) const ARCHIVE: Refusal = Refusal::Binary(ZIP);

/// A sheet's cells that are not empty, each with its row and column.
type Cells = Vec<((u32, u32), String)>;

fn damaged(error: impl ToString) -> Refusal {
    Refusal::Workbook(error.to_string())
}

pub(crate) fn sheets(bytes: &[u8]) -> Result<Vec<Vec<u8>>, Refusal> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).or(Err(ARCHIVE))?;
    let is_xlsx = archive.index_for_name("xl/workbook.xml").is_some();
    let is_ods = archive.by_name("mimetype").is_ok_and(|kind| {
        io::read_to_string(kind.take(99)).is_ok_and(|kind| kind.contains("spreadsheet"))
    });
    if !is_xlsx && !is_ods {
        return Err(ARCHIVE);
    }
    if archive.decompressed_size() > Some(WORKBOOK_LIMIT.into()) {
        return Err(Refusal::LargeWorkbook);
    }
    // The sizes that an archive states may be false, so its parts are also measured.
    let mut room = WORKBOOK_LIMIT;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or(Refusal::LargeWorkbook)?;
    }
    let sheets = match is_xlsx {
        true => xlsx(bytes).map_err(damaged)?,
        false => ods(bytes).map_err(damaged)?,
    };
    let mut room = WORKBOOK_LIMIT;
    sheets.into_iter().map(|own| csv(own, &mut room)).collect()
}

/// Reads cell by cell, since a dense range with two cells in far corners would fill memory.
fn xlsx(bytes: &[u8]) -> Result<Vec<Cells>, calamine::XlsxError> {
    let (mut book, mut sheets) = (Xlsx::new(Cursor::new(bytes))?, Vec::new());
    let mut all = book.sheets_metadata().to_vec();
    all.retain(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    for sheet in all {
        let (mut reader, mut cells) = (book.worksheet_cells_reader(&sheet.name)?, Vec::new());
        while let Some(cell) = reader.next_cell()? {
            let value = DataRef::clone(cell.get_value()).into();
            cells.push((cell.get_position(), text_of(&value)));
        }
        sheets.push(cells);
    }
    Ok(sheets)
}

fn ods(bytes: &[u8]) -> Result<Vec<Cells>, calamine::OdsError> {
    let sheets = Ods::new(Cursor::new(bytes))?.worksheets();
    let cells = |(_, range): (_, calamine::Range<Data>)| {
        let (top, left) = range.start().unwrap_or_default();
        let cell =
            |(row, column, value)| ((top + row as u32, left + column as u32), text_of(value));
        range.used_cells().map(cell).collect()
    };
    Ok(sheets.into_iter().map(cells).collect())
}

fn text_of(value: &Data) -> String {
    match value {
        // A number this large has lost digits, and scientific notation shows that.
        Data::Float(number) if number.abs() >= 1e15 => format!("{number:E}"),
        value => value.to_string(),
    }
}

/// The sheet from A1 on. `room` is how many bytes the workbook's text may still have.
fn csv(mut cells: Cells, room: &mut u64) -> Result<Vec<u8>, Refusal> {
    cells.retain(|(_, text)| !text.is_empty());
    cells.sort_by_key(|(place, _)| *place);
    cells.dedup_by_key(|(place, _)| *place);
    let (mut height, mut width, mut length) = (0, 0, 0);
    for ((row, column), text) in &cells {
        height = u64::max(height, u64::from(*row) + 1);
        width = u64::max(width, u64::from(*column) + 1);
        length += text.len() as u64;
    }
    // A grid's last row or column may be empty, and so not be stored.
    if height.abs_diff(width) <= 2 && cells.iter().all(|(_, text)| text.len() <= 2) {
        (height, width) = (height.max(width), height.max(width));
    }
    let size = height.saturating_mul(width).saturating_add(length);
    *room = room.checked_sub(size).ok_or(Refusal::LargeWorkbook)?;
    let (mut text, mut cells) = (Vec::new(), cells.into_iter().peekable());
    for index in 0..height * width {
        let place = ((index / width) as u32, (index % width) as u32);
        let (_, mut cell) = cells.next_if(|(own, _)| *own == place).unwrap_or_default();
        if cell.contains([',', '"', '\n', '\r']) {
            cell = format!("\"{}\"", cell.replace('"', "\"\""));
        }
        text.extend(cell.bytes());
        let is_last = (index + 1) % width == 0;
        text.push(if is_last { b'\n' } else { b',' });
    }
    Ok(text)
}

//! A workbook's sheets, each as CSV.

use std::io::{self, Cursor, Read};

use calamine::{Data, DataRef, Ods, Reader, Xlsx};

use super::binary::ZIP;
use super::fault::Refusal;

/// The most bytes that a workbook may unpack to.
pub(crate) const LIMIT: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub(crate) enum WorkbookError {
    #[error(transparent)]
    Other(Refusal),
    #[error("a workbook that unpacks past the limit of {} MiB; save its sheet as CSV", LIMIT >> 20)]
    Large,
    #[error("a workbook that cannot be read: {0}")]
    Damaged(String),
}

/// A sheet's cells that are not empty, each with its row and column.
type Cells = Vec<((u32, u32), String)>;

fn damaged(error: impl ToString) -> WorkbookError {
    WorkbookError::Damaged(error.to_string())
}

/// Whether a refusal is of what may be a workbook.
pub(crate) fn may_be(refusal: &Refusal) -> bool {
    *refusal == Refusal::Binary(ZIP)
}

pub(crate) fn sheets(bytes: &[u8]) -> Result<Vec<Vec<u8>>, WorkbookError> {
    let other = || WorkbookError::Other(Refusal::Binary(ZIP));
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| other())?;
    let is_xlsx = archive.index_for_name("xl/workbook.xml").is_some();
    let is_ods = archive.by_name("mimetype").is_ok_and(|kind| {
        io::read_to_string(kind.take(99)).is_ok_and(|kind| kind.contains("spreadsheet"))
    });
    if !is_xlsx && !is_ods {
        return Err(other());
    }
    if archive
        .decompressed_size()
        .is_some_and(|size| size > LIMIT.into())
    {
        return Err(WorkbookError::Large);
    }
    // The sizes that an archive states may be false, so its parts are also measured.
    let mut room = LIMIT;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or(WorkbookError::Large)?;
    }
    let (sheets, mut room) = (if is_xlsx { xlsx(bytes) } else { ods(bytes) }?, LIMIT);
    sheets
        .into_iter()
        .map(|cells| csv(cells, &mut room))
        .collect()
}

/// Reads cell by cell, since a dense range with two cells in far corners would fill memory.
fn xlsx(bytes: &[u8]) -> Result<Vec<Cells>, WorkbookError> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let is_cells = |sheet: &&calamine::Sheet| sheet.typ == calamine::SheetType::WorkSheet;
    let names = Vec::from_iter(
        book.sheets_metadata()
            .iter()
            .filter(is_cells)
            .map(|sheet| sheet.name.clone()),
    );
    let sheet = |name: String| {
        let (mut reader, mut cells) = (book.worksheet_cells_reader(&name)?, Vec::new());
        while let Some(cell) = reader.next_cell()? {
            cells.push((
                cell.get_position(),
                text_of(&DataRef::clone(cell.get_value()).into()),
            ));
        }
        Ok::<_, calamine::XlsxError>(cells)
    };
    names
        .into_iter()
        .map(sheet)
        .collect::<Result<_, _>>()
        .map_err(damaged)
}

fn ods(bytes: &[u8]) -> Result<Vec<Cells>, WorkbookError> {
    let sheets = Ods::new(Cursor::new(bytes))
        .map_err(damaged)?
        .worksheets()
        .into_iter();
    let cells = |(_, range): (_, calamine::Range<Data>)| {
        let (top, left) = range.start().unwrap_or_default();
        range
            .used_cells()
            .map(|(row, column, value)| ((top + row as u32, left + column as u32), text_of(value)))
            .collect()
    };
    Ok(sheets.map(cells).collect())
}

fn text_of(value: &Data) -> String {
    match value {
        // A number this large has lost digits, and scientific notation shows that.
        Data::Float(number) if number.abs() >= 1e15 => format!("{number:E}"),
        value => value.to_string(),
    }
}

/// The sheet from A1 on. `room` is how many bytes the workbook's text may still have.
fn csv(mut cells: Cells, room: &mut u64) -> Result<Vec<u8>, WorkbookError> {
    cells.retain(|(_, text)| !text.is_empty());
    cells.sort_by_key(|(place, _)| *place);
    cells.dedup_by_key(|(place, _)| *place);
    let extent = |(height, width): (u64, u64), ((row, column), _): &((u32, u32), _)| {
        (
            height.max(u64::from(*row) + 1),
            width.max(u64::from(*column) + 1),
        )
    };
    let (mut height, mut width) = cells.iter().fold((0, 0), extent);
    // A grid's last row or column may be empty, and so not be stored.
    if height.abs_diff(width) <= 2 && cells.iter().all(|(_, text)| text.len() <= 2) {
        (height, width) = (height.max(width), height.max(width));
    }
    let size = height
        .saturating_mul(width)
        .saturating_add(cells.iter().map(|(_, text)| text.len() as u64).sum());
    *room = room.checked_sub(size).ok_or(WorkbookError::Large)?;
    let (mut text, mut cells) = (Vec::new(), cells.into_iter().peekable());
    for place in
        (0..height as u32).flat_map(|row| (0..width as u32).map(move |column| (row, column)))
    {
        match cells.next_if(|(own, _)| *own == place) {
            Some((_, cell)) if cell.contains([',', '"', '\n', '\r']) => {
                text.extend(format!("\"{}\"", cell.replace('"', "\"\"")).bytes())
            }
            cell => text.extend(cell.unwrap_or_default().1.bytes()),
        }
        text.push(if u64::from(place.1) + 1 == width {
            b'\n'
        } else {
            b','
        });
    }
    Ok(text)
}

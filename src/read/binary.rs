//! Recognises files that are not text, and says how to convert each kind.

/// How many bytes are searched for a NUL, which no text has.
const SAMPLE: usize = 8192;

const RETYPE: &str = "which cannot be read; type the puzzle in, or copy its text";
const TO_CSV: &str = "which cannot be read; export it as CSV";

/// A kind of binary file. Its message says what the file is, and what to do about it.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{0}, {1}")]
pub(crate) struct Binary(&'static str, &'static str);

/// A workbook is a zip archive too.
pub(crate) const ZIP: Binary = Binary(
    "a zip archive",
    "so unpack it first: unzip -p FILE | ninefold",
);

/// The bytes that mark a kind of file, and where they stand.
const KINDS: [(usize, &[u8], Binary); 20] = [
    (0, b"PK\x03\x04", ZIP),
    (
        0,
        b"\xfd7zXZ",
        Binary("an xz file", "so unpack it first: xz -dc FILE | ninefold"),
    ),
    (
        4,
        b"1AY&SY",
        Binary(
            "a bzip2 file",
            "so unpack it first: bzip2 -dc FILE | ninefold",
        ),
    ),
    (
        0,
        b"\x28\xb5\x2f\xfd",
        Binary(
            "a Zstandard file",
            "so unpack it first: zstd -dc FILE | ninefold",
        ),
    ),
    (
        0,
        b"7z\xbc\xaf",
        Binary(
            "a 7z archive",
            "so unpack it first: 7z e -so FILE | ninefold",
        ),
    ),
    (
        0,
        b"Rar!\x1a",
        Binary(
            "a RAR archive",
            "so unpack it first: unrar p FILE | ninefold",
        ),
    ),
    (
        257,
        b"ustar\0",
        Binary(
            "a tar archive",
            "so unpack it first: tar -xOf FILE | ninefold",
        ),
    ),
    (
        257,
        b"ustar  \0",
        Binary(
            "a tar archive",
            "so unpack it first: tar -xOf FILE | ninefold",
        ),
    ),
    (
        0,
        b"PAR1\x15",
        Binary(
            "a Parquet file",
            "so convert it to CSV first, as with pandas or DuckDB",
        ),
    ),
    (0, b"ARROW1\0", Binary("an Arrow file", TO_CSV)),
    (
        0,
        b"SQLite format 3\0",
        Binary("an SQLite database", TO_CSV),
    ),
    (0, b"\x93NUMPY", Binary("a NumPy array", TO_CSV)),
    (0, b"\x89HDF", Binary("an HDF5 file", TO_CSV)),
    (
        0,
        b"\xd0\xcf\x11\xe0",
        Binary(
            "an old or encrypted Office file",
            "so save it as .xlsx or CSV",
        ),
    ),
    (0, b"%PDF-", Binary("a PDF", RETYPE)),
    (0, b"\x89PNG", Binary("a PNG picture", RETYPE)),
    (0, b"\xff\xd8\xff", Binary("a JPEG picture", RETYPE)),
    (0, b"GIF8", Binary("a GIF picture", RETYPE)),
    (8, b"WEBPVP8", Binary("a WebP picture", RETYPE)),
    (4, b"ftyphei", Binary("a HEIC picture", RETYPE)),
];

impl Binary {
    /// The kind of binary file that starts with these bytes, or `None` if it may be text.
    pub(super) fn of(start: &[u8]) -> Option<Self> {
        let start = &start[..start.len().min(SAMPLE)];
        let is_marked = |&&(at, mark, _): &&(usize, &[u8], _)| {
            start.get(at..).is_some_and(|rest| rest.starts_with(mark))
        };
        let unknown = Self(
            "binary data",
            "not text (or UTF-16 with no byte order mark)",
        );
        let known = KINDS.iter().find(is_marked).map(|kind| kind.2);
        known.or(start.contains(&0).then_some(unknown))
    }
}

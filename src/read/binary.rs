//! Recognises files that are not text, and says how to convert each kind.

use Remedy::{Export, Other, Retype, Unpack};

/// How many bytes are searched for a NUL, which no text has.
const SAMPLE: usize = 8192;

/// A kind of binary file. Its message says what the file is, and what to do about it.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{0}, {1}")]
pub(crate) struct Binary(&'static str, Remedy);

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
enum Remedy {
    #[error("so unpack it first: {0} FILE | ninefold")]
    Unpack(&'static str),
    #[error("which cannot be read; export it as CSV")]
    Export,
    #[error("which cannot be read; type the puzzle in, or copy its text")]
    Retype,
    #[error("{0}")]
    Other(&'static str),
}

/// A workbook is a zip archive too.
pub(crate) const ZIP: Binary = Binary("a zip archive", Unpack("unzip -p"));

const CONVERT: Remedy = Other("so convert it to CSV first, as with pandas or DuckDB");
const OLD_OFFICE: &str = "an old or encrypted Office file";
const RESAVE: Remedy = Other("so save it as .xlsx or CSV");
const NOT_TEXT: Remedy = Other("not text (or UTF-16 with no byte order mark)");

/// Where a mark stands, its bytes, and the kind of file that it shows.
const KINDS: [(usize, &[u8], &str, Remedy); 20] = [
    (0, b"PK\x03\x04", ZIP.0, ZIP.1),
    (0, b"\xfd7zXZ", "an xz file", Unpack("xz -dc")),
    (4, b"1AY&SY", "a bzip2 file", Unpack("bzip2 -dc")),
    (0, b"(\xb5/\xfd", "a Zstandard file", Unpack("zstd -dc")),
    (0, b"7z\xbc\xaf", "a 7z archive", Unpack("7z e -so")),
    (0, b"Rar!\x1a", "a RAR archive", Unpack("unrar p")),
    (257, b"ustar\0", "a tar archive", Unpack("tar -xOf")),
    (257, b"ustar  \0", "a tar archive", Unpack("tar -xOf")),
    (0, b"PAR1\x15", "a Parquet file", CONVERT),
    (0, b"ARROW1\0", "an Arrow file", Export),
    (0, b"SQLite format 3\0", "an SQLite database", Export),
    (0, b"\x93NUMPY", "a NumPy array", Export),
    (0, b"\x89HDF", "an HDF5 file", Export),
    (0, b"\xd0\xcf\x11\xe0", OLD_OFFICE, RESAVE),
    (0, b"%PDF-", "a PDF", Retype),
    (0, b"\x89PNG", "a PNG picture", Retype),
    (0, b"\xff\xd8\xff", "a JPEG picture", Retype),
    (0, b"GIF8", "a GIF picture", Retype),
    (8, b"WEBPVP8", "a WebP picture", Retype),
    (4, b"ftyphei", "a HEIC picture", Retype),
];

impl Binary {
    /// The kind of binary file that starts with these bytes, or `None` if it may be text.
    pub(super) fn of(start: &[u8]) -> Option<Self> {
        for (at, mark, kind, remedy) in KINDS {
            if start.get(at..at + mark.len()) == Some(mark) {
                return Some(Self(kind, remedy));
            }
        }
        let has_nul = start[..start.len().min(SAMPLE)].contains(&0);
        has_nul.then_some(Self("binary data", NOT_TEXT))
    }
}

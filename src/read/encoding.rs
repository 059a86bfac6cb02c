//! Bytes to UTF-8, through gzip and UTF-16.

use std::io::{self, BufRead, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::GzDecoder;

pub(crate) fn decoded<R: BufRead>(bytes: R) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(Unzipped::Starting(bytes))
}

enum Unzipped<R> {
    Starting(R),
    Plain(R),
    Member(Box<GzDecoder<R>>),
    /// After a gzip member, which zeros may pad.
    AfterMember(R),
    /// The input is not read again, since a terminal would wait for more.
    Ended,
}

impl<R: BufRead> Read for Unzipped<R> {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        loop {
            let (length, next) = match self {
                Self::Ended => return Ok(0),
                _ if space.is_empty() => return Ok(0),
                Self::Plain(bytes) => (bytes.read(space)?, None),
                Self::Member(member) => (member.read(space)?, None),
                Self::Starting(bytes) | Self::AfterMember(bytes) => {
                    (0, bytes.fill_buf()?.first().copied())
                }
            };
            if length > 0 {
                return Ok(length);
            }
            *self = match (std::mem::replace(self, Self::Ended), next) {
                (Self::Member(member), _) => Self::AfterMember(member.into_inner()),
                (Self::AfterMember(mut bytes), Some(0)) => {
                    bytes.consume(1);
                    Self::AfterMember(bytes)
                }
                // No text starts with gzip's first byte, and a pipe may not have sent its second yet.
                (Self::Starting(bytes), Some(0x1f)) | (Self::AfterMember(bytes), Some(_)) => {
                    Self::Member(GzDecoder::new(bytes).into())
                }
                (Self::Starting(bytes), Some(_)) => Self::Plain(bytes),
                _ => Self::Ended,
            };
        }
    }
}

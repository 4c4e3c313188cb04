//! A finished film, packed for a page.

use std::io::{self, BufWriter, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::DataFormat;
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};

use crate::Film;

/// A finished [`Film`], compressed.
pub struct Reel(String);

impl Reel {
    /// The JSON is compressed as it is written, since it is as large as the film itself.
    pub(crate) fn of(film: Film) -> Self {
        let mut zlib = Zlib { compressor: Box::default(), packed: Vec::new() };
        zlib.compressor.set_format_and_level(DataFormat::Zlib, 6);
        serde_json::to_writer(BufWriter::new(&mut zlib), &film)
            .expect("a film has only text for keys");
        drop(film);
        zlib.compress(&[], TDEFLFlush::Finish);
        Self(BASE64_STANDARD.encode(zlib.packed))
    }

    /// Base64 of the film's JSON in zlib's format, which is what the page unpacks.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

struct Zlib {
    compressor: Box<CompressorOxide>,
    packed: Vec<u8>,
}

impl Zlib {
    /// Gives how many of the bytes it took.
    fn compress(&mut self, bytes: &[u8], flush: TDEFLFlush) -> usize {
        let keep = |packed: &[u8]| {
            self.packed.extend(packed);
            true
        };
        compress_to_output(&mut self.compressor, bytes, flush, keep).1
    }
}

impl Write for Zlib {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(self.compress(bytes, TDEFLFlush::None))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

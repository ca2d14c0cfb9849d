//! The cells of a layer, in each of Tiled's encodings.

use std::io::{self, Read};

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use flate2::read::{GzDecoder, ZlibDecoder};
use roomsmith_project::FileError;
use ruzstd::decoding::StreamingDecoder;

use super::element::Element;

/// The `count` global tile ids in the text of `holder`, which is `data` or one of its chunks.
pub(super) fn gids(data: &Element, holder: &Element, count: usize) -> Result<Vec<u32>, String> {
    let gids = match data.get("encoding") {
        None | Some("csv") => read_list(&holder.text, count)?,
        Some("base64") => {
            let bytes = unpack(base64(&holder.text)?, data.get("compression"), 4 * count)?;
            bytes
                .as_chunks()
                .0
                .iter()
                .map(|&gid| u32::from_le_bytes(gid))
                .collect()
        }
        Some(other) => return Err(format!("its encoding, {other:?}, is not one of Tiled's")),
    };
    match gids.len() {
        found if found > count => Err(format!(
            "it has more than the {count} cells that its size says"
        )),
        found if found < count && found > 0 => {
            Err(format!("it has {found} cells, but its size says {count}"))
        }
        _ => Ok(gids),
    }
}

/// The content of a file that is embedded in a `data` element.
pub(super) fn embedded(data: &Element) -> Result<Vec<u8>, FileError> {
    base64(&data.text).map_err(|cause| data.error(cause))
}

/// Stops at the first number past `count`.
fn read_list(text: &str, count: usize) -> Result<Vec<u32>, String> {
    let mut gids = Vec::with_capacity(count.min(text.len()));
    let mut rest = text.as_bytes();
    while let [first, after @ ..] = rest
        && gids.len() <= count
    {
        if *first == b',' || first.is_ascii_whitespace() {
            rest = after;
            continue;
        }
        // Some programs write a flipped tile's id as a negative number.
        let negative = *first == b'-';
        let digits = if negative { after } else { rest };
        let (mut gid, mut length) = (0u64, 0);
        while let Some(digit @ b'0'..=b'9') = digits.get(length).filter(|_| length < 11) {
            gid = 10 * gid + u64::from(digit - b'0');
            length += 1;
        }
        let gid = u32::try_from(gid)
            .ok()
            .filter(|_| (1..11).contains(&length));
        let gid = gid.ok_or_else(|| format!("cell {} is not a tile's number", gids.len()))?;
        gids.push(if negative { gid.wrapping_neg() } else { gid });
        rest = &digits[length..];
    }
    Ok(gids)
}

fn base64(text: &str) -> Result<Vec<u8>, String> {
    let letters = text
        .bytes()
        .filter(|byte| !byte.is_ascii_whitespace() && *byte != b'=');
    let decoded = STANDARD_NO_PAD.decode(letters.collect::<Vec<_>>());
    decoded.map_err(|error| format!("its data is not base64: {error}"))
}

/// Stops one cell past `length`, whatever the data would expand to.
fn unpack(packed: Vec<u8>, compression: Option<&str>, length: usize) -> Result<Vec<u8>, String> {
    let read = |source: &mut dyn Read| {
        let mut bytes = Vec::new();
        source
            .take(length as u64 + 4)
            .read_to_end(&mut bytes)
            .map(|_| bytes)
    };
    let unpacked = match compression.filter(|_| !packed.is_empty()) {
        None => return Ok(packed),
        Some("zlib") => read(&mut ZlibDecoder::new(&*packed)),
        Some("gzip") => read(&mut GzDecoder::new(&*packed)),
        Some("zstd") => StreamingDecoder::new(&*packed)
            .map_err(io::Error::other)
            .and_then(|mut decoder| read(&mut decoder)),
        Some(other) => return Err(format!("its compression, {other:?}, is not one of Tiled's")),
    };
    unpacked.map_err(|error| format!("its compressed data is damaged: {error}"))
}

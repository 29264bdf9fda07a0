//! Reads a file within the size limit.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind};
use crate::request::{Shader, Source};

/// The most bytes that a shader and its imports may have together.
pub(crate) const LIMIT: usize = 16 << 20;

pub(crate) fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

/// Returns where the shader itself is, unless it is in memory.
pub(crate) fn path_of(shader: &Shader) -> Option<PathBuf> {
    let Source::File(file) = &shader.source else { return None };
    Some(absolute(&shader.base.join(file)))
}

/// Reads the file at `path`, unless it has more than `room` bytes.
pub(crate) fn read(path: &Path, name: &str, room: usize) -> Result<Vec<u8>, Error> {
    let failed = |cause: io::Error| {
        let text = format!("cannot read `{name}` at {}: {cause}; check the path", path.display());
        Error::io(text, cause).or_in(name)
    };
    let metadata = fs::metadata(path).map_err(failed)?;
    // Opening a pipe could block for ever.
    if !metadata.is_file() {
        return Err(failed(io::Error::other("it is not a regular file")));
    }
    if metadata.len() > room as u64 {
        return Err(too_large(name));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize);
    let file = File::open(path).map_err(failed)?;
    file.take(room as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() > room { Err(too_large(name)) } else { Ok(bytes) }
}

pub(crate) fn text<'a>(bytes: &'a [u8], name: &str) -> Result<&'a str, Error> {
    let text = str::from_utf8(bytes).map_err(|cause| {
        let at = cause.valid_up_to();
        let ends_line = |pair: &&[u8]| pair[0] == b'\n' || pair[0] == b'\r' && pair[1] != b'\n';
        let line = bytes[..=at].windows(2).filter(ends_line).count() + 1;
        let text = format!(
            "the byte {:#04x} shows that the file is not UTF-8: save it as UTF-8",
            bytes[at]
        );
        Error::at(ErrorKind::Invalid, name, Some(line as u32), text)
    })?;
    Ok(text.trim_start_matches('\u{feff}'))
}

pub(crate) fn too_large(name: &str) -> Error {
    let text = format!(
        "`{name}` takes the shader's input over the limit of 16 MiB: move the declarations that \
         are checked to a smaller file"
    );
    Error::new(ErrorKind::Limit, text).or_in(name)
}

/// Whether `bytes` start with SPIR-V's magic number, in either byte order.
pub(crate) fn is_spirv(bytes: &[u8]) -> bool {
    matches!(bytes, [3, 2, 0x23, 7, ..] | [7, 0x23, 2, 3, ..])
}

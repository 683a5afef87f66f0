//! Writes a file whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// Writes a file that is not a program.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with_mode(path, bytes, 0o666)
}

pub fn write_program(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with_mode(path, bytes, 0o777)
}

/// Writes a temporary file, which then takes the output's place. So an earlier output survives a failure, and a program
/// can be rebuilt while it runs. `mode` holds the permissions, before the user's umask.
fn write_with_mode(path: &Path, bytes: &[u8], mode: u32) -> io::Result<()> {
    let is_stream = (path.starts_with("/dev") || path.starts_with("/proc")) && path.is_symlink();
    // Something like `/dev/null` must be written to, and not replaced.
    if is_stream || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, bytes);
    }
    crate::interrupt::deferred(|| {
        let mut temporary = tempfile::Builder::new()
            .prefix(".minicpp")
            .permissions(fs::Permissions::from_mode(mode))
            .tempfile_in(Path::new(".").join(path.parent().unwrap_or(path)))?;
        temporary.as_file_mut().write_all(bytes)?;
        // A program cannot be run while it is open for writing.
        let temporary = temporary.into_temp_path();
        // Renaming over a file would make ext4 write the new one to disk at once.
        _ = fs::remove_file(path);
        Ok(temporary.persist(path)?)
    })
}

//! Writes a file whole or not at all.

use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// A temporary file that takes the output's place once all is well. So an earlier output survives a failure, and a
/// program can be rebuilt while it runs.
pub struct Destination {
    pub temporary: tempfile::TempPath,
    output: PathBuf,
    /// The output is something like `/dev/null`, which must be written to and not replaced.
    is_device: bool,
}

impl Destination {
    /// `mode` holds the permissions, before the user's umask.
    pub fn new(output: &Path, mode: u32) -> io::Result<Destination> {
        let is_stream =
            output.is_symlink() && (output.starts_with("/dev") || output.starts_with("/proc"));
        let is_device = match fs::metadata(output) {
            Ok(metadata) if metadata.is_dir() => {
                return Err(io::Error::from_raw_os_error(libc::EISDIR));
            }
            Ok(metadata) => !metadata.is_file() || is_stream,
            Err(_) => is_stream,
        };
        let folder = match output.parent() {
            Some(folder) if !is_device => Path::new(".").join(folder),
            _ => std::env::temp_dir(),
        };
        let permissions = fs::Permissions::from_mode(mode);
        let temporary = tempfile::Builder::new()
            .prefix(".minicpp")
            .permissions(permissions)
            .tempfile_in(folder)?;
        Ok(Destination {
            temporary: temporary.into_temp_path(),
            output: output.to_path_buf(),
            is_device,
        })
    }

    pub fn commit(self) -> io::Result<()> {
        match self.is_device {
            true => fs::write(&self.output, fs::read(&self.temporary)?),
            false => {
                // Renaming over a file would make ext4 write the new one to disk at once.
                let _ = fs::remove_file(&self.output);
                Ok(self.temporary.persist(&self.output)?)
            }
        }
    }
}

/// Writes a file that is not a program.
pub fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    crate::interrupt::deferred(|| {
        let destination = Destination::new(path, 0o666)?;
        fs::write(&destination.temporary, bytes)?;
        destination.commit()
    })
}

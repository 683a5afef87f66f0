//! Runs minicpp and other tools as a user would, in a scratch folder.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const MINICPP: &str = env!("CARGO_BIN_EXE_minicpp");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Whether a tool is installed. If not, the test says that it is skipped, or fails under `MINICPP_REQUIRE_TOOLS`.
pub fn has_tool(name: &str) -> bool {
    require(name, Command::new(name).arg("--version").output().is_ok())
}

fn require(name: &str, is_installed: bool) -> bool {
    if !is_installed {
        assert!(
            std::env::var_os("MINICPP_REQUIRE_TOOLS").is_none(),
            "{name} is not installed"
        );
        // Unlike `eprintln!`, this is not captured.
        let test = std::thread::current()
            .name()
            .unwrap_or_default()
            .to_string();
        _ = writeln!(std::io::stderr(), "skipped {test}: {name} is not installed");
    }
    is_installed
}

/// Whether a file that some package installs is there. If not, the test is skipped or fails, as with `has_tool`.
pub fn has_file(path: &str) -> bool {
    require(path, Path::new(path).exists())
}

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files
            .iter()
            .for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in the folder, hidden ones too, in order.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = self
            .path("")
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().display().to_string())
            .collect();
        names.sort();
        names
    }

    /// Runs a shell command in the folder, with the minicpp under test first on the `PATH`.
    pub fn run(&self, script: &str) -> Ran {
        let folder = PathBuf::from(MINICPP).with_file_name("");
        let path = format!(
            "{}:{}",
            folder.display(),
            std::env::var("PATH").unwrap_or_default()
        );
        let mut command = Command::new("/bin/sh");
        let output = command
            .args(["-c", script])
            .current_dir(self.path(""))
            .env("PATH", path)
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ran {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }
}

#[must_use]
pub struct Ran {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    /// Asserts success, and returns standard output.
    #[track_caller]
    pub fn succeeds(self) -> String {
        assert_eq!(self.status, Some(0), "{}{}", self.stdout, self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn prints(self, expected: &str) {
        assert_eq!(self.succeeds(), expected);
    }

    #[track_caller]
    pub fn fails(self, status: i32, message: &str) {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        assert!(
            self.stderr.contains(message),
            "expected {message:?} in:\n{}",
            self.stderr
        );
    }
}

/// A seeded generator, so that a failure can be repeated.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }
}

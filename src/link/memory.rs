//! Runs libwild on files in memory. What was just compiled never touches the disk, and neither does a program that is
//! only run.

use std::borrow::Cow;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};

use libwild::error::Result;
use libwild::{FileSystem, FileType, InputFileData, OsFileSystem, OutputFileData, OutputOptions};
use rustc_hash::FxHashMap;

/// What one run of the linker gave.
pub struct Outcome {
    /// `None` if it failed, or was only asked for its version.
    pub output: Option<Vec<u8>>,
    pub warnings: Vec<String>,
    pub failure: Option<String>,
}

/// The inputs that are in memory, by the paths that the linker knows them by.
pub type Files = FxHashMap<PathBuf, Arc<Cow<'static, [u8]>>>;

pub fn run_linker(arguments: &[String], files: Files) -> Outcome {
    // The linker works in rayon's current pool. Starting threads would take longer than most links do.
    if rayon::current_thread_index().is_none() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1);
        std::mem::forget(pool.use_current_thread().build());
    }
    let (send_output, outputs) = mpsc::channel();
    let (send_warning, warnings) = mpsc::channel();
    let words = || {
        ["ld"]
            .into_iter()
            .chain(arguments.iter().map(String::as_str))
    };
    let result = libwild::Args::new(words).and_then(|mut arguments| {
        arguments.on_warning(Box::new(move |warning| {
            _ = send_warning.send(warning.warning().to_string());
        }));
        arguments.parse(words)?;
        let linker = libwild::Linker::with_file_system(Overlay { files, send_output });
        // The process is about to end, so freeing the linker's memory would be wasted time.
        let linker = Box::leak(Box::new(linker));
        linker.run(&arguments).map(std::mem::forget)
    });
    Outcome {
        output: outputs.try_recv().ok(),
        warnings: warnings.try_iter().collect(),
        failure: result.err().map(|error| error.to_string()),
    }
}

/// The real file system, with some more inputs, and with the output sent back.
struct Overlay {
    files: Files,
    send_output: mpsc::Sender<Vec<u8>>,
}

#[derive(Debug)]
enum Input {
    InMemory(Arc<Cow<'static, [u8]>>),
    OnDisk(<OsFileSystem as FileSystem>::Input),
}

struct Output {
    bytes: Vec<u8>,
    send: mpsc::Sender<Vec<u8>>,
}

impl FileSystem for Overlay {
    type Input = Input;
    type Output = Output;

    fn open_input(&self, path: &Path, populates: bool) -> Result<(Input, Option<Arc<File>>)> {
        let input = match self.files.get(path) {
            Some(bytes) => Input::InMemory(bytes.clone()),
            None => Input::OnDisk(OsFileSystem.open_input(path, populates)?.0),
        };
        // Only plug-ins need the open file. Closing it lets a program have any number of objects.
        Ok((input, None))
    }

    fn file_type(&self, path: &Path) -> Result<FileType> {
        match self.files.contains_key(path) {
            true => Ok(FileType::File),
            false => OsFileSystem.file_type(path),
        }
    }

    fn canonicalize(&self, path: &Path) -> Result<PathBuf> {
        OsFileSystem.canonicalize(path)
    }

    // With these two, the linker clears away an earlier output. That must survive until the new one is whole.

    fn remove_file(&self, _: &Path) -> Result {
        Ok(())
    }

    fn rename_file(&self, _: &Path, _: &Path) -> Result {
        Ok(())
    }

    fn create_output(&self, _: Arc<Path>, options: OutputOptions) -> Result<Output> {
        Ok(Output {
            bytes: vec![0; options.size as usize],
            send: self.send_output.clone(),
        })
    }

    fn write_auxiliary(&self, path: &Path, bytes: &[u8]) -> Result {
        OsFileSystem.write_auxiliary(path, bytes)
    }
}

impl InputFileData for Input {
    fn bytes(&self) -> &[u8] {
        match self {
            Input::InMemory(bytes) => bytes,
            Input::OnDisk(file) => file.bytes(),
        }
    }
}

impl OutputFileData for Output {
    fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    fn finish(self) -> Result {
        Ok(self.send.send(self.bytes)?)
    }
}

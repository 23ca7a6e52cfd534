//! Where the output goes, and what happens to the files that are there.

use std::fs;
use std::path::PathBuf;

use png::ColorType::Grayscale;
use tempfile::TempDir;

use super::lines;
use crate::run::{Run, command};
use crate::support::png_file::PngFile;

/// A folder with a grid in `in.txt` and a picture in `in.png`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.put("in.txt", "1 0\n");
        folder.put("in.png", PngFile::row(Grayscale, 8, &[1, 2]).encode());
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn count(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    fn run(&self, line: &str) -> Run {
        let args: Vec<_> = line.split(' ').collect();
        Run::of(command(&args).current_dir(&self.0), "")
    }

    fn fill_to(&self, name: &str) -> Run {
        self.run(&format!("fill in.txt --at 0,0 --with 2 -o {name}"))
    }
}

#[test]
fn the_name_decides_the_separator() {
    let folder = Folder::new();
    for (name, text) in [
        ("x.csv", "2,0\n"),
        ("x.TSV", "2\t0\n"),
        ("x.out", "2 0\n"),
        ("x.json", "2 0\n"),
    ] {
        folder.fill_to(name).exits(0);
        assert_eq!(folder.text(name), text);
    }
    folder.put("in.txt", "#.\n..\n");
    folder.fill_to("x.csv").exits(0);
    assert_eq!(folder.text("x.csv"), "2,.\n.,.\n");
    folder.run("fill x.csv --at 0,0 --with , -o x.csv").exits(0);
    assert_eq!(folder.text("x.csv"), "\",\",.\n.,.\n");
    folder.put("in.txt", "[[1, 0]]");
    for (name, text) in [("x.csv", "2,0\n"), ("x.json", "[[2, 0]]")] {
        folder.fill_to(name).exits(0);
        assert_eq!(folder.text(name), text);
    }
}

#[test]
fn rows_of_bits_are_filled_in_place() {
    let folder = Folder::new();
    folder.put("in.txt", "1100\n1101\n1001\n");
    let run = folder.fill_to("in.txt");
    run.says("to read it back, use --chars").exits(0);
    assert_eq!(folder.text("in.txt"), "2200\n2201\n2001\n");
}

#[test]
fn a_file_that_is_filled_in_place_changes_only_in_the_filled_cells() {
    type Encode = fn(&str) -> Vec<u8>;
    let encodings: [Encode; 3] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    let folder = Folder::new();
    for encode in encodings {
        for text in ["Pond\r\n;a;b\r\n0;5;0\r\n1;5; 0\r\n", "5  0\r5  0"] {
            folder.put("in.csv", encode(text));
            let run = folder.run("fill in.csv --at 0,0 --with 2 -o in.csv");
            assert_eq!((run.exits(0), &*run.stderr), ("", "area 2\n"));
            assert_eq!(
                fs::read(folder.path("in.csv")).unwrap(),
                encode(&text.replace('5', "2"))
            );
        }
    }
}

#[test]
fn a_csv_has_one_separator() {
    let folder = Folder::new();
    for (input, written) in [("in.csv", "a;b;c / 8;8;0"), ("in.txt", "a,b,c / 8,8,0")] {
        folder.put(input, lines("a;b;c / 1;1;0"));
        folder
            .run(&format!(
                "fill {input} --at 0,0 --with 8 --header title -o out.csv"
            ))
            .exits(0);
        assert_eq!(folder.text("out.csv"), lines(written));
    }
}

#[test]
fn a_result_that_would_be_misread_is_not_written() {
    let folder = Folder::new();
    folder.put("in.txt", "5\n100\n");
    let line = "fill in.txt --at 0,0 --with 101 --mask mask -o out";
    folder.run(line).says("to write it, use --numbers").exits(2);
    assert_eq!(folder.count(), 2);
    folder.run(&format!("{line} --numbers")).exits(0);
    assert_eq!(folder.text("out"), "101\n100\n");
}

#[test]
fn an_output_that_would_mislead_or_destroy_is_refused() {
    let folder = Folder::new();
    for (line, message) in [
        ("fill in.png --at 0,0 --with 9 -o out.jpg", "only as PNG"),
        ("fill in.png --at 0,0 --mask out.CSV", "only as PNG"),
        ("islands in.png --picture out.gif", "only as PNG"),
        ("fill in.txt --at 0,0 --with 9 -o out.png", "only as text"),
        ("islands in.png --picture ./in.png", "this is the input"),
        (
            "islands in.txt --grid --picture in.txt",
            "this is the input",
        ),
        ("islands in.txt --grid --picture -", "standard output"),
        ("fill in.png --at 0,0 --mask in.png", "this is the input"),
        (
            "fill in.txt --at 0,0 --with 9 --mask -",
            "the filled grid goes there",
        ),
        (
            "fill in.txt --at 0,0 --with 9 -o x --mask ./x",
            "the filled grid goes there",
        ),
    ] {
        assert_eq!(folder.run(line).says(message).exits(2), "");
    }
    assert_eq!((folder.count(), &*folder.text("in.txt")), (2, "1 0\n"));
}

#[test]
fn the_mask_and_the_grid_are_both_written_or_neither() {
    let folder = Folder::new();
    folder.put("old", "old");
    fs::create_dir(folder.path("folder")).unwrap();
    for input in ["in.txt", "in.png"] {
        for outputs in [
            "--mask old -o nowhere/out",
            "--mask old -o folder",
            "--mask nowhere/mask -o old",
        ] {
            let run = folder.run(&format!("fill {input} --at 0,0 --with 2 {outputs}"));
            run.says("cannot write").exits(3);
            assert_eq!((folder.count(), &*folder.text("old")), (4, "old"));
        }
    }
}

#[test]
fn a_read_only_file_stays_intact() {
    let folder = Folder::new();
    let mut permissions = fs::metadata(folder.path("in.txt")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("in.txt"), permissions).unwrap();
    folder.fill_to("in.txt").says("read-only").exits(3);
    assert_eq!(folder.text("in.txt"), "1 0\n");
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};
    use std::time::Instant;

    use nix::sys::signal::{Signal, kill};
    use nix::unistd::Pid;

    use super::*;
    use crate::run::DEADLINE;

    const GRASSHOPPER: &str = env!("CARGO_BIN_EXE_grasshopper");

    impl Folder {
        /// Runs a shell `script`, in which `$0` is the command.
        fn shell(&self, script: &str) -> Run {
            let mut shell = assert_cmd::Command::new("sh");
            shell.args(["-c", script, GRASSHOPPER]).current_dir(&self.0);
            Run::of(shell.timeout(DEADLINE), "")
        }
    }

    #[test]
    fn a_stream_is_written_where_it_stands() {
        let fill = "\"$0\" fill in.txt --at 0,0 --with 2 -o";
        for script in [
            format!("echo a > log; {fill} /dev/stdout >> log; echo b >> log"),
            format!("echo a > log; {fill} /dev/fd/3 3>> log; echo b >> log"),
            format!("{{ echo a; {fill} /dev/stdout; echo b; }} > log"),
        ] {
            let folder = Folder::new();
            folder.shell(&script).exits(0);
            assert_eq!(folder.text("log"), "a\n2 0\nb\n", "{script}");
        }
    }

    #[test]
    fn streams_are_known_under_other_names() {
        let folder = Folder::new();
        folder
            .shell("\"$0\" islands --picture in.png < in.png")
            .says("this is the input")
            .exits(2);
        folder
            .run("islands in.png --picture /dev/stdout")
            .says("standard output")
            .exits(2);
        folder
            .shell("\"$0\" islands in.png --picture /dev/null > /dev/null")
            .exits(0);
    }

    #[test]
    fn the_owner_and_the_permissions_stay() {
        let folder = Folder::new();
        let path = folder.path("in.txt");
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        // Only root can give the file away; for anyone else it stays their own.
        let _ = chown(&path, Some(1234), Some(5678));
        let rights = || {
            fs::metadata(&path)
                .map(|file| (file.uid(), file.gid(), file.mode()))
                .unwrap()
        };
        let before = rights();
        folder.fill_to("in.txt").exits(0);
        assert_eq!((rights(), &*folder.text("in.txt")), (before, "2 0\n"));
    }

    #[test]
    fn links_are_followed_even_to_nothing() {
        let folder = Folder::new();
        fs::create_dir(folder.path("sub")).unwrap();
        for (link, target) in [
            ("first", "sub/second"),
            ("sub/second", "new"),
            ("loop", "loop"),
        ] {
            symlink(target, folder.path(link)).unwrap();
        }
        folder.fill_to("first").exits(0);
        assert_eq!(folder.text("sub/new"), "2 0\n");
        folder.fill_to("loop").says("symbolic links").exits(3);
        assert!(folder.path("first").is_symlink() && folder.path("loop").is_symlink());
    }

    #[test]
    fn an_interrupted_write_leaves_no_draft() {
        let folder = Folder::new();
        folder.put("in.txt", ("0 ".repeat(1000) + "\n").repeat(500));
        let began = Instant::now();
        // The draft is short-lived, so this tries until the signal comes in time.
        loop {
            assert!(began.elapsed() < DEADLINE, "no draft was seen");
            let mut child = Command::new(GRASSHOPPER)
                .args("fill in.txt --at 0,0 --with 1000000000000000000 -o out".split(' '))
                .current_dir(&folder.0)
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            let pid = Pid::from_raw(child.id() as i32);
            let has_draft = || {
                let mut entries = fs::read_dir(&folder.0).unwrap().flatten();
                entries.any(|entry| entry.file_name().to_string_lossy().starts_with(".tmp"))
            };
            while !has_draft() && child.try_wait().unwrap().is_none() {}
            if child.try_wait().unwrap().is_none() {
                // It is held as SIGINT is, which a test run in the background would ignore.
                kill(pid, Signal::SIGTERM).unwrap();
            }
            let status = child.wait().unwrap();
            assert!(!has_draft());
            if status.signal() == Some(Signal::SIGTERM as i32) {
                break;
            }
        }
    }

    #[test]
    fn a_write_past_the_size_limit_leaves_nothing() {
        let folder = Folder::new();
        folder.put("in.txt", "0 ".repeat(200));
        // The mask is within the limit, and the grid is not.
        let fill = "\"$0\" fill in.txt --at 0,0 --with 1000000000 --mask mask -o out";
        let run = folder.shell(&format!("ulimit -f 1; {fill}"));
        run.says("cannot write out").exits(3);
        assert_eq!(folder.count(), 2);

        let run = folder.shell("ulimit -f 1; \"$0\" fill in.txt --at 0,0 --with 1000000000 > out");
        run.says("cannot write to standard output: File too large")
            .exits(3);
    }

    #[test]
    fn a_huge_file_is_refused_unread() {
        let folder = Folder::new();
        let huge = fs::File::create(folder.path("huge")).unwrap();
        huge.set_len(5 << 30).unwrap();
        for input in ["huge", "< huge"] {
            // Reading as far as the limit would take more memory than this.
            let run = folder.shell(&format!("ulimit -v 200000; \"$0\" islands {input}"));
            run.says("larger than the limit of 1024 MB").exits(2);
        }
    }
}

//! The pages of the manual that a reader follows from top to bottom.

use crate::support::{Folder, has_file, has_tool};

/// Saves the page's files and runs its commands. What it quotes must be what they print. Gives the number of commands.
fn follow(page: &str) -> usize {
    let (folder, mut commands) = (Folder::with(&[]), 0);
    for block in page.split("```").skip(1).step_by(2) {
        if let Some((name, text)) = named_file(block) {
            folder.write(name, text);
            continue;
        }
        for entry in block.split("\n$ ").skip(1) {
            let (command, quoted) = entry.split_once('\n').unwrap_or((entry, ""));
            let printed = folder.run(&format!("({command}) 2>&1")).stdout;
            assert_eq!(printed.trim_end(), quoted.trim_end(), "{command}");
            commands += 1;
        }
    }
    commands
}

/// A block is a file if it starts with a comment, which gives the name.
fn named_file(block: &str) -> Option<(&str, &str)> {
    ["cpp\n// ", "cmake\n# "]
        .iter()
        .find_map(|start| block.strip_prefix(start))?
        .split_once('\n')
}

#[test]
fn the_page_for_modders_leads_to_a_working_hook() {
    assert!(follow(include_str!("../../docs/modding.md")) >= 4);
}

#[test]
fn the_page_for_a_course_leads_to_a_working_project() {
    let has_tools = ["cmake", "make", "clangd", "g++"].into_iter().all(has_tool);
    if has_tools && has_file("/usr/include/zlib.h") && has_file("/usr/include/doctest/doctest.h") {
        assert!(follow(include_str!("../../docs/course.md")) >= 9);
    }
}

#!/usr/bin/env python3
"""Compare minicpp with clang on random class hierarchies.

For each seed, the two builds must print the same, and `minicpp layout --format json`
must agree with clang's record and vtable dumps in every offset, slot and adjustment.
With `--abi msvc`, nothing is run, and clang lays the classes out for 64-bit Windows.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import microsoft_facts
from gen_hierarchy import generate

Facts = dict[str, list[str]]

CLANG = os.environ.get("CLANG", "clang++")
DUMP_FLAGS = ["-Xclang", "-fdump-record-layouts", "-Xclang", "-fdump-vtable-layouts"]
RECORD = re.compile(r"AST Record Layout\n +0 \| struct (C\d+).*?\n(.*?)\n\n", re.DOTALL)
VTABLE = re.compile(r"^Vtable for '(C\d+)' .*?\n(.*?)\n\n", re.DOTALL | re.MULTILINE)


class Refused(Exception):
    """Microsoft's ABI has no layout for some hierarchies with covariant results."""


def run(*command: str | Path) -> str:
    """The output of a command, followed by its errors if it fails."""
    result = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    return result.stdout + (f"failed: {result.stderr}" if result.returncode else "")


def clang_record(dump: str) -> Iterator[str]:
    field_depth = None
    for offset, indent, text in re.findall(r"^ *(\d+) \| ( +)(.*)$", dump, re.MULTILINE):
        if field_depth is not None and len(indent) > field_depth:
            continue  # A part of a field.
        field_depth = None
        if base := re.match(r"struct (C\d+) \((.*?)base\)", text):
            yield f"base {base[1]} at {offset}, virtual: {'virtual' in base[2]}"
        elif field := re.search(r" ([me]\d[\d_]*)", text):
            field_depth = len(indent)
            yield f"field {field[1]} at {offset}"
    sizes = dict(re.findall(r"(\w+)=(\d+)", dump))
    yield f"size {sizes['sizeof']}, align {sizes['align']}, as a base {sizes['nvsize']}"


def clang_vtables(dump: str) -> Iterator[str]:
    entries = re.split(r"^ *\d+ \| ", dump, flags=re.MULTILINE)[1:]
    header: list[str] = []
    offset = index = 0
    for entry in entries:
        if number := re.match(r"(vbase_offset|vcall_offset|offset_to_top) \((-?\d+)\)", entry):
            header.append(f"{number[1]} {number[2]}")
            offset = -int(number[2])
        elif "RTTI" in entry:
            yield f"vtable at {offset}: {', '.join(header)}"
            header, index = [], 0
        else:
            name = re.search(r"C\d+::\S+\)( \[(complete|deleting)\])?", entry)
            assert name, entry
            text = f"slot {index} at {offset}: {name[0]}{' unused' * ('[unused]' in entry)}"
            pattern = r"(this|return) adjustment: (-?\d+) non-virtual(?:, (-?\d+))?"
            for kind, fixed, virtual in re.findall(pattern, entry):
                text += f", {kind} {fixed} {virtual or None}"
            yield text
            index += 1


def clang_facts(dump: str) -> Facts:
    facts = {name: list(clang_record(body)) for name, body in RECORD.findall(dump)}
    for name, body in VTABLE.findall(dump):
        facts[name] += clang_vtables(body)
    return facts


def our_vtable(vtable: dict[str, Any]) -> Iterator[str]:
    kinds = ["vbase_offset", "vcall_offset"]
    offsets = [(e["at"], f"{kind} {e['value']}") for kind in kinds for e in vtable[kind + "s"]]
    header = [text for _, text in sorted(offsets)] + [f"offset_to_top {vtable['offset_to_top']}"]
    yield f"vtable at {vtable['offset']}: {', '.join(header)}"
    for slot in vtable["slots"]:
        text = f"slot {slot['index']} at {vtable['offset']}: {slot['function']}"
        text += f" [{slot['destructor']}]" if slot["destructor"] else ""
        text += " unused" * (slot["status"] == "unused")
        for kind, key in [("return", "result"), ("this", "this")] if slot["thunk"] else []:
            step = slot["thunk"][key]
            if step["fixed"] or step["virtual_at"]:
                text += f", {kind} {step['fixed']} {step['virtual_at']}"
        yield text


def our_class(layout: dict[str, Any]) -> Iterator[str]:
    for base in layout["bases"]:
        yield f"base {base['name']} at {base['offset']}, virtual: {base['virtual']}"
    for field in layout["fields"]:
        yield f"field {field['name']} at {field['offset']}"
    yield f"size {layout['size']}, align {layout['align']}, as a base {layout['nonvirtual_size']}"
    for vtable in layout["vtables"]:
        yield from our_vtable(vtable)


def differences(minicpp: str, folder: Path, seed: int) -> Iterator[str]:
    source, program = folder / f"s{seed}.cpp", folder / "program"
    dump, expected = source.with_suffix(".dump"), source.with_suffix(".stdout")
    if not expected.exists():
        source.write_text("\n".join(generate(seed)) + "\n")
        dump.write_text(run(CLANG, "-w", "-std=c++17", *DUMP_FLAGS, source, "-o", program))
        expected.write_text(run(program))
    if run(minicpp, "run", "-w", source) != expected.read_text():
        yield "the program prints something else"
    layouts = json.loads(run(minicpp, "layout", "-w", source, "--format", "json"))["classes"]
    ours = {layout["name"]: set(our_class(layout)) for layout in layouts}
    yield from disagreements(ours, clang_facts(dump.read_text()))


def differences_on_windows(minicpp: str, folder: Path, seed: int) -> Iterator[str]:
    source = folder / f"w{seed}.cpp"
    dump = source.with_suffix(".dump")
    if not dump.exists():
        source.write_text("\n".join(generate(seed, as_header=True)) + "\n")
        flags = ["--target=x86_64-pc-windows-msvc", "-w", "-S", "-emit-llvm", "-o", "-"]
        dump.write_text(run(CLANG, *flags, *DUMP_FLAGS, source))
    if "ambiguous vftable component" in dump.read_text():
        raise Refused
    layouts = json.loads(run(minicpp, "layout", source, "--abi", "msvc", "--format", "json"))
    ours = {each["name"]: set(microsoft_facts.from_minicpp(each)) for each in layouts["classes"]}
    yield from disagreements(ours, microsoft_facts.from_clang(dump.read_text()))


def disagreements(ours: dict[str, set[str]], theirs: Facts) -> Iterator[str]:
    if ours.keys() != theirs.keys():
        yield "the classes differ"
    for name in ours.keys() & theirs.keys():
        for fact in sorted(ours[name] ^ set(theirs[name])):
            yield f"{name}: only {'minicpp' if fact in ours[name] else 'clang'} has {fact}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minicpp", help="the compiler to test")
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("last", type=int, help="the last seed")
    parser.add_argument("--keep", type=Path, help="a folder that keeps clang's results for reuse")
    parser.add_argument("--abi", choices=["itanium", "msvc"], default="itanium")
    arguments = parser.parse_args()
    compare = differences_on_windows if arguments.abi == "msvc" else differences
    seeds = range(arguments.first, arguments.last + 1)
    failures = compared = 0
    with tempfile.TemporaryDirectory() as temporary:
        folder = arguments.keep or Path(temporary)
        folder.mkdir(exist_ok=True)
        for seed in seeds:
            try:
                found = list(compare(arguments.minicpp, folder.resolve(), seed))
            except Refused:
                continue
            compared += 1
            failures += bool(found)
            for difference in found:
                print(f"seed {seed}: {difference}", flush=True)
    print(f"{compared - failures} of {compared} hierarchies agree with clang")
    if compared < len(seeds):
        print(f"clang refuses the other {len(seeds) - compared}")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()

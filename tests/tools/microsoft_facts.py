"""Spell what clang and minicpp say of Microsoft's ABI in one way, for compare_hierarchies.py."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

RECORD = re.compile(r"AST Record Layout\n +0 \| struct (C\d+).*?\n(.*?)\n\n", re.DOTALL)
VFTABLE = re.compile(r"^VFTable for ('.*?') \(\d+ entr.*?\n(.*?)\n\n", re.DOTALL | re.MULTILINE)
VBTABLE = re.compile(r'^@"\?\?_8(C\d+)@.*?\[(\d+) x i32\] (.*)', re.MULTILINE)


def clang_record(dump: str) -> Iterator[str]:
    field_depth = None
    for offset, bit, indent, text in re.findall(r"^ *(\d+)(?::(\d*)-\d*)? \| ( +)(.*)$", dump, re.MULTILINE):
        if field_depth is not None and len(indent) > field_depth:
            continue  # A part of a field.
        field_depth = None
        if base := re.match(r"struct (C\d+) \((.*?)base\)", text):
            yield f"base {base[1]} at {offset}, virtual: {'virtual' in base[2]}"
        elif pointer := re.search(r"(vftable|vbtable) pointer", text):
            yield f"{pointer[1]} at {offset}"
        elif vtordisp := re.search(r"vtordisp for vbase (C\d+)", text):
            yield f"vtordisp for {vtordisp[1]} at {offset}"
        elif field := re.search(r" ([me]\d[\d_]*)", text):
            field_depth = len(indent)
            yield f"field {field[1]} at {offset}:{bit or 0}"
    sizes = dict(re.findall(r"(\w+)=(\d+)", dump))
    yield f"size {sizes['sizeof']}, align {sizes['align']}, as a base {sizes['nvsize']}"


def vfptr_offset(records: dict[str, str], path: list[str]) -> int:
    """Follows a path of bases from the complete class, which comes first."""

    def base_offset(derived: str, base: str, kind: str) -> int | None:
        found = re.search(rf"^ *(\d+) \|   struct {base} \({kind}base\)", records[derived], re.MULTILINE)
        return int(found[1]) if found else None

    offset = 0
    for derived, base in pairwise(path):
        fixed = base_offset(derived, base, "(?:primary )?")
        offset = offset + fixed if fixed is not None else base_offset(path[0], base, "virtual ") or 0
    return offset


def adjustment(fixed: object, vbptr: object = None, entry: object = None, vtordisp: object = None) -> str:
    return f"{fixed} (vbptr {vbptr}, entry {entry}, vtordisp {vtordisp})"


def clang_slots(dump: str, offset: int) -> Iterator[str]:
    entries = re.split(r"^ *\d+ \| ", dump, flags=re.MULTILINE)[2:]
    for index, entry in enumerate(" ".join(entry.split()) for entry in entries):
        name = re.search(r"C\d+::\S+\(.*?\)", entry)
        assert name, entry
        this = result = adjustment(0)
        pattern = r"this adjustment: (?:vtordisp at (\S+), )?(?:vbptr at (\S+) to the left, vboffset at (\d+) .*?, )?(\S+)"
        if found := re.search(pattern, entry):
            this = adjustment(found[4], found[2] and -int(found[2]), found[3], found[1])
        if found := re.search(r"return adjustment .*?: (?:vbptr at offset (\d+), )?(?:vbase #(\d+), )?(\S+)", entry):
            result = adjustment(found[3], found[2] and (found[1] or 0), found[2] and 4 * int(found[2]))
        yield f"slot {index} at {offset}: {name[0].replace(' ', '').replace('struct', '')}, this {this}, result {result}"


def from_clang(dump: str) -> dict[str, list[str]]:
    """Takes the dumps of records and vftables, followed by LLVM's code, which has the vbtables."""
    records = dict(RECORD.findall(dump))
    facts = {name: list(clang_record(body)) for name, body in records.items()}
    for heading, body in VFTABLE.findall(dump):
        path = re.findall(r"C\d+", heading)[::-1]
        facts[path[0]] += clang_slots(body, vfptr_offset(records, path))
    for name, length, text in VBTABLE.findall(dump):
        entries = [int(entry) for entry in re.findall(r"i32 (-?\d+)", text)]
        facts[name].append(f"vbtable with {entries or [0] * int(length)}")
    return facts


def our_adjustment(thunk: dict[str, Any] | None, key: str) -> str:
    step = thunk[key] if thunk else {"fixed": 0}
    return adjustment(step["fixed"], step.get("vbptr_at"), step.get("virtual_at"), step.get("vtordisp_at"))


def from_minicpp(layout: dict[str, Any]) -> Iterator[str]:
    for base in layout["bases"]:
        yield f"base {base['name']} at {base['offset']}, virtual: {base['virtual']}"
    for field in layout["fields"]:
        yield f"field {field['name']} at {field['offset']}:{field.get('bit_offset', 0)}"
    for vtordisp in layout["vtordisps"]:
        yield f"vtordisp for {vtordisp['base']} at {vtordisp['offset']}"
    yield f"size {layout['size']}, align {layout['align']}, as a base {layout['nonvirtual_size']}"
    for table in layout["vbtables"]:
        yield f"vbtable at {table['offset']}"
        yield f"vbtable with {[table['offset_to_owner'], *(entry['value'] for entry in table['vbase_offsets'])]}"
    for table in layout["vtables"]:
        yield f"vftable at {table['offset']}"
        for slot in table["slots"]:
            this, result = (our_adjustment(slot["thunk"], key) for key in ("this", "result"))
            function = slot["function"].replace(" ", "")
            yield f"slot {slot['index']} at {table['offset']}: {function}, this {this}, result {result}"

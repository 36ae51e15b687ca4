"""One compiled pass that finds where each object of a stream lies. It keeps its own stack."""

from typing import NamedTuple

import numpy as np

from wekabridge.arrays import Ints, Records
from wekabridge.compiled import inlined, kernel

# The stream's tags.
NULL, REFERENCE, NEW_CLASS, OBJECT, STRING, ARRAY, CLASS, BLOCK, END = range(0x70, 0x79)
LONG_BLOCK, LONG_STRING, ENUM = 0x7A, 0x7C, 0x7E
FIRST_HANDLE = 0x7E0000

NOTHING = -1  # the handle of null

# A class has a step for each field: its size in bytes, or one of these.
LINK = 0  # a field that holds an object
EXTRAS = -1  # whatever the class wrote after its fields

# Why the scan stopped.
DONE, CUT_SHORT, INVALID, NEEDS_CLASS, NEEDS_ROOM = range(5)

# One for each handle. `start` and `length` count steps for a class, bytes for a string, elements in the
# stream for an array of numbers, and otherwise slots. `step` is that of an array's elements.
ENTRY = np.dtype(
    [("tag", "u1"), ("step", "i1"), ("type", "i4"), ("start", "i4"), ("length", "i4")], align=True
)
STATE = np.dtype(
    [(name, "i8") for name in ("at", "depth", "entries", "slots", "extras", "wanted", "class", "class_end")]
)


class Tables(NamedTuple):
    entries: Records
    slots: Ints  # by field or element: the handle of an object, or the place of a number
    extras: Ints  # pairs of an owner, which is NOTHING at the top level, and an object that it wrote
    stack: Ints  # pairs of an open object and its next slot


@inlined
def _number(content: Ints, at: int, size: int) -> int:
    """An unsigned number. If the content ends too soon, one that is larger than the content."""
    if at + size > len(content):
        return 1 << 40
    value = 0
    for i in range(size):
        value = min(value << 8 | content[at + i], 1 << 40)
    return value


@kernel
def scan(content: Ints, steps: Ints, tables: Tables, states: Records) -> int:
    """Go on from where the last call stopped. Nothing changes until a whole step can be made."""
    state, (entries, slots, extras, stack) = states[0], tables
    while True:
        at, owner, slot, step = state.at, NOTHING, 0, EXTRAS
        if at > len(content):
            return CUT_SHORT
        if state.depth:
            owner, index = stack[state.depth - 1, 0], stack[state.depth - 1, 1]
            if index == entries[owner].length:
                state.depth -= 1
                continue
            slot = entries[owner].start + index
            step = LINK if entries[owner].tag == ARRAY else steps[entries[entries[owner].type].start + index]
        if at == len(content):
            return CUT_SHORT if state.depth else DONE
        tag = content[at]
        if step > 0 or (step == EXTRAS and tag == END and state.depth):
            slots[slot], state.at = at, at + max(step, 1)
            stack[state.depth - 1, 1] += 1
            continue
        if step == EXTRAS and (tag == BLOCK or tag == LONG_BLOCK):  # noqa: SIM109
            size = 1 if tag == BLOCK else 4
            state.at = at + 1 + size + _number(content, at + 1, size)
            continue
        if state.entries == len(entries) or state.extras == len(extras) or state.depth == len(stack):
            return NEEDS_ROOM

        handle, new, n_slots = state.entries, entries[state.entries], 0
        if tag == NULL:
            handle, at = NOTHING, at + 1
        elif tag == REFERENCE:
            handle, at = _number(content, at + 1, 4) - FIRST_HANDLE, at + 5
            if at <= len(content) and not 0 <= handle < state.entries:
                return INVALID
        elif tag == STRING or tag == LONG_STRING:  # noqa: SIM109
            size = 2 if tag == STRING else 8
            length = _number(content, at + 1, size)
            new.tag, new.step, new.type, new.start, new.length = STRING, 1, NOTHING, at + 1 + size, length
            at += 1 + size + length
        elif tag == OBJECT or tag == ARRAY or tag == ENUM or tag == CLASS:  # noqa: SIM109
            if state.class_end > at:
                kind, at = state["class"], state.class_end
            elif at + 6 > len(content):
                return CUT_SHORT
            elif content[at + 1] == NEW_CLASS:
                return NEEDS_CLASS
            elif content[at + 1] == REFERENCE:
                kind, at = _number(content, at + 2, 4) - FIRST_HANDLE, at + 6
            else:
                return INVALID
            if not 0 <= kind < state.entries or entries[kind].tag != NEW_CLASS:
                return INVALID
            if tag != CLASS and (tag == ARRAY) != (entries[kind].step != EXTRAS):
                return INVALID
            length = 0 if tag == CLASS else entries[kind].length
            if tag == ARRAY:
                length, at = _number(content, at, 4), at + 4
            new.tag, new.step, new.type, new.length = tag, entries[kind].step, kind, length
            if tag == ARRAY and new.step != LINK:
                new.start, at = at, at + length * new.step
            else:
                new.start, n_slots = state.slots, length
        else:
            return INVALID
        # Each slot takes a byte of the stream or more, so the tables never outgrow it.
        state.wanted = state.slots + n_slots
        if at > len(content) or state.wanted > len(content):
            return CUT_SHORT
        if state.wanted > len(slots):
            return NEEDS_ROOM

        state.at, state.slots = at, state.wanted
        state.entries += handle == state.entries
        if step == LINK:
            slots[slot] = handle
            stack[state.depth - 1, 1] += 1
        else:
            extras[state.extras, 0], extras[state.extras, 1] = owner, handle
            state.extras += 1
        if n_slots:
            stack[state.depth, 0], stack[state.depth, 1] = handle, 0
            state.depth += 1

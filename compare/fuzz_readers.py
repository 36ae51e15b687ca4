"""Feed a reader damaged files for a while, and stop at the first crash, hang or inconsistency.

    NUMBA_BOUNDSCHECK=1 NUMBA_CACHE_DIR=$(mktemp -d) python compare/fuzz_readers.py arff --minutes 10

A file must be refused with a FormatError, or be read and then survive a round trip. For ARFF, `check`
must also find an error in exactly the files that the reader refuses.
"""

import argparse
import faulthandler
import io
import random
import time
from pathlib import Path

from wekabridge.errors import DataError, FormatError
from wekabridge.formats import arff, c45, libsvm, weka_json, xrff
from wekabridge.formats.check.problems import check_text
from wekabridge.formats.examples import example

SECONDS_FOR_A_CASE = 20
BETWEEN_FILES = b"\n=====\n"  # a C4.5 case is its two files, joined

EVERY_FEATURE = r"""% a comment
@RELATION "two words"
@attribute n INTEGER [1,9]
@attribute s string
@attribute d date 'dd MMM yyyy HH:mm Z'
@attribute b relational
  @attribute inner real {0.5}
  @attribute deeper relational
    @attribute word string
  @end deeper
@end B
@attribute 'c c'{x , 'y z' ? '\'q\''} {2}
@data 2.5,plain,'3 feb 2001 04:05 +0100','1,a\n{1 b},{3}',x
,,'1e1' '\101\tb%' ? '' "y z" % no weight
0x1p-1,'?',?,?,'?',{0.5}
{0 -1.7976931348623157e308, '1' k, +3 '?,\'c\\nd\'', 4 '\'q\''} { NaN }
"""
BY_HAND = b"""| a comment
yes, no.
age: continuous.
id: ignore.
kind: a b, 'c, d',
  e.
code: discrete 3.
=====
1.5, 7, a b, x, yes.
?,8,'c, d',y,no | note
"""
PIECES = [
    *(bytes([byte]) for byte in b"\0\t\n\r \"%',.:?@\\{|}<>[]-+0159eE\xff\xc3"),
    *b"@data @attribute @end @relation relational date string continuous ignore NaN inf 1e999 0x1p".split(),
    *(b"\r\n", b"\\\n", b"\xef\xbb\xbf", b"\xff\xfe", "é🍐".encode(), b"9" * 30, b"0" * 5000, b"{0 1}"),
]


def written(write, data):
    stream = io.BytesIO()
    write(data, stream)
    return stream.getvalue()


def saved(module, data):
    names = written(c45.write_names, data) + BETWEEN_FILES if module is c45 else b""
    return names + written(module.write, data)


def loaded(module, content):
    if module is not c45:
        return module.read(content, "case", None)
    names, _, rows = content.partition(BETWEEN_FILES)
    return c45.read_pair(names, rows, Path("case.names"), Path("case.data"), None)


def seeds(module):
    tables = [example(name).take(slice(6)) for name in ("weather.numeric", "labor", "iris")]
    by_hand = {arff: [EVERY_FEATURE.encode()] * 3, c45: [BY_HAND] * 3}.get(module, [])
    return by_hand + [saved(module, data) for data in [*tables, arff.loads(EVERY_FEATURE)]]


def damaged(content, draw):
    for _ in range(draw.choice([1, 1, 1, 2, 3, 10])):
        start, other = draw.randint(0, len(content)), draw.randint(0, len(content))
        stop = start + draw.choice([0, 0, 0, 1, 1, 1, 2, 8, 40, len(content) * (draw.random() < 0.3)])
        piece = draw.choice([b"", draw.randbytes(1), content[other : other + 30], *draw.choices(PIECES, k=4)])
        repeats = 3000 if draw.random() < 0.01 and len(piece) < 100 else 1
        content = content[:start] + piece * repeats + content[stop:]
    return content


def try_case(module, content):
    """Whether the file was read."""
    try:
        data = loaded(module, content)
    except FormatError:
        data = None
    if module is arff:
        try:
            text = arff.utf8_of(content, "case")
        except FormatError:
            return False
        assert check_text(text, "case").has("error") == (data is None), "check disagrees with the reader"
    if data is None:
        return False
    try:
        whole = not module.losses(data)
    except DataError:  # such as a C4.5 class with no labels
        whole = False
    if whole and len(data.attributes) < 10_000:
        assert loaded(module, saved(module, data)).rows() == data.rows(), "a round trip changed the rows"
    return True


MODULES = {"arff": arff, "c45": c45, "xrff": xrff, "json": weka_json, "libsvm": libsvm}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("format", choices=MODULES)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    module, draw = MODULES[args.format], random.Random(args.seed)
    originals = seeds(module)
    try_case(module, originals[0])  # compiles, which is not to count as a hang
    end, cases, read = time.monotonic() + 60 * args.minutes, 0, 0
    while time.monotonic() < end:
        content = damaged(draw.choice(originals), draw)
        faulthandler.dump_traceback_later(SECONDS_FOR_A_CASE, exit=True)
        try:
            read += try_case(module, content)
        except Exception as error:
            error.add_note(f"case {cases} of seed {args.seed}: {content!r}")
            raise
        cases += 1
    print(f"{args.format}: {cases} files, {read} read, {cases - read} refused, no failure")


if __name__ == "__main__":
    main()

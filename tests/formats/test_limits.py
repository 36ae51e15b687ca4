"""Small files that ask for huge amounts of memory or stack are refused by a process that has 2 GB."""

import gzip
import json
import os
import subprocess
import sys

import numpy as np
import pytest

from wekabridge import Attribute, Dataset
from wekabridge.data.attribute import DEEPEST_NESTING
from wekabridge.formats.arff import loads
from wekabridge.formats.registry import read, write

DEEP = 100_000
HUGE = "9" * 5000
XRFF = '<dataset name="r"><header><attributes>{}</attributes></header>'
XRFF += "<body><instances>{}</instances></body></dataset>"
NUMBER = '<attribute name="n" type="numeric"/>'
OPEN_BAG, CLOSE_BAG = '<attribute name="b" type="relational"><attributes>', "</attributes></attribute>"
ENTITIES = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(10))
JSON = '{"header": {"attributes": [%s]}, "data": [%s]}'

FILES = {
    "bomb.arff.gz": (None, "unzips to more than"),
    "deep.arff": ("@relation r\n" + "@attribute b relational\n" * DEEP, "nested more than"),
    "deep.xrff": (XRFF.format(OPEN_BAG * DEEP + NUMBER + CLOSE_BAG * DEEP, ""), "nested more than"),
    "17.xrff": (XRFF.format(OPEN_BAG * 17 + NUMBER + CLOSE_BAG * 17, ""), "nested more than"),
    "rows.xrff": (XRFF.format(NUMBER, "<instance><value><instances>" * DEEP), "nested more than"),
    "entities.xrff": (f'<!DOCTYPE d [<!ENTITY e0 "x">{ENTITIES}]><dataset name="&e10;"/>', "entities"),
    "deep.json": (JSON % ('{"type": "relational", "attributes": [' * DEEP + "]}" * DEEP, ""), "nested"),
    "index.arff": (f"@relation r\n@attribute n real\n@data\n{{{HUGE} 1}}", "too high"),
    "index.xrff": (
        XRFF.format(NUMBER, f'<instance type="sparse"><value index="{HUGE}"/></instance>'),
        "range",
    ),
    "index.json": (
        JSON % ('{"name": "n", "type": "numeric"}', f'{{"sparse": true, "values": ["{HUGE}:1"]}}'),
        "range",
    ),
    "index.libsvm": ("1 2000000000:1", "above the limit"),
    "digits.libsvm": (f"1 {HUGE}:1", "above the limit"),
}

READ_ALL = """
import json, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))
import wekabridge as wb
from pathlib import Path
from wekabridge.formats.check.problems import check_file
causes = {}
for name in sys.argv[1:]:
    try:
        wb.read(name)
    except wb.FormatError as error:
        causes[name] = error.cause
    if ".arff" in name:
        assert check_file(Path(name)).problems[-1].message == causes[name]
print(json.dumps(causes))
"""


@pytest.fixture(scope="module")
def causes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    for name, (text, _) in FILES.items():
        (folder / name).write_bytes(text.encode() if text else gzip.compress(bytes(1 << 24)) * 640)  # 10 GiB
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each thread reserves address space
    command = [sys.executable, "-c", READ_ALL, *FILES]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit_is_refused_within_two_gigabytes(causes, name):
    assert FILES[name][1] in causes[name]


def test_the_deepest_nesting_that_is_allowed_survives_xrff(tmp_path):
    data = loads("@relation r\n@attribute n real\n@data\n1")
    for _ in range(DEEPEST_NESTING):
        bag = Attribute("b", "relational", attributes=data.attributes)
        data = Dataset("b", [bag], np.zeros((1, 1)), pools={0: [data]})
    write(data, tmp_path / "a.xrff")
    assert read(tmp_path / "a.xrff").rows() == data.rows()

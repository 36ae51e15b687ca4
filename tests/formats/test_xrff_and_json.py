import json

import pytest

from tests.support.saving import write_file
from wekabridge.errors import FormatError
from wekabridge.formats import arff, weka_json, xrff

XRFF = """<dataset name="r"><header><attributes>
<attribute name="n" type="numeric"/>
<attribute name="c" type="nominal"><labels><label> é </label></labels></attribute>
</attributes></header><body><instances>
{}
</instances></body></dataset>"""


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (XRFF.format("<instance><value>1</value></instance>"), 5, "expected 2 values"),
        (XRFF.format("<instance><value>x</value><value>é</value></instance>"), 5, "'x' is not a number"),
        (XRFF.format('<instance type="sparse"><value index="0">1</value></instance>'), 5, "out of range"),
        (XRFF.format('<instance type="sparse"><value>1</value></instance>'), 5, "not a sparse index"),
        (XRFF.format('<instance type="sparse" weight="x"/>'), 5, "weight 'x'"),
        (XRFF.format("<instance>"), 6, "not valid XML"),
        (XRFF.replace("numeric", "numerc"), 2, "Did you mean 'numeric'?"),
        ("<html/>", 1, "not an XRFF file"),
        ("<dataset/>", 1, "no <header>"),
        ('<?xml version="1.0" encoding="nope"?><dataset/>', 1, "Name its encoding"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_faulty_xrff_is_located_and_explained(text, line, words):
    with pytest.raises(FormatError) as caught:
        xrff.read(text.encode(), "a", None)
    assert caught.value.line == line
    assert words in caught.value.cause


@pytest.mark.parametrize(("declared", "given"), [("ISO-8859-1", None), ("utf-8", "cp1252")])
def test_xrff_is_decoded_as_it_declares_unless_the_user_knows_better(declared, given):
    content = f'<?xml version="1.0" encoding="{declared}"?>{XRFF}'.encode("cp1252")
    assert xrff.read(content, "a", given).attributes[1].values == ("é",)


def test_an_entity_does_not_bring_in_another_file(tmp_path):
    (tmp_path / "other").write_text("é")
    doctype = f'<!DOCTYPE dataset [<!ENTITY e SYSTEM "{(tmp_path / "other").as_uri()}">]>'
    with pytest.raises(FormatError, match="entities are not expanded"):
        xrff.read((doctype + XRFF.replace("é", "&e;")).encode(), "a", None)


def document(*rows):
    return json.dumps({"header": {"attributes": [{"name": "n", "type": "numeric"}]}, "data": rows})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[{"n": 1}]', 'an object under "header", as in the JSON that Weka saves'),
        ('{\n"header": }', "a:2: this is not valid JSON"),
        (document({"values": ["1"]}, {"values": ["x"]}), "in row 2: 'x' is not a number"),
        (document({"values": [1]}), "must be text"),
        (document({"values": ["1"], "weight": "2"}), 'a number under "weight"'),
        (document({"values": ["1"], "sparse": True}), "index:value"),
        (document({"values": ["0:1", "0:2"], "sparse": True}), "given twice"),
    ],
    ids=lambda value: value[-20:],
)
def test_faulty_json_is_explained(text, words):
    with pytest.raises(FormatError, match=words):
        weka_json.read(text.encode(), "a", None)


def test_a_string_in_quotes_keeps_them_in_json_that_any_parser_reads(tmp_path):
    data = arff.loads("@relation r\n@attribute s string\n@data\n\"'a b'\"\n'c\\n\"d\"'")
    content = write_file(weka_json, data, tmp_path / "a.json").read_bytes()
    assert [row["values"] for row in json.loads(content)["data"]] == data.rows()
    assert weka_json.read(content, "a", None).rows() == data.rows()

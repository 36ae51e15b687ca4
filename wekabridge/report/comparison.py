"""A comparison as JUnit XML and as files, and a shrunk case as text."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from wekabridge.comparison.diagnosis import diagnosis, title_of
from wekabridge.comparison.report import Report, against
from wekabridge.comparison.results import Case
from wekabridge.comparison.shrinking import Shrunk
from wekabridge.formats.outputs import replacing
from wekabridge.phrases import count_text

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


def junit_xml(report: Report) -> str:
    """A disagreement is a failure, and a case that could not be checked is an error."""
    suite = Element("testsuite", name="wekabridge compare")
    for case in report.cases:
        seconds = sum(time for time in (case.native_seconds, case.weka_seconds) if time == time)
        name = f"{title_of(case)} ({case.protocol})"
        test = SubElement(suite, "testcase", classname=case.dataset, name=name, time=f"{seconds:.3f}")
        if not case.agree:
            lines = list(diagnosis(case))
            SubElement(test, "error" if case.problem else "failure", message=lines[0]).text = "\n".join(lines)
        elif case.refusal:
            SubElement(test, "skipped", message=f"refused {case.refusal}")
        SubElement(test, "system-out").text = "\n".join([f"Against {against([case])}.", *case.notes])
    counts = {"tests": "testcase", "failures": "*/failure", "errors": "*/error", "skipped": "*/skipped"}
    suite.attrib |= {name: str(len(suite.findall(path))) for name, path in counts.items()}
    SubElement(suite, "system-out").text = "\n".join([*report.notes, report.summary])
    root = Element("testsuites")
    root.append(suite)
    indent(root)
    text = _NOT_XML.sub(lambda found: ascii(found[0])[1:-1], tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'


def _write(path: Path, text: str, overwrite: bool) -> None:
    with replacing(path, overwrite=overwrite) as stream:
        stream.write(text.encode(errors="backslashreplace"))


def write_reports(report: Report, html: Path | None, junit: Path | None, overwrite: bool = False) -> None:
    if junit:
        _write(junit, junit_xml(report), overwrite)
    if html:
        from wekabridge.report.comparison_page import comparison_page

        _write(html, comparison_page(report), overwrite)


def shrinking_text(case: Case, shrunk: Shrunk | str) -> str:
    if isinstance(shrunk, str):
        return f"{title_of(case)} was not shrunk: {shrunk}"
    size = f"{count_text(shrunk.rows, 'row')} and {shrunk.attributes} attributes"
    lines = [f"{title_of(case)} still fails on {size}, in {' and '.join(shrunk.files)}:"]
    lines += [*diagnosis(shrunk.case, advice=False), "To see it:", *(f"  {c}" for c in shrunk.commands)]
    return "\n  ".join(lines)

"""A reproduced study as text."""

import textwrap

from wekabridge.papers.results import Figure, Section, Study
from wekabridge.phrases import align_columns

_WIDTH = 110


def _wrap_text(text: str) -> str:
    return textwrap.fill(text, _WIDTH, break_on_hyphens=False, break_long_words=False)


def _cell(figure: Figure) -> str:
    published = "" if figure.published is None else f" ({figure.published})"
    return f"{figure.text}{published}{'!' if figure.differs else ' '}"


def _table(section: Section) -> str:
    lines = [["", *(f"{column} " for column in section.columns)]]
    lines += [[name, *map(_cell, row)] for name, row in section.rows.items()]
    table = align_columns(lines, "<" + ">" * len(section.columns))
    return "\n".join(filter(None, [section.title, table, _wrap_text(section.remark)]))


def _differences(study: Study) -> str:
    lines = [
        [f.dataset, f.method, f.metric, f.text, f"({f.published})", f.cause or ""] for f in study.differences
    ]
    return f"Figures that differ\n{align_columns(lines, '<<<>><')}" if lines else ""


def study_text(study: Study) -> str:
    parts = [
        f"{study.title}\n{_wrap_text(study.citation)}",
        _wrap_text(study.protocol),
        "Each cell is: measured (published). A ! marks those that differ.",
        *map(_table, study.sections),
        _differences(study),
        "\n".join(map(_wrap_text, study.findings)),
        *map(_wrap_text, study.remarks),
        "\n".join(study.failures),
        study.verdict,
    ]
    return "\n\n".join(filter(None, parts))

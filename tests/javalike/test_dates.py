from datetime import UTC, datetime

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wekabridge.errors import DataError
from wekabridge.javalike.dates import check_pattern, format_date, parse_date
from wekabridge.jvm.tables import read_with_weka

ISO = "yyyy-MM-dd'T'HH:mm:ss"
READINGS = [
    (ISO, "2020-2-9T1:2:3", "2020-02-09T01:02:03"),
    (ISO, "2020-02-09T01:02:03.000Z", "2020-02-09T01:02:03"),
    ("yyyy-MM-dd", "2020-02-09 00:00:00", "2020-02-09"),
    ("yyyyMMdd", "2020 209", "2020-02-09"),
    ("yyyy-DDD", "2020-366", "2020-12-31"),
    ("EEE, d MMMM yyyy", "sunday, 9 FEB 2020", "2020-02-09"),
    ("EEE HH", "Mon 07", "1970-01-05T07"),
    ("hh:mm", "12:30", "1970-01-01T00:30"),
    ("K 'o''clock' a", "3 o'clock pm", "1970-01-01T15"),
    ("k", "24", "1970-01-01T00"),
    ("s.S", "1.5", "1970-01-01T00:00:01.005"),
    ("HH:mm Z", "05:00 -0130", "1970-01-01T06:30"),
    ("HH:mm z", "05:00 GMT+1:00", "1970-01-01T04:00"),
    ("HH:mmXXX", "05:00+05:30", "1969-12-31T23:30"),
    ("HHX", "05Z", "1970-01-01T05"),
    ("yyyy-MM-dd", "1500-03-01", "1500-03-11"),
    ("yyyy-MM-dd", "1582-10-04", "1582-10-14"),
    ("yyyy", "21", "0020-12-30"),
]


def milliseconds(iso):
    return int(np.datetime64(iso, "ms").astype(np.int64))


@pytest.mark.parametrize(("pattern", "text", "iso"), READINGS)
def test_date_is_parsed(pattern, text, iso):
    assert parse_date(text, pattern) == milliseconds(iso)


@pytest.mark.weka
def test_weka_parses_the_same_dates(tmp_path):
    header = "".join(f'@attribute a{i} date "{pattern}"\n' for i, (pattern, _, _) in enumerate(READINGS))
    row = ",".join(f'"{text}"' for _, text, _ in READINGS)
    (tmp_path / "a.arff").write_text(f"@relation r\n{header}@data\n{row}\n")
    assert read_with_weka(tmp_path / "a.arff").matrix.tolist() == [[milliseconds(r[2]) for r in READINGS]]


@pytest.mark.parametrize("years_ahead", [-79, 0, 19])
def test_two_digit_year_falls_in_the_century_that_began_80_years_ago(years_ahead):
    year = datetime.now(UTC).year + years_ahead
    assert parse_date(f"{year % 100:02}", "yy") == milliseconds(str(year))


@pytest.mark.parametrize(
    ("pattern", "text", "words"),
    [
        ("yyyy-MM-dd", "2021-02-29", "no such day"),
        ("yyyy-MM-dd", "1582-10-10", "no such day"),
        ("HH", "24", "no such day or time"),
        ("s.S", "1.123456", "no such day or time"),
        ("EEE yyyy-MM-dd", "Mon 2020-02-09", "no such day"),
        ("yyyy-MM-dd", "9/2/2020", "does not fit"),
        ("HH Z", "01 +02:00", "does not fit"),
        ("HH z", "01 PST", "does not fit"),
        ("HH Z", "01 +2500", "no time zone"),
        ("yyyy", "9" * 5000, "end of 9999"),
        (ISO, "2020-02-09T01:02:03.250+02:00", f'declare it as date "{ISO}.SSSXXX"'),
        ("yyyy-MM-dd", "2020-02-09 10:30", 'declare it as date "yyyy-MM-dd HH:mm"'),
    ],
    ids=lambda value: value[:20],
)
def test_wrong_date_is_refused(pattern, text, words):
    with pytest.raises(DataError, match=words):
        parse_date(text, pattern)


@pytest.mark.parametrize(
    ("pattern", "words"),
    [("YYYY", "the year is y"), ("ddTHH", "as in 'T'"), ("d 'x", "never closes"), ("XXXX", "three X")],
)
def test_unusable_pattern_is_refused(pattern, words):
    with pytest.raises(DataError, match=words):
        check_pattern(pattern)


def test_every_letter_is_printed_as_java_prints_it():
    text = format_date(
        milliseconds("2005-02-09T00:07:08.009"), "y yy M MMM MMMM dd D E EEEE H k K hh a S SSS Z z X"
    )
    assert text == "2005 05 2 Feb February 09 40 Wed Wednesday 0 24 0 12 AM 9 009 +0000 UTC Z"


@given(st.integers(milliseconds("0001-01-01"), milliseconds("9999-12-31")))
def test_printed_date_reads_back(instant):
    for pattern in (ISO + ".SSS", "EEE yyyy DDD h:m:s.S a z"):
        assert parse_date(format_date(instant, pattern), pattern) == instant

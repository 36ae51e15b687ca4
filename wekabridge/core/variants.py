"""Each scheme of the registry with each value that its options declare."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from wekabridge.core import registry
from wekabridge.core.parsing import read_filter, read_scheme
from wekabridge.errors import OptionError


def _trial_values(option: Any) -> Sequence[Any]:
    schemes = [read_scheme(text, option.holds) for text in option.trial_values] if option.holds else None
    return [schemes] if isinstance(option.default, tuple) else schemes or option.trial_values


def variants(entry: registry.Entry) -> Iterator[Any]:
    """The scheme at its defaults, and with each value that an option declares, beside any switch it needs."""
    options = entry.scheme_type.options()
    needed = {
        name: _trial_values(option)[0] for name, option in options.items() if option.default in (None, ())
    }
    needed |= {"n_estimators": 3} if "n_estimators" in options else {}
    needed |= {"cost_matrix": options["cost_matrix"].fuzz[0]} if "cost_matrix" in options else {}
    plain = entry.scheme_type(**needed)
    switches = [{name: not option.default} for name, option in options.items() if option.is_switch]
    yield plain
    for name, option in options.items():
        assert option.trial_values, f"{entry.name} declares no values to try for {name}"
        for value in _trial_values(option):
            yield next(_changed(plain, name, value, [{}, *switches]))


def _changed(scheme: Any, name: str, value: Any, companions: list[dict[str, bool]]) -> Iterator[Any]:
    for companion in companions:
        with suppress(OptionError):
            variant = replace(scheme, **{**companion, name: value})
            if (
                variant.flags != replace(scheme, **companion).flags
                or value == getattr(scheme, name)
                or companion == companions[-1]
            ):
                yield variant


def _of_kind(kind: str) -> list[Any]:
    return [scheme for entry in registry.NATIVE[kind] for scheme in variants(entry)]


def selections() -> list[Any]:
    """Each evaluator's variants with its default search, and each search's with a suitable evaluator."""
    selecting: Any = read_filter("AttributeSelection")
    by_entropy: Any = read_filter("AttributeSelection -E InfoGain")
    return [
        *(replace(selecting, evaluator=evaluator) for evaluator in _of_kind("evaluator")),
        *(replace(selecting if s.searches_subsets else by_entropy, search=s) for s in _of_kind("search")),
        *(
            read_filter(f'AttributeSelection -S "GreedyStepwise -R {flags}"')
            for flags in ("-B", "-N 2", "-T 0.3", "-P 2 -C")
        ),
    ]


def all_filters() -> list[Any]:
    """With the variants of the schemes inside them."""
    words: Any = read_filter("StringToWordVector")
    inside = [*selections(), *(replace(words, tokenizer=tokenizer) for tokenizer in _of_kind("tokenizer"))]
    return list({scheme.option_string: scheme for scheme in (*_of_kind("filter"), *inside)}.values())

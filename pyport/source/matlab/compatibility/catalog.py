"""How each library function is supported, according to catalog.toml."""

import re
import string
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any


class Support(StrEnum):
    BUILT_IN = "built in"
    REPLACED = "replaced"
    VERIFIED = "verified"  # in the forms that the catalog lists
    UNVERIFIED = "unverified"
    REFUSED = "refused"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class CallForm:
    arguments: tuple[str, ...]  # a description of each, which the catalog's kinds match
    output_count: int


def _read_table(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def _index_by_name[T](table: dict[str, T]) -> dict[str, T]:
    return {name: value for names, value in table.items() for name in names.split()}


_CATALOG, _OCTAVE_FUNCTIONS = _read_table("catalog.toml"), _read_table("octave_functions.toml")
_CORE_NAMES = frozenset(_OCTAVE_FUNCTIONS["core"].split())
_UNVERIFIED_NAMES = frozenset(" ".join([*_OCTAVE_FUNCTIONS["packages"].values(), _CATALOG["unverified"]]).split())
_PLAIN_FORMS: dict[str, list[str]] = _index_by_name(_CATALOG["plain"])
_REFUSALS = _index_by_name({refusal["functions"]: refusal for refusal in _CATALOG["refused"]})

VERIFIED_FORMS_BY_AREA: dict[str, dict[str, list[str]]] = {
    area: _index_by_name(table) for area, table in _CATALOG["verified"].items()
}
VERIFIED_FORMS = {name: forms for table in VERIFIED_FORMS_BY_AREA.values() for name, forms in table.items()}
# NAME becomes pyport_NAME. The value is the plain forms, in which it stays as it is.
REPLACEMENTS = {name: _PLAIN_FORMS.get(name, []) for name in _CATALOG["replaced"].split()}
# Calls of these go through pyport_call_checked, which asks for `select_action` at run time.
CHECKED_NAMES = (_UNVERIFIED_NAMES | VERIFIED_FORMS.keys() | _REFUSALS.keys()) - REPLACEMENTS.keys()
COLORMAPS = frozenset(_CATALOG["colormaps"].split())
CHARTS = frozenset(_CATALOG["charts"].split())


def get_support(name: str) -> Support:
    """The best support that any form of the library function `name` has."""
    if name in REPLACEMENTS:
        return Support.REPLACED
    if name in VERIFIED_FORMS:
        return Support.VERIFIED
    if name in _REFUSALS and name not in _PLAIN_FORMS and "forms" not in _REFUSALS[name]:
        return Support.REFUSED
    if name in _UNVERIFIED_NAMES and name not in _PLAIN_FORMS:
        return Support.UNVERIFIED
    return Support.BUILT_IN if name in _CORE_NAMES or name in CHARTS else Support.UNKNOWN


@cache
def list_name_stems() -> frozenset[str]:
    """The names of the functions whose calls may be rewritten, without their final digits."""
    return frozenset(name.rstrip(string.digits) for name in (*REPLACEMENTS, *CHECKED_NAMES, *COLORMAPS))


def is_plain(name: str, call: CallForm) -> bool:
    """Whether Octave's core function `name` gives MATLAB's result for `call`."""
    return bool(find_form(_PLAIN_FORMS.get(name, ()), call))


def select_action(name: str, call: CallForm) -> tuple[str, str]:
    """What pyport_call_checked does for `call` of `name`: one of its actions, and a helper's name or a message."""
    if is_plain(name, call):
        return "call", ""
    if form := find_form(VERIFIED_FORMS.get(name, ()), call):
        helper = form.partition(" -> ")[2]
        return ("delegate", helper) if helper else ("replace", "")
    description = f"{name}({', '.join(call.arguments)})"
    if call.output_count > 1:
        description += f" with {call.output_count} outputs"
    refusal = _REFUSALS.get(name)
    if refusal and ("forms" not in refusal or find_form(refusal["forms"], call)):
        return "refuse", f"{description if name in VERIFIED_FORMS else name} {refusal['reason']}"
    needs_review = name in _UNVERIFIED_NAMES or name in VERIFIED_FORMS
    return ("report", description) if needs_review else ("call", "")


def find_form(forms: Sequence[str], call: CallForm) -> str:
    """The first of `forms` that `call` is in, or ''."""
    for form in forms:
        output_counts, pattern = _compile_form(form)
        if max(call.output_count, 1) in output_counts and pattern.fullmatch("".join(f"{a}," for a in call.arguments)):
            return form
    return ""


@cache
def _compile_form(form: str) -> tuple[range, re.Pattern[str]]:
    outputs, *arguments = form.partition(" -> ")[0].split()
    minimum, _, maximum = outputs.removesuffix(":").rpartition("-")
    pattern = ""
    for argument in arguments:
        alternatives = [
            _CATALOG["kinds"][kind] if kind else f"'(?:{literals})'"
            for literals, kind in re.findall(r"'([^']*)'|(\w+)", argument)
        ]
        quantifier = argument[-1] if argument.endswith(("?", "*")) else ""
        pattern += f"(?:(?:{'|'.join(alternatives)}),){quantifier}"
    return range(int(minimum or 1), int(maximum) + 1), re.compile(pattern)

"""Propose edits of a candidate's line, from the table in corrections.toml."""

import ast
import copy
import re
import tomllib
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from pyport.diagnosis.candidates import FaultCandidate, count_terms
from pyport.model.errors import normalize_name
from pyport.model.report import Fix, Location
from pyport.model.script import Script
from pyport.model.trace import CONTROL_KINDS, SiteKind
from pyport.source.python.patterns import (
    Bindings,
    fill_pattern,
    mark_original_literals,
    match_pattern,
    parse_pattern,
    replace_in_line,
)
from pyport.source.python.syntax import find_names, parse_python
from pyport.source.python.terms import MATLAB_NAMES, OPERATORS, get_function_name

type Proposal = tuple[FaultCandidate, Fix]


@dataclass(frozen=True)
class Correction:
    """corrections.toml describes the fields."""

    name: str
    reason: str = ""
    pattern: str = "F(...)"
    functions: Sequence[str] = ()
    replacements: Sequence[str] = ()
    variants: Sequence[str] = ()
    imports: str = ""
    matlab: str | None = None
    symptom: str = ""
    is_value: bool = False
    is_broad: bool = False
    term: str = ""


@cache
def load_corrections() -> dict[str, Correction]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: Correction(name, **fields) for name, fields in table.items()}


def apply_fix(fix: Fix) -> Script:
    lines = fix.location.script.text.split("\n")
    lines[fix.port_line - 1] = fix.replacement
    return replace(fix.location.script, text="\n".join(lines))


def propose_fixes(candidates: Sequence[FaultCandidate], symptoms: Collection[str], is_broad: bool) -> list[Proposal]:
    """Unverified fixes, the most promising first. `is_broad` selects the corrections that fit many lines."""
    corrections = [item for item in load_corrections().values() if item.is_broad == is_broad]
    corrections.sort(key=lambda correction: not correction.term)
    return [(item, fix) for item in candidates for fix in _LineEditor(item).list_fixes(corrections, symptoms)]


@lru_cache(maxsize=8)
def _list_nodes(script: Script) -> list[Any]:
    module = parse_python(script)
    mark_original_literals(module)
    return [node for node in ast.walk(module) if isinstance(node, ast.expr | ast.stmt | ast.alias)]


class _LineEditor:
    def __init__(self, candidate: FaultCandidate) -> None:
        site = self._site = candidate.site
        self._reference_site = candidate.reference_site
        self._lines, nodes = site.script.text.split("\n"), _list_nodes(site.script)
        self._nodes = [node for node in nodes if site.line <= node.lineno == node.end_lineno <= site.end_line]
        self._names = {node.id for node in nodes if isinstance(node, ast.Name)}
        self._imported_names = {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}

    def list_fixes(self, corrections: list[Correction], symptoms: Collection[str]) -> Iterator[Fix]:
        for correction in corrections:
            if correction.term:
                yield from self._replace_terms(correction)
            elif correction.matlab is None:
                if correction.symptom in symptoms:
                    yield from self._replace_patterns(correction)
            elif self._reference_site:
                if re.search(correction.matlab, self._reference_site.code):
                    yield from self._replace_patterns(correction)
            elif not correction.is_value:  # the reason is a statement about MATLAB code, and none is known
                yield from self._replace_patterns(replace(correction, reason=""))

    def _replace_patterns(self, correction: Correction) -> Iterator[Fix]:
        nodes = filter(None, map(_get_value, self._nodes)) if correction.is_value else self._nodes
        for node in nodes:
            bindings: Bindings = {}
            if not match_pattern(parse_pattern(correction.pattern), node, correction.functions, bindings):
                continue
            for code in (*correction.replacements, *correction.variants):
                pattern = parse_pattern(code)
                if fix := self._make_fix(correction, node, fill_pattern(pattern, bindings), find_names(pattern)):
                    yield fix if code in correction.replacements else replace(fix, reason="")

    def _replace_terms(self, correction: Correction) -> Iterator[Fix]:
        if not self._reference_site:
            return
        port_names = {normalize_name(name): name for name in sorted(self._names)}
        expected, actual = (
            count_terms(site.terms, frozenset(port_names)) for site in (self._reference_site, self._site)
        )
        missing, excess = (_select_terms(terms, correction.term) for terms in (expected - actual, actual - expected))
        if len(missing) * len(excess) > 4:
            return  # the line is written otherwise
        for node in self._nodes:
            if _get_term(node, correction.term) not in excess:
                continue
            for text in missing:
                replacement = _set_term(copy.deepcopy(node), correction.term, port_names.get(text, text))
                if replacement and (fix := self._make_fix(correction, node, replacement, set())):
                    old_text, new_text = _get_term(node, correction.term).removesuffix(".0"), text.removesuffix(".0")
                    yield replace(fix, reason=fix.reason.format(expected=new_text, actual=old_text))

    def _make_fix(self, correction: Correction, node: Any, replacement: ast.AST, names: set[str]) -> Fix | None:
        line = replace_in_line(self._lines[node.lineno - 1], node, replacement)
        imports = [
            statement
            for statement in ("import numpy as np", correction.imports)
            if statement and statement.split()[-1] in names - self._imported_names
        ]
        if imports and (node.lineno != self._site.line or self._site.kind in (*CONTROL_KINDS, SiteKind.COUNTER)):
            return None  # an import cannot stand in this line
        code = line.lstrip()
        line = line[: len(line) - len(code)] + "; ".join([*imports, code])
        return Fix(Location(self._site.script, node.lineno), line, correction.reason, correction.name)


def _select_terms(terms: Iterable[tuple[str, str]], category: str) -> list[str]:
    """The texts of those of `terms` that have `category` and can replace another."""
    return [text for term_category, text in terms if term_category == category and text != "//"]


def _get_value(node: ast.AST) -> ast.expr | None:
    match node:
        case ast.Assign(value=value) | ast.Return(value) | ast.Call(ast.Attribute(attr="append"), [value]):
            return value
    return None


def _get_term(node: Any, category: str) -> str:
    match category, node:
        case ("operator", ast.BinOp(op=operator) | ast.AugAssign(op=operator) | ast.Compare(ops=[operator])):
            return OPERATORS.get(type(operator), "")
        case ("number", ast.Constant(int(number) | float(number))) if number < 1e300:
            return repr(float(number))
        case ("function", ast.Call()):
            return MATLAB_NAMES.get(get_function_name(node), get_function_name(node))
        case ("variable", ast.Name(name, ast.Load())):
            return normalize_name(name)
    return ""


def _set_term(node: Any, category: str, text: str) -> Any:
    if category == "number":
        return ast.Name(text.removesuffix(".0"))
    if category == "variable":
        return ast.Name(text)
    if category == "function":
        # `argmax` becomes `argmin`, and `arcsin` becomes `arccos`.
        name = get_function_name(node).replace("arc", "a").replace(_get_term(node, category), text)
        name = name if name in MATLAB_NAMES else re.sub("^a(?=sin|cos|tan)", "arc", text)
        setattr(node.func, "attr" if isinstance(node.func, ast.Attribute) else "id", name)
        return node
    base = ast.cmpop if isinstance(node, ast.Compare) else ast.operator
    operator = next((kind() for kind, symbol in OPERATORS.items() if symbol == text and issubclass(kind, base)), None)
    if operator is None:
        return None
    if isinstance(node, ast.Compare):
        node.ops = [operator]  # type: ignore[list-item]
    else:
        node.op = operator
    return node

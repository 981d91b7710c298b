"""Write the options that a review needs to pyproject.toml, keeping the file's comments and layout."""

import os
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from pyport.model.comparison import Difference
from pyport.model.errors import PyportError
from pyport.model.settings import EVERY_NAME, Option


def add_accepted_options(
    path: Path,
    items_by_name: Mapping[str, Sequence[Difference]],
    new_pair: tuple[Path, Path] | None = None,
    parent_key: str = "pairs",
) -> bytes:
    """The content of the file `path` with the option of each review item added to the table of its pair or function.

    `new_pair` is the .m file and the port, if the file has no [tool.pyport] table yet.
    """
    text = path.read_bytes().decode("utf-8-sig") if path.exists() else ""
    try:
        document = tomlkit.parse(text)
        project = _get_table(_get_table(document, "tool", True), "pyport", not new_pair)
        if new_pair:
            for key, script in zip(("matlab", "ports"), new_pair, strict=True):
                project[key] = Path(os.path.relpath(script.parent, path.parent)).as_posix()
        for name, items in items_by_name.items():
            table = _get_table(_get_table(project, parent_key, True), name, False)
            if new_pair and new_pair[1].stem != name:
                table["port"] = new_pair[1].name
            _add_items(table, items)
        edited = tomlkit.dumps(document)
        if tomllib.loads(edited) != document.unwrap():
            raise ValueError("a new key would land in another table")
    except (TOMLKitError, ValueError) as error:
        raise PyportError(
            f"{path} has a layout that --accept cannot extend ({error}). Add the options by hand."
        ) from None
    return (edited.replace("\r\n", "\n").replace("\n", "\r\n") if "\r\n" in text else edited).encode()


def _add_items(table: Any, items: Sequence[Difference]) -> None:
    _remove_superseded_names(table, [item.option for item in items if item.option])
    for item in items:
        if item.option:
            reason = " ".join(item.problem.split())
            _add_option(table, item.option, "".join(filter(str.isprintable, reason)))


def _get_table(parent: Any, key: str, omits_header: bool) -> Any:
    if key not in parent:
        parent[key] = tomlkit.inline_table() if _is_inline(parent) else tomlkit.table(omits_header)
    return parent[key]


def _is_inline(table: Any) -> bool:
    return isinstance(table, tomlkit.items.InlineTable)


def _add_option(pair: Any, option: Option, reason: str) -> None:
    key, name, value = option
    if name and value is None:
        _append_name(pair, key, name, reason)
        return
    table, entry = pair, key
    if name:
        if not isinstance(pair.get(key), dict):
            general = {EVERY_NAME: pair[key]} if key in pair else {}  # one tolerance for every name
            pair[key] = tomlkit.inline_table()
            pair[key].update(general)
        table, entry = pair[key], name
    table[entry] = item = tomlkit.item(True if value is None else value)
    if not _is_inline(table):
        item.comment(reason)
    elif not _is_inline(pair):  # an inline table has one line, and so one comment
        table.comment("; ".join(filter(None, [table.trivia.comment.lstrip("# "), f"{entry}: {reason}"])))


def _remove_superseded_names(pair: Any, options: list[Option]) -> None:
    """Remove each listed name that one of `options` replaces, which had another checksum."""
    for key, name, _ in options:
        if isinstance(names := pair.get(key), list):
            for old in [old for old in names if str(old).partition("@")[0] == name.partition("@")[0]]:
                names.remove(old)


def _append_name(pair: Any, key: str, name: str, reason: str) -> None:
    if not isinstance(pair.get(key), list):
        pair[key] = tomlkit.item([pair[key]] if key in pair else [])
    names = pair[key]
    names.add_line(name, comment=reason)
    if not names.as_string().removesuffix("]").rstrip(" ").endswith("\n"):
        names.add_line(indent="")

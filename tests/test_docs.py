"""Run what the README and the docs show.

A block with `title=FILE` is saved as that file. A `python` block is run. In a `console` block each `$` line is run,
and the lines under it must appear in its output.
"""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: title=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)


def list_runnable_pages():
    parameters = []
    for page in PAGES:
        text = page.read_text("utf-8")
        if re.search("^```(console|python)", text, re.MULTILINE):
            needs_octave = any(command in text for command in ("$ pyport compare", "$ pyport capture", "start_engine("))
            parameters.append(pytest.param(page, marks=[pytest.mark.octave] if needs_octave else [], id=page.name))
    return parameters


def remove_versions(text):
    return re.sub(r"Octave [\d.]+", "Octave", text)


@pytest.mark.parametrize("page", list_runnable_pages())
def test_the_examples_run_and_print_what_is_shown(page):
    if page.name == "README.md":  # its commands are for a clone
        for directory in ("matlab_ref", "fixtures", "pyport/ports", "tests/data/cases"):
            shutil.copytree(ROOT / directory, directory)
        shutil.copy(ROOT / "pyproject.toml", ".")
    namespace = {}
    for language, file, body in BLOCK.findall(page.read_text("utf-8")):
        if file:
            Path(file).parent.mkdir(exist_ok=True)
            Path(file).write_text(body, encoding="utf-8")
        elif language == "python":
            exec(body, namespace)
        elif language == "console":
            for command, *expected_lines in (part.splitlines() for part in body.split("$ pyport")[1:]):
                words = [sys.executable, "-P", "-m", "pyport", *shlex.split(command)]
                process = subprocess.run(words, capture_output=True, encoding="utf-8")
                printed_lines = remove_versions(process.stdout + process.stderr).splitlines()
                is_failure = process.stdout.startswith(("FAIL", "REVIEW")) and "--accept" not in command
                assert process.returncode == (1 if is_failure else 0), printed_lines
                assert [
                    line for line in expected_lines if line != "…" and remove_versions(line) not in printed_lines
                ] == [], printed_lines
    plt.close("all")


def list_anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def is_valid_link(page, link):
    name, _, anchor = link.partition("#")
    path = page.parent / name if name else page
    return path.exists() and (not anchor or anchor in list_anchors(path))


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    links = re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', text)
    assert [link for link in links if not is_valid_link(page, link)] == []

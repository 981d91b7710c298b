"""Attribute a run's printed and written text to the statements that produced it."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from pyport.engines.octave.protocol import Events
from pyport.model.transcript import Transcript
from pyport.source.matlab.output import MARKER_PATTERN, OutputMarker


def parse_output(marked_text: str, marker: OutputMarker, timings: tuple[float, ...]) -> Transcript:
    pieces = re.split(MARKER_PATTERN, marked_text)
    stack, offset = [0], 0
    passages: list[tuple[int, int]] = []
    open_counts: Counter[int] = Counter()
    for marker_text, text in zip(["0", *pieces[1::2]], pieces[::2], strict=True):
        number = int(marker_text)
        is_repetition = marker_text.startswith("+") and number == stack[-1]
        if number > 0 and not is_repetition:
            stack.append(number)
            open_counts[number] += 1
        while number < 0 and open_counts[-number]:  # an error that was caught skipped inner statements' end markers
            open_counts[closed := stack.pop()] -= 1
            if closed == -number:
                break
        if text and not (is_repetition and passages and passages[-1][1] == number - 1):
            passages.append((offset, stack[-1] - 1))
        offset += len(text)
    transcript = _make_transcript("".join(pieces[::2]), passages, marker)
    return replace(
        transcript,
        branch_texts=tuple(dict.fromkeys(marker.branch_texts)),
        timings=timings if transcript.statements else (),
    )


def attribute_files(
    files: dict[str, Any], start_directory: Path, events: Events, marker: OutputMarker
) -> dict[str, Any]:
    byte_passages: dict[Path, list[tuple[int, int]]] = {}
    paths: dict[str, Path] = {}  # by a file's name, or by its id while it is open
    for kind, text in events:
        if kind == "open":
            file_id, name = text.split(" ", 1)
            paths[file_id] = Path(name).resolve()
        elif kind == "passage":
            number, offset, file = text.split(" ", 2)
            if file not in paths:
                paths[file] = Path(file).resolve()
            passages = byte_passages.setdefault(paths[file], [])
            while passages and passages[-1][0] >= int(offset):  # the file was truncated
                passages.pop()
            passages.append((int(offset), int(number) - 1))
    return files | {
        name: _attribute_file(content, byte_passages.get((start_directory / name).resolve(), []), marker)
        for name, content in files.items()
        if isinstance(content, Transcript)
    }


def _attribute_file(transcript: Transcript, byte_passages: list[tuple[int, int]], marker: OutputMarker) -> Transcript:
    content = transcript.text.encode(errors="surrogateescape")
    starts = [(0, -1), *byte_passages]
    texts, passages, offset = [], [], 0
    for (start, index), (end, _) in zip(starts, [*byte_passages, (len(content), 0)], strict=True):
        if text := content[start:end].decode(errors="replace"):
            texts.append(text)
            passages.append((offset, index))
            offset += len(text)
    return _make_transcript("".join(texts), passages, marker)


def _make_transcript(text: str, passages: list[tuple[int, int]], marker: OutputMarker) -> Transcript:
    """Keeps only the statements that ran."""
    used_indices = sorted({index for _, index in passages if 0 <= index < len(marker.statements)})
    new_indices = {index: new_index for new_index, index in enumerate(used_indices)}
    statements = tuple(marker.statements[index] for index in used_indices)
    return Transcript(text, statements, tuple((start, new_indices.get(i, -1)) for start, i in passages))

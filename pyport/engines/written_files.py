"""Read the files that a run wrote, as values."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import scipy

from pyport.conversion.workspace import convert_workspace
from pyport.engines.isolation.guard import FileGuard
from pyport.model import limits
from pyport.model.errors import PyportError
from pyport.model.transcript import Transcript
from pyport.model.values import BYTES_FIELD, Array, Opaque
from pyport.storage.matfile import read_mat

_LOSSLESS_IMAGE_SUFFIXES = {".png", ".bmp", ".tif", ".tiff", ".gif", ".pgm", ".ppm", ".pbm"}
# Two encoders write different bytes for the same content.
_ENCODED_SUFFIX = re.compile(r"\.(jpe?g|pdf|xlsx?|zip|gz|h5|nc|flac|ogg|avi|mp4)")
_BINARY_BYTE = re.compile(rb"[\0-\7\16-\32]")


def read_written_files(
    guard: FileGuard, known_contents: Mapping[Path, Any], reads_external_files: bool = False
) -> dict[str, Any]:
    """Each file by its path from the script's directory. `known_contents` has those that the engine has decoded.

    A file outside the mirror can be read only if the two runs take turns, as calls do.
    """
    files = {}
    for name, path in guard.list_written_files().items():
        if Path(name).is_absolute() and not reads_external_files:
            files[name] = Opaque("a file outside the project")
        elif path in known_contents:
            files[name] = known_contents[path]
        else:
            files[name] = _read_file(path)
    return files


def _read_file(path: Path) -> Any:
    suffix = path.suffix.lower()
    try:
        if suffix == ".mat":
            return read_mat(path)
        if suffix == ".npy":
            return convert_workspace({"array": np.load(path)})["array"]
        if suffix == ".npz":
            return convert_workspace(dict(np.load(path)))
        if suffix in _LOSSLESS_IMAGE_SUFFIXES:
            return _read_pixels(path)
        if suffix == ".wav":
            sample_rate, samples = scipy.io.wavfile.read(path)
            return {"sample_rate": np.asarray(sample_rate), "samples": samples}
        if _ENCODED_SUFFIX.fullmatch(suffix):
            return Opaque(f"an encoded {suffix} file")
    except PyportError, OSError, ValueError:
        if suffix != ".mat":  # `save -ascii` may write text under that suffix
            return Opaque(f"a damaged {suffix} file")
    if path.stat().st_size > limits.TEXT_FILE_BYTES:
        return Opaque(f"a file of more than {limits.TEXT_FILE_BYTES / 1e6:g} MB")
    content = path.read_bytes()
    if _BINARY_BYTE.search(content):
        return {BYTES_FIELD: np.frombuffer(content, np.uint8)}
    return Transcript(content.decode(errors="surrogateescape"))


def _read_pixels(path: Path) -> Array:
    """Independent of the encoding: a palette is applied, and redundant channels are dropped."""
    from PIL import Image  # noqa: PLC0415 - few runs write an image

    with Image.open(path) as image:
        if image.mode.startswith(("I", "F")):
            return np.asarray(image)
        pixels = np.asarray(image.convert("RGBA"))
    if (pixels[..., 3] != 255).any():
        return pixels
    return pixels[..., 0] if (pixels[..., :3] == pixels[..., :1]).all() else pixels[..., :3]

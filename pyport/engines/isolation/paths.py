"""The correspondence between the user's absolute paths and their copies below a root directory."""

import os
import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class PathMap:
    """`/a/b` is `ROOT/a/b`, and `C:\\a` is `ROOT\\433a\\a` (the drive in hexadecimal), so `..` works at any depth."""

    root: Path

    def contains(self, path: Path) -> bool:
        return f"{path}{os.sep}".startswith(f"{self.root}{os.sep}")

    def map_path(self, original: Path) -> Path:
        if self.contains(original):
            return original
        return self.root.joinpath(original.drive.encode().hex(), *original.parts[1:])

    def unmap_path(self, path: Path) -> Path:
        """The normalised `path`, as the user's if it is below the root."""
        path = Path(os.path.normpath(path))
        if not self.contains(path):
            return path
        parts = path.parts[len(self.root.parts) :]
        if self.root.drive and parts:
            return Path(bytes.fromhex(parts[0]).decode() + os.sep, *parts[1:])
        return Path(self.root.anchor, *parts)

    def unmap_text(self, text: str) -> str:
        """`text` with each path below the root replaced by the user's."""
        if not self.root.drive:
            return text.replace(str(self.root), "")
        roots = "|".join(map(re.escape, (str(self.root), self.root.as_posix())))
        return re.sub(rf"(?:{roots})[\\/]((?:[0-9a-f]{{2}})+)", lambda match: bytes.fromhex(match[1]).decode(), text)

    def redirect_literals(self, code: str, directory: Path) -> str:
        """Source `code` whose absolute paths into `directory` lead to the copies."""
        if not directory.name or directory.name not in code:
            return code
        pattern = r"[\\/]+".join(map(re.escape, directory.as_posix().split("/")))
        copy = self.map_path(directory).as_posix()
        flags = re.IGNORECASE if directory.drive else re.NOFLAG
        return re.sub(rf"""(?<![\w./\\:~-]){pattern}(?=[\\/'"])""", lambda _: copy, code, flags=flags)

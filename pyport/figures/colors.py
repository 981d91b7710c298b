"""Summarize the colours of a series' points, in the same way for both languages."""

import zlib

import numpy as np

from pyport.model.values import Array


def compute_color_checksum(colors: Array) -> str:
    """A checksum of the 8-bit RGB values of `colors`, which has one row of fractions for each point."""
    return f"{zlib.crc32(np.rint(np.nan_to_num(colors[:, :3]) * 255).astype(np.uint8).tobytes()):08x}"

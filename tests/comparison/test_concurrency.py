"""`check` and `grade` compare in several threads."""

import sys
from concurrent.futures import ThreadPoolExecutor

from pyport.comparison.texts import _parse_transcript
from pyport.model.transcript import Transcript


def test_equal_transcripts_can_be_parsed_at_the_same_time():
    def count_tokens(_):
        return {len(_parse_transcript(Transcript("x = 1"))[0].tokens) for _ in range(10_000)}

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as executor:
            assert list(executor.map(count_tokens, range(4))) == [{2}] * 4
    finally:
        sys.setswitchinterval(interval)

"""A damaged file gives a result or a usage error, and never anything else."""

import re
from random import Random

import pytest

from plyproof import UsageError, show, solve
from plyproof.formats import holds_matrix
from tests.support import SAMPLES

PIECES = [
    *'012{}[],;:"\\#ptc',
    *["-1", "1.5", "1e999", "1/0", "NaN", "null", "true", "[]", "{}", '""', '"A"', '"max"', '"""'],
    *["", " ", "\n", "\r", "\0", "\u2028", "²", "٣", '"\\ud800"', "9" * 400, "9" * 5000],
]


def damaged(text, random):
    parts = re.findall(r'"[\w /]*"|[\w.]+|.', text, re.DOTALL)
    for _ in range(random.choice([1, 1, 2, 4])):
        at = random.randrange(len(parts))
        parts[at] = random.choice(random.choice([PIECES, parts]))
    return "".join(parts[: random.choice([None] * 9 + [at])])


@pytest.mark.parametrize("sample", sorted((SAMPLES / "formats").iterdir()), ids=lambda p: p.name)
def test_damaged_files(sample, tmp_path):
    random, file, refusals = Random(0), tmp_path / sample.name, []
    for _ in range(300):
        file.write_text(damaged(sample.read_text(), random), encoding="utf-8")
        try:
            str(solve(file) if holds_matrix(file) else show(file))
        except UsageError as error:
            refusals.append(str(error))
    assert 0 < len(refusals) < 300
    assert all(refusal.startswith(str(file)) for refusal in refusals)

import doctest
import re
from pathlib import Path

import pytest

import mazewave as mw

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    exec(compile("".join(blocks), page, "exec"), {})  # noqa: S102


def test_the_docstring_runs():
    assert tuple(doctest.testmod(mw)) == (0, 3)

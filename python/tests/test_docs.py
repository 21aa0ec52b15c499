"""The manual's examples work as written, and the stubs say what the module has."""

import doctest
import inspect
import re
import shlex
import subprocess
import sys
from pathlib import Path

import nbclient
import nbformat

import pacplan

BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def test_the_manuals_examples_run(project, monkeypatch):
    """A `python` block is a file if its first line names one. A `pycon` block has its output checked."""
    monkeypatch.syspath_prepend(Path.cwd())
    names = {}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for language, text in BLOCK.findall((project / "docs/python.md").read_text(encoding="utf-8")):
        file = re.match(r"# (\w+\.py)\n", text)
        if language == "python" and file:
            Path(file[1]).write_text(text, encoding="utf-8")
        elif language == "python":
            exec(text, names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, "docs/python.md", None, 0)
            assert runner.run(test, clear_globs=False).failed == 0
            names = test.globs
        elif language == "sh":
            for words in (shlex.split(line, comments=True) for line in text.splitlines()):
                subprocess.run([sys.executable if words[0] == "python" else words[0], *words[1:]], check=True)
    assert runner.tries > 20
    assert doctest.testmod(pacplan) == (0, 2)


def test_the_notebook_runs_and_draws(project):
    notebook = nbformat.read(project / "python/tour.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=600).execute()
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in data for data in shown) == 2
    pages = "".join(data.get("text/html", "") for data in shown)
    assert "data:image/gif" in pages
    assert "<caption>" in pages


def test_the_stubs_match_the_module():
    subprocess.run(
        [
            sys.executable,
            "-m",
            "mypy.stubtest",
            "--concise",
            "--mypy-config-file",
            lenient(),
            "pacplan._native",
        ],
        check=True,
    )


def lenient():
    """The optional libraries have no stubs of their own."""
    Path("mypy.ini").write_text("[mypy]\nignore_missing_imports = True\nfollow_imports = silent\n")
    return "mypy.ini"


def test_everything_public_has_a_docstring():
    for name in set(pacplan.__all__) - {"ACTIONS", "Move", "Place"}:
        thing = getattr(pacplan, name)
        members = [member for key, member in vars(thing).items() if not key.startswith("_")]
        for documented in [thing, *members]:
            assert inspect.getdoc(documented), f"{name}: {documented}"

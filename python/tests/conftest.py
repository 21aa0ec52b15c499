import os
import subprocess
import sysconfig
from pathlib import Path

import pytest

PROJECT = Path(__file__).parents[2]

SMALL_MAZE = """\
%%%%%%%%%%%%%
%o....%....G%
%.%%%...%%%.%
%.....%.....%
%.%%%...%%%.%
%P....%....o%
%%%%%%%%%%%%%
"""


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    """Each test runs outside the checkout, with the wheel's commands first on PATH."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"])


@pytest.fixture
def project():
    return PROJECT


@pytest.fixture
def small():
    """The path of a small maze with one ghost."""
    Path("small.lay").write_text(SMALL_MAZE)
    return "small.lay"


@pytest.fixture
def run():
    def run_command(line, code=0):
        done = subprocess.run(line.split(), capture_output=True, encoding="utf-8")
        assert done.returncode == code, done.stderr
        return done

    return run_command


@pytest.fixture
def endless():
    """The texts of a task with no plan, which only a search of 2 ** 40 states could show."""
    domain = """(define (domain parity) (:predicates (on ?x) (off ?x) (next ?x ?y))
      (:action both-on :parameters (?x ?y) :precondition (and (next ?x ?y) (off ?x) (off ?y))
        :effect (and (on ?x) (on ?y) (not (off ?x)) (not (off ?y))))
      (:action both-off :parameters (?x ?y) :precondition (and (next ?x ?y) (on ?x) (on ?y))
        :effect (and (off ?x) (off ?y) (not (on ?x)) (not (on ?y)))))"""
    lamps = [f"l{number}" for number in range(41)]
    pairs = " ".join(f"(next {one} {other})" for one in lamps for other in lamps if one < other)
    problem = f"""(define (problem odd) (:domain parity) (:objects {" ".join(lamps)})
      (:init {pairs} {" ".join(f"(off {lamp})" for lamp in lamps)})
      (:goal (and {" ".join(f"(on {lamp})" for lamp in lamps)})))"""
    return domain, problem

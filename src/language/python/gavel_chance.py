"""Random numbers in a function's forks, which must differ as those of fresh processes do."""

from __future__ import annotations

import os
import sys


def import_random() -> None:
    """`random` asks to be seeded anew in every fork, which would add a tenth to a short case. Most files
    draw no number, so that is left to `reseed`."""
    register, os.register_at_fork = os.register_at_fork, lambda **_: None
    __import__("random")
    os.register_at_fork = register


def reseed() -> None:
    """For a fork whose top level has not yet run, or has not touched a generator."""
    random = sys.modules["random"]
    random.seed()
    os.register_at_fork(after_in_child=random.seed)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()

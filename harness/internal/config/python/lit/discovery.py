"""The steps of discovery that evaluate configurations. mlirtest does the searching."""
from __future__ import annotations

import os

from lit.LitConfig import LitConfig
from lit.TestingConfig import TestingConfig


def load_suite_config(file: str, lit_config: LitConfig) -> tuple[TestingConfig, str]:
    """Returns a suite's configuration and the file that it came from, which a map may change."""
    config_map = lit_config.params.get("config_map")
    if config_map:
        file = config_map.get(os.path.normcase(os.path.realpath(file))) or file
    lit_config.dbg(f"loading suite config {file!r}")
    config = TestingConfig.fromdefaults(lit_config)
    config.load_from_path(file, lit_config)
    return config, file


def load_local_config(file: str, parent: TestingConfig, lit_config: LitConfig) -> TestingConfig:
    import copy
    lit_config.dbg(f"loading local config {file!r}")
    config = copy.deepcopy(parent)
    config.load_from_path(file, lit_config)
    return config


def trace_input(argument: str, suite: str, path: str, lit_config: LitConfig) -> None:
    """Tells --debug which place in which suite a command-line argument stands for."""
    components = tuple(filter(None, path.split("/")))
    lit_config.dbg(f"resolved input {argument!r} to {suite!r}::{components!r}")

"""config: the settings of a suite, or of one of its directories."""
from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable
    from lit.LitConfig import LitConfig

# Every file that has been loaded as a configuration.
loaded_files: list[str] = []


class TestingConfig:
    def __init__(self, parent: TestingConfig | None = None, name: str = "<unnamed>",
                 suffixes: Iterable[str] = (), test_format: Any = None, environment: Any = (),
                 substitutions: Iterable[tuple[str, Any]] = (), unsupported: bool = False,
                 test_exec_root: str | None = None, test_source_root: str | None = None,
                 excludes: Iterable[str] = (), available_features: Iterable[str] = (),
                 pipefail: bool = True, limit_to_features: Iterable[str] = (),
                 is_early: bool = False, parallelism_group: Any = None,
                 standalone_tests: bool = False) -> None:
        self.parent = parent
        self.name = name
        self.suffixes = set(suffixes)
        self.test_format = test_format
        self.environment: dict[str, str] = dict(environment)
        self.substitutions = list(substitutions)
        self.unsupported = unsupported
        self.test_exec_root = test_exec_root
        self.test_source_root = test_source_root
        self.excludes = set(excludes)
        self.available_features = set(available_features)
        self.pipefail = pipefail
        self.limit_to_features = set(limit_to_features)
        self.parallelism_group = parallelism_group
        self.standalone_tests = standalone_tests
        self.recursiveExpansionLimit: int | None = None

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "recursiveExpansionLimit" and value is not None:
            if not isinstance(value, int):
                raise ValueError(f"{name} must be either None or an integer (got <{value}>)")
            if value < 0:
                raise ValueError(f"{name} must be a non-negative integer (got <{value}>)")
        super().__setattr__(name, value)

    @staticmethod
    def fromdefaults(litConfig: LitConfig) -> TestingConfig:
        config = TestingConfig(environment=litConfig.default_environment)
        if litConfig.useValgrind:
            config.available_features.add("valgrind")
            if litConfig.valgrindLeakCheck:
                config.available_features.add("vg_leak")
        return config

    @property
    def root(self) -> TestingConfig:
        return self.parent.root if self.parent else self

    def load_from_path(self, path: str, litConfig: LitConfig) -> None:
        path = os.fspath(path)
        loaded_files.append(os.path.abspath(path))
        try:
            with open(path, "rb") as file:
                data = file.read()
        except OSError as error:
            litConfig.fatal(f"unable to load config file: {path!r}: {error.strerror}")
        # Configurations use os and sys without importing them, because lit's happen to be there.
        scope = {"config": self, "lit_config": litConfig, "os": os, "sys": sys,
                 "TestingConfig": TestingConfig, "SubstituteCaptures": SubstituteCaptures,
                 "__file__": path, "__name__": __name__}
        try:
            text: str | bytes = data
            if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
                text = data.decode("utf-16")
            try:
                exec(compile(text, path, "exec", dont_inherit=True), scope)
                litConfig.dbg(f"... loaded config {path!r}")
            except SystemExit as stop:
                if stop.args:  # a bare sys.exit() only ends the file early
                    raise
            self.finish(litConfig)
        except Exception as error:
            from lit import _errors
            litConfig.report("fatal", f"unable to parse config file {path!r}, traceback: "
                             + _errors.format_exception(error), _errors.place(error, path))
            sys.exit(2)

    def finish(self, litConfig: LitConfig) -> None:
        """Gives settings the types that the next file to be loaded expects."""
        self.name = str(self.name)
        self.suffixes, self.excludes = set(self.suffixes), set(self.excludes)
        self.environment, self.substitutions = dict(self.environment), list(self.substitutions)
        self.test_exec_root = self.test_exec_root and str(self.test_exec_root)
        self.test_source_root = self.test_source_root and str(self.test_source_root)
        retries = litConfig.maxRetriesPerTest
        if retries is not None and getattr(self, "test_retry_attempts", None) is None:
            self.test_retry_attempts = retries


class SubstituteCaptures(str):
    """A replacement whose backslashes are group references."""

    @property
    def substitution(self) -> str:
        return str(self)

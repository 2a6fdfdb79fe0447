"""lit_config: the settings of the whole run, and the way to report from a configuration."""
from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterable, NoReturn
    from lit.TestingConfig import TestingConfig

_LEVELS = ("fatal", "error", "warning", "note")


class LitConfig:
    def __init__(self, progname: str, path: Iterable[str] | None = None,
                 diagnostic_level: str | bool = "note", useValgrind: bool = False,
                 valgrindLeakCheck: bool = False, valgrindArgs: Iterable[str] | None = None,
                 noExecute: bool = False, debug: bool = False, isWindows: bool = os.name == "nt",
                 order: str = "smart", params: dict[str, Any] | None = None,
                 config_prefix: str | None = None, maxIndividualTestTime: int = 0,
                 maxRetriesPerTest: int | None = None,
                 parallelism_groups: dict[str, int] | None = None,
                 per_test_coverage: bool = False, gtest_sharding: bool = True,
                 update_tests: bool = False, valgrindCommand: Iterable[str] | None = None,
                 quiet: bool = False) -> None:
        self.progname = progname
        self.path = list(path or ())
        if isinstance(diagnostic_level, bool):  # up to lit 21, quiet stood in this place
            quiet, diagnostic_level = diagnostic_level, "note"
        self.diagnostic_level = "error" if quiet else diagnostic_level
        self.quiet = not self.diagnostic_level_enabled("note")
        self.useValgrind = useValgrind
        self.valgrindLeakCheck = valgrindLeakCheck
        self.valgrindUserArgs = list(valgrindArgs or ())
        self.valgrindArgs = list(valgrindCommand or ())
        self.noExecute = noExecute
        self.debug = debug
        self.isWindows = isWindows
        self.order = order
        self.params = dict(params or {})
        self.config_prefix = config_prefix or "lit"
        self.suffixes = ["cfg.py", "cfg"]
        self.config_names, self.site_config_names, self.local_config_names = (
            [self.config_prefix + kind + suffix for suffix in self.suffixes]
            for kind in (".", ".site.", ".local."))
        self.maxIndividualTestTime = maxIndividualTestTime
        self.maxIndividualTestTimeIsSupported = (True, "")
        self.maxRetriesPerTest = maxRetriesPerTest
        self.parallelism_groups = dict(parallelism_groups or {})
        self.per_test_coverage = per_test_coverage
        self.gtest_sharding = gtest_sharding
        self.update_tests = update_tests
        self.test_updaters: list[object] = []
        self.default_environment: dict[str, str] = {}
        self.bashPath: str | None = None
        self.numErrors = self.numWarnings = 0

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "maxIndividualTestTime":
            if not isinstance(value, int):
                self.fatal("maxIndividualTestTime must set to a value of type int.")
            if value < 0:
                self.fatal("The timeout per test must be >= 0 seconds")
        if name == "per_test_coverage" and not isinstance(value, bool):
            self.fatal("per_test_coverage must set to a value of type bool.")
        super().__setattr__(name, value)

    def load_config(self, config: TestingConfig, path: str) -> TestingConfig:
        self.dbg(f"load_config from {path!r}")
        config.load_from_path(path, self)
        return config

    def substitute(self, string: str) -> str:
        try:
            return string % self.params
        except KeyError as error:
            key = error.args[0]
            self.fatal(f"unable to find {key!r} parameter, use '--param={key}=VALUE'")

    def getBashPath(self) -> str:
        if self.bashPath is None:
            from lit.util import which
            self.bashPath = which("bash", os.pathsep.join(self.path)) or which("bash") or ""
            if not self.bashPath:
                self.warning("Unable to find a usable version of bash.")
        return self.bashPath

    def getToolsPath(self, dir: str | None, paths: str, tools: list[str]) -> str | None:
        from lit import util
        if dir is not None and os.path.isabs(dir) and os.path.isdir(dir):
            paths = dir
        found = util.whichTools(tools, paths)
        self.bashPath = util.which("bash", found) or ""
        return found

    def diagnostic_level_enabled(self, kind: str) -> bool:
        if kind == "debug":
            return self.debug
        return _LEVELS.index(kind) <= _LEVELS.index(self.diagnostic_level)

    def report(self, kind: str, message: object, place: str | None = None) -> None:
        """Writes a message. Its place, unless given, is the nearest line of the user's code."""
        if not self.diagnostic_level_enabled(kind):
            return
        frame: Any = sys._getframe()
        while frame and not place:
            if not frame.f_code.co_filename.startswith("<"):
                place = f"{os.path.abspath(frame.f_code.co_filename)}:{frame.f_lineno}"
            frame = frame.f_back
        sys.stderr.write(f"{self.progname}: {place + ': ' if place else ''}{kind}: {message}\n")

    def dbg(self, message: object) -> None:
        caller = sys._getframe(1)  # a trace names each step's own line, this package's included
        self.report("debug", message, f"{caller.f_code.co_filename}:{caller.f_lineno}")

    def note(self, message: object) -> None:
        self.report("note", message)

    def warning(self, message: object) -> None:
        self.report("warning", message)
        self.numWarnings += 1

    def error(self, message: object) -> None:
        self.report("error", message)
        self.numErrors += 1

    def fatal(self, message: object) -> NoReturn:
        self.report("fatal", message)
        sys.exit(2)

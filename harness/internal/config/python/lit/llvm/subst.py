"""Substitutions that replace a tool's name with the path of the one under test."""
from __future__ import annotations

import os
import re

from lit import util

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class FindTool:
    def __init__(self, name: str) -> None:
        self.name = name

    def resolve(self, config: Any, dirs: str) -> str | None:
        """Returns the parameter with the tool's name if there is one, or else searches dirs."""
        command: str | None = config.lit_config.params.get(self.name)
        if command is None:
            command = util.which(self.name, dirs)
        if command and self.name == "llc" and os.environ.get("LLVM_ENABLE_MACHINE_VERIFIER") == "1":
            command += " -verify-machineinstrs"
        return command


def _none_of(characters: str | None, direction: str) -> str:
    return f"(?{direction}!({'|'.join(map(re.escape, characters))}))" if characters else ""


class ToolSubst:
    """Replaces key, as a whole word that is not next to a character of pre or post.

    unresolved says what a missing tool means: "warn", "fatal", "ignore", or "break", which
    abandons the tools that were listed with it.
    """

    def __init__(self, key: str, command: Any = None, pre: str | None = r".-^/\<",
                 post: str | None = "-.", verbatim: bool = False, unresolved: str = "warn",
                 extra_args: list[str] | None = None) -> None:
        self.key = key
        self.command = FindTool(key) if command is None else command
        self.unresolved = unresolved
        self.extra_args = extra_args
        self.was_resolved = False
        self.regex = key
        if not verbatim:
            # The word is what lies between the first and the last letter, as in %PYTHON%.
            word = re.search(r"\w(.*\w)?", key)
            if not word:
                raise ValueError(f"the tool name {key!r} has no word in it")
            self.regex = (_none_of(pre, "<") + key[:word.start()]
                          + util.make_word_regex(word[0]) + _none_of(post, ""))

    def resolve(self, config: Any, search_dirs: str) -> tuple[str, str, str | None] | None:
        """Returns the pattern, the pipe that it swallows and the command; None skips the tool."""
        parts = re.fullmatch(r"(\\?\| )?\W*\\b(\S+)\\b\W*", self.regex)
        if not parts:
            return None
        pipe, name = "| " if parts[1] else "", parts[2]
        if isinstance(self.command, FindTool):
            command = self.command.resolve(config, search_dirs)
        else:
            command = str(self.command)
        missing = f"Did not find {name} in {search_dirs}"
        if command:
            command = " ".join([command, *(self.extra_args or ())])
        elif self.unresolved == "ignore":
            return None
        elif self.unresolved == "fatal":
            config.lit_config.fatal(missing)
        elif self.unresolved == "warn":
            config.lit_config.note(missing)
            command = os.path.join(config.config.llvm_tools_dir, name)
        elif self.unresolved != "break":
            raise ValueError(f"unexpected value for ToolSubst.unresolved: {self.unresolved!r}")
        self.was_resolved = bool(command)
        return self.regex, pipe, command

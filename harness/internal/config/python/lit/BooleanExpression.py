"""The expressions of REQUIRES, UNSUPPORTED and XFAIL."""
from __future__ import annotations

from lit import _channel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterable


class BooleanExpression:
    @staticmethod
    def evaluate(string: str, variables: Iterable[str]) -> bool:
        return bool(_channel.ask("evaluate", expression=string, features=sorted(variables)))

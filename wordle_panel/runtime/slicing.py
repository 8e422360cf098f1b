"""Picks out the statements that a function depends on, so that scratch code needn't run."""

import builtins
from collections.abc import Collection, Iterable

from wordle_panel.runtime.statements import ANY_NAME, Statement


class Dependencies:
    def __init__(
        self,
        statements: Iterable[Statement],
        function_names: Collection[str],
        provided: Collection[str],
    ) -> None:
        self._statements = [each for each in statements if not each.is_stub]
        self._provided = set(provided)
        self._helper_uses: dict[str, set[str]] = {}
        assigned: set[str] = set()
        for statement in self._statements:
            if not statement.declares:
                assigned |= statement.binds
                continue
            for name in statement.binds - set(function_names):
                self._helper_uses.setdefault(name, set()).update(statement.uses)
        self._not_data = {*function_names, *provided, *self._helper_uses}
        self._not_data |= vars(builtins).keys() - assigned

    def needed_by(self, name: str) -> list[Statement]:
        """The statements that bind `name`, bind what it uses, or may fill in its data, in order."""
        wanted = {name, ANY_NAME}
        needed: set[Statement] = set()
        while found := [s for s in self._statements if s not in needed and self._serves(s, wanted)]:
            needed.update(found)
            wanted.update(*(statement.uses for statement in found))
            wanted -= self._provided
        return [statement for statement in self._statements if statement in needed]

    def _serves(self, statement: Statement, wanted: set[str]) -> bool:
        if not wanted.isdisjoint(statement.binds | statement.alters):
            return True
        data = wanted - self._not_data
        return not statement.declares and not data.isdisjoint(self._reach(statement))

    def _reach(self, statement: Statement) -> set[str]:
        """The names that a statement uses, itself or through the student's helpers."""
        reached: set[str] = set()
        pending = list(statement.uses)
        while pending:
            if (name := pending.pop()) not in reached:
                reached.add(name)
                pending += self._helper_uses.get(name, ())
        return reached

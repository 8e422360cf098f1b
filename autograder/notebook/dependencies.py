"""Works out, without running them, which of a notebook's statements can matter to a function.

Every statement is run regardless. This decides which get generous time, which cells a verdict is
about, and what is left when a notebook is repaired.
"""

import builtins
from collections.abc import Collection, Iterable, Sequence

from autograder.notebook.cells import ANY_NAME, FILES, Statement


class Dependencies:
    def __init__(
        self,
        statements: Sequence[Statement],
        function_names: Collection[str],
        provided: Collection[str],
    ) -> None:
        self._statements = [s for s in statements if s.snippet.stub_of not in function_names]
        self._provided = set(provided)
        self._helper_uses: dict[str, set[str]] = {}
        self.variables: set[str] = set()  # the names that hold data, not functions or modules
        holders: set[str] = set()
        for statement in self._statements:
            if not statement.declares:
                self.variables |= statement.binds
                continue
            holders |= statement.binds if statement.keeps_state else set()
            for name in statement.binds - set(function_names):
                self._helper_uses.setdefault(name, set()).update(statement.uses)
        self._tools = {*function_names, *provided, *self._helper_uses, FILES}
        self._tools |= vars(builtins).keys() - self.variables
        self._may_hold_data = (self.variables | holders | {FILES}) - set(function_names)
        self._reach = {s: self._reached_by(s) for s in self._statements if not s.declares}

    def needed_by(self, names: Iterable[str]) -> list[Statement]:
        """What plainly makes these names: a definition, its helpers and what fills in its data."""
        return [s for s in self._closure(names, is_wide=False) if not s.is_stub]

    def related_to(self, names: Iterable[str]) -> list[Statement]:
        """Those, and all that could reach their data by another name or through a file."""
        return self._closure(names, is_wide=True)

    def asks(self, statement: Statement) -> bool:
        """Whether running it may call `input`, itself or through a function."""
        reached = self._reach.get(statement, set())
        return "input" in reached.union(*map(self._answer_uses, reached))

    def _answer_uses(self, name: str) -> set[str]:
        return set().union(*(s.uses for s in self._statements if s.declares and name in s.binds))

    def _closure(self, names: Iterable[str], *, is_wide: bool) -> list[Statement]:
        wanted = {*names, ANY_NAME}
        tools = self._tools - self._may_hold_data if is_wide else self._tools
        chosen: set[Statement] = set()
        while True:
            data = wanted - tools
            found = [
                each
                for each in self._statements
                if each not in chosen
                and not (
                    wanted.isdisjoint(each.binds)
                    and wanted.isdisjoint(each.alters)
                    and data.isdisjoint(self._reach.get(each, ()))
                )
            ]
            if not found:
                return [each for each in self._statements if each in chosen]
            chosen.update(found)
            wanted.update(*(each.uses for each in found))
            if is_wide:
                wanted.update(*(each.binds for each in found if not each.declares))
            else:
                wanted -= self._provided

    def _reached_by(self, statement: Statement) -> set[str]:
        """The names that a statement uses, itself or through the student's helpers."""
        reached: set[str] = set()
        pending = list(statement.uses)
        while pending:
            if (name := pending.pop()) not in reached:
                reached.add(name)
                pending += self._helper_uses.get(name, ())
        return reached

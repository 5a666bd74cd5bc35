"""A limit on searching, since a few hundred entries can pose a puzzle that takes years."""

from rules.suggest.requirements import Search


class TooMuchWork(Exception):
    pass


class Work(Search):
    """A search that gives up, where a suggestion would settle for its best so far."""

    def spend(self, steps: int = 0) -> None:
        self.work_left -= steps
        if self.work_left <= 0:
            raise TooMuchWork

"""Long work, cut into steps of a millisecond or so, between which other tables can be served."""

from collections.abc import Callable, Generator
from concurrent.futures import Future
from typing import Generic, TypeAlias, TypeVar

T = TypeVar("T")

Steps: TypeAlias = Generator[None, None, T]


def finished(steps: Steps[T]) -> T:
    """The result of all the steps, taken at once."""
    try:
        while True:
            next(steps)
    except StopIteration as done:
        result: T = done.value
        return result


def one_step(work: Callable[[], T]) -> Steps[T]:
    """Work that is too short to cut up, but must still wait its turn."""
    yield from ()
    return work()


class SharedWork(Generic[T]):
    """Work that is done once, however many ask for it and whichever of them gives up."""

    def __init__(self, steps: Steps[T]) -> None:
        self._steps = steps
        self._outcome = Future[T]()

    def steps(self) -> Steps[T]:
        """Take whichever steps remain."""
        while not self._outcome.done():
            try:
                next(self._steps)
            except StopIteration as done:
                self._outcome.set_result(done.value)
            except Exception as error:
                self._outcome.set_exception(error)
            else:
                yield
        return self._outcome.result()

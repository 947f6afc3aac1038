"""Reading a line: at a real terminal with completion and a clock, or plainly from a pipe."""

import asyncio
import sys
from collections.abc import Callable, Iterable

from prompt_toolkit import ANSI, PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.shortcuts import CompleteStyle
from rich.console import Console, RenderableType


class PlainKeyboard:
    """Lines from a pipe or a simple console. It waits as long as they take."""

    def __init__(self, console: Console) -> None:
        self._console = console

    def ask(self, screen: RenderableType, prompt: str, seconds: float | None = None) -> str:
        """Print the screen, and read a line. Raises `EOFError`."""
        self._console.print(screen)
        print(prompt, end="", flush=True)
        line = sys.stdin.readline()
        if not (line and sys.stdin.isatty()):
            print("".join(filter(str.isprintable, line[:60])))
        if not line:
            raise EOFError
        return line.removeprefix("\ufeff")


class LiveKeyboard:
    """A prompt that draws the screen above itself, and wipes both when it is done."""

    def __init__(self, console: Console, suggest: Callable[[str], Iterable[str]]) -> None:
        self._console = console
        self._session: PromptSession[str] = PromptSession(
            completer=_Completer(suggest),
            complete_while_typing=False,
            reserve_space_for_menu=0,
            complete_style=CompleteStyle.READLINE_LIKE,
            erase_when_done=True,
            color_depth=ColorDepth.MONOCHROME if console.no_color else None,
        )

    def ask(self, screen: RenderableType, prompt: str, seconds: float | None) -> str | None:
        """A line, or None if `seconds` pass. The clock stops for anyone who has begun to type."""
        app, buffer = self._session.app, self._session.default_buffer

        async def run_out(seconds: float) -> None:
            await asyncio.sleep(seconds)
            while buffer.text:
                await asyncio.sleep(1)
            if not app.is_done:
                app.exit(exception=TimeoutError)

        def start_clock() -> None:
            if seconds is not None:
                app.create_background_task(run_out(seconds))

        with self._console.capture() as drawn:
            self._console.print(screen)
        encoding = self._console.encoding
        shown = (drawn.get() + prompt).encode(encoding, "hazard").decode(encoding)
        try:
            return self._session.prompt(ANSI(shown), pre_run=start_clock)
        except TimeoutError:
            return None


class _Completer(Completer):
    def __init__(self, suggest: Callable[[str], Iterable[str]]) -> None:
        self._suggest = suggest

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterable[Completion]:
        typed = document.text_before_cursor
        begun = typed.rpartition(":")[2].lstrip()
        for words in self._suggest(typed):
            if words.lower().startswith(begun.lower()):
                yield Completion(words, -len(begun))

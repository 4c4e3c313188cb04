"""As much of `pyperf` as the benchmarks use. Its clock stands still."""

from collections.abc import Callable
from typing import Any

RUNS = 1


def perf_counter() -> float:
    return 0.0


class Options:
    """A command line on which nothing is given."""

    def add_argument(self, flag: str, default: object = None, **_: object) -> None:
        setattr(self, flag.removeprefix("--").replace("-", "_"), default)


class Runner:
    def __init__(self, **_: object) -> None:
        self.metadata: dict[str, object] = {}
        self.argparser = Options()

    def parse_args(self) -> Options:
        return self.argparser

    def bench_func(self, name: str, function: Callable[..., object], *args: Any) -> None:
        for _ in range(RUNS):
            print(name, function(*args))

    def bench_time_func(self, name: str, function: Callable[..., float], *args: Any) -> None:
        self.bench_func(name, function, 1, *args)

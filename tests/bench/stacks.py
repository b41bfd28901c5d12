"""Generated stacks of two sizes, to see how the commands grow."""
import json
import pathlib
import random
import re
from typing import Iterator

from measure import Growth, Run, agree, empty_cache, fastest, ohpcgen

LEVELS = ("standalone", "compiler", "mpi")
ONE_TARGET = "matrix: {distros: alma9, arches: x86_64, compilers: gnu14, mpis: mpich}\n"


def write_stack(folder: pathlib.Path, count: int) -> None:
    """Sample descriptions, a third at each level. Each uses any three of those before it."""
    (folder / "specs").mkdir(parents=True)
    (folder / "ohpcgen.yaml").write_text("environment: sample\n")
    chance = random.Random(1)
    for number in range(count):
        description = {
            "name": f"p{number}",
            "version": "1.0",
            "summary": "A sample",
            "description": "It stands for a library of a stack.",
            "license": "MIT",
            "url": "https://example.org/",
            "group": "dev-tools",
            "level": LEVELS[number * 3 // count],
            "uses": [f"p{other}" for other in chance.sample(range(number), min(number, 3))],
            "build_requires": ["make", "zlib-devel"],
            "build": {"system": "script"},
        }
        (folder / f"specs/p{number}.json").write_text(json.dumps(description))


def write_chain(folder: pathlib.Path, depth: int, first_needs: str) -> None:
    """Sample specs, each of which needs the one before it."""
    (folder / "specs").mkdir(parents=True)
    (folder / "ohpcgen.yaml").write_text("environment: sample\n" + ONE_TARGET)
    for number in range(depth):
        need = f"p{number - 1}" if number else first_needs
        (folder / f"specs/p{number}.spec").write_text(
            f"Name: p{number}\nVersion: 1\nRelease: 1\nSummary: A sample\nLicense: MIT\n"
            f"BuildRequires: {need}\nRequires: {need}\n%description\nA sample.\n%files\n"
        )


def afresh(folder: pathlib.Path, command: str) -> Run:
    empty_cache()
    return ohpcgen("-C", folder, command, fine=(0,))


def count_in_roots(folder: pathlib.Path) -> int:
    """The stack's own packages in all the build roots together."""
    cells = json.loads(ohpcgen("-C", folder, "order", "--json").output)["cells"]
    return sum(len(cell["needs"]) for cell in cells)


def measure_stack(count: int) -> tuple[dict[str, Run], int]:
    folder = pathlib.Path(f"stack-{count}")
    write_stack(folder, count)
    runs = {}
    for command in ("check-repos", "lint", "check", "order"):
        runs[command] = afresh(folder, command)
        (again,) = fastest(3, lambda: ohpcgen("-C", folder, command, fine=(0,)))
        agree(f"the two reports of {command}", [again.output], [runs[command].output])
        runs[f"{command} again"] = again
    return runs, count_in_roots(folder)


def descriptions() -> Iterator[Growth]:
    (small, in_small), (large, in_large) = measure_stack(40), measure_stack(400)
    cells = [re.search(r"(\d+) cells: \1 ok", runs["check"].output)[1] for runs in (small, large)]
    for key, work in {
        "check-repos": f"`check-repos`, 40 descriptions in {int(cells[0]):,} cells",
        "check-repos again": "a second run",
        "order again": "`order`, from the cache",
        "lint": "`lint`",
        "lint again": "a second `lint`",
        "check": "`check`",
        "check again": "a second `check`",
    }.items():
        yield Growth(work, small[key], large[key], in_large / in_small)


def chain() -> Iterator[Growth]:
    orders, failures, sizes = [], [], []
    for depth in (500, 5000):
        good, bad = pathlib.Path(f"good-{depth}"), pathlib.Path(f"bad-{depth}")
        write_chain(good, depth, "bash")
        write_chain(bad, depth, "no-such-package")
        orders += fastest(2, lambda: ohpcgen("-C", good, "order", fine=(0,)))
        agree("the order", orders[-1].output.split(), [f"p{number}" for number in range(depth)])
        failures += fastest(2, lambda: ohpcgen("-C", bad, "check-repos", fine=(1,)))
        stopped = re.search(r"(\d+) dependency-failed", failures[-1].output)
        agree("the cells that the first one stops", stopped and int(stopped[1]), depth - 1)
        sizes.append(depth * (depth - 1) / 2)
    yield Growth("`order`, a chain 500 deep, from the cache", *orders, sizes[1] / sizes[0])
    yield Growth("`check-repos`, when its first link fails", *failures, sizes[1] / sizes[0])

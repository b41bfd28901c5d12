"""Timing a command, and the two kinds of row."""
import dataclasses
import os
import pathlib
import shutil
import subprocess
import time

ROOT = pathlib.Path(__file__).resolve().parents[2]
LIB = ROOT / "tests/lib"
OHPCGEN = pathlib.Path(os.environ.get("OHPCGEN", ROOT / "ohpcgen")).resolve()
CORES = len(os.sched_getaffinity(0))
MOST_GROWTH = 12  # "about tenfold"
MOST_ROUNDS = int(os.environ.get("BENCH_ROUNDS", 50))


class Skipped(Exception):
    pass


class Disagreement(Exception):
    pass


@dataclasses.dataclass
class Run:
    wall: float
    cpu: float  # of all its processes
    peak: float  # MB, of its largest process
    output: str

    def __add__(self, later):
        peak = max(self.peak, later.peak)
        return Run(self.wall + later.wall, self.cpu + later.cpu, peak, later.output)

    def __str__(self):
        return f"{seconds(self.wall)} ({seconds(self.cpu)}), {self.peak:.0f} MB"


@dataclasses.dataclass
class Race:
    HEADINGS = ("work", "ohpcgen", "peer", "its time", "times faster", "target", "met")
    work: str
    ours: Run
    peer: str
    theirs: Run
    target: float = 0
    wants_less_memory: bool = False

    def cells(self):
        ratio = self.theirs.wall / self.ours.wall
        is_lean = not self.wants_less_memory or self.ours.peak < self.theirs.peak
        target = f"{self.target or 'none'}{', less memory' * self.wants_less_memory}"
        met = verdict(ratio >= self.target and is_lean) if self.target else ""
        return self.work, str(self.ours), self.peer, str(self.theirs), f"{ratio:.1f}", target, met


@dataclasses.dataclass
class Growth:
    HEADINGS = ("work", "small", "ten times that", "time grows", "memory grows", "target", "met")
    work: str
    small: Run
    large: Run
    roots_grow: float = 0  # the total size of the build roots, where that outgrows the input

    def cells(self):
        factors = self.large.wall / self.small.wall, self.large.peak / self.small.peak
        figures = (f"{factor:.1f}" for factor in factors)
        most = max(MOST_GROWTH, self.roots_grow)
        met = verdict(max(factors) <= most)
        return self.work, str(self.small), str(self.large), *figures, f"{most:.0f} at most", met


def seconds(value):
    return f"{value:.2f} s" if value >= 1 else f"{value * 1000:.{int(value < 0.1)}f} ms"


def verdict(is_met):
    return "yes" if is_met else "**no**"


def isolate(folder):
    """Enters an empty folder, with a home and a cache of its own, and loopback as its network."""
    for name in ("home", "work"):
        (folder / name).mkdir()
    os.chdir(folder / "work")
    for name in list(os.environ):
        if name.startswith(("OSC_", "XDG_")) or name.lower().endswith("_proxy"):
            del os.environ[name]
    os.environ.update(
        HOME=str(folder / "home"),
        XDG_CACHE_HOME=str(folder / "cache"),
        OHPCGEN_DATA_DIR=str(ROOT),
        http_proxy="http://127.0.0.1:1",
        https_proxy="http://127.0.0.1:1",
        no_proxy="127.0.0.1",
    )


def empty_cache(pattern="*"):
    for folder in pathlib.Path(os.environ["XDG_CACHE_HOME"]).glob(f"ohpcgen/{pattern}"):
        shutil.rmtree(folder)


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            raise Skipped(f"{program} is not installed")


def run(*command, fine=(0,), stdin=""):
    """A child starts with its parent's peak memory, so the small time(1) stands between."""
    logs = pathlib.Path.home()
    (logs / "in").write_text(stdin)
    (logs / "out").write_text("")
    timed = ["/usr/bin/time", "-q", "-f", "%M", "-o", logs / "peak", *command]
    with open(logs / "in") as source, open(logs / "out", "a") as out, open(
        logs / "err", "w"
    ) as err:
        start = time.perf_counter()
        child = subprocess.Popen(map(str, timed), stdin=source, stdout=out, stderr=err)
        _, status, usage = os.wait4(child.pid, 0)
        wall = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(status)
    output = (logs / "out").read_text(errors="replace")
    if child.returncode not in fine:
        words = " ".join(map(str, command))
        said = (logs / "err").read_text(errors="replace")[-2000:] + output[-2000:]
        raise Disagreement(f"{words} ended with status {child.returncode}\n{said}")
    peak = int((logs / "peak").read_text()) / 1024
    return Run(wall, usage.ru_utime + usage.ru_stime, peak, output)


def ohpcgen(*arguments, fine=(0, 1)):
    return run(OHPCGEN, *arguments, fine=fine)


def run_each(command, argument_lists, jobs=CORES, fine=(0,)):
    """Runs `command` with each of the lists, `jobs` at a time and with no shell between."""
    lines = (" ".join(f"'{word}'" for word in words) + "\n" for words in argument_lists)
    return run("xargs", "-L1", f"-P{jobs}", *command, stdin="".join(lines), fine=fine)


def fastest(count, *rivals):
    """The best Run of each function. They take turns, so that a busy machine slows them alike."""
    rounds = [[rival() for rival in rivals] for _ in range(min(count, MOST_ROUNDS))]
    return [min(runs, key=lambda one: one.wall) for runs in zip(*rounds)]


def agree(subject, ours, theirs):
    if ours == theirs and ours:
        return
    if isinstance(ours, dict):
        keys = [key for key in {**ours, **theirs} if ours.get(key) != theirs.get(key)][:5]
        ours, theirs = ({key: side.get(key) for key in keys} for side in (ours, theirs))
    raise Disagreement(f"{subject} differ\n  ohpcgen: {ours!s:.2000}\n  expected: {theirs!s:.2000}")

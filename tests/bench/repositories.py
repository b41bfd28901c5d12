"""Loading repositories, and resolving build roots in them."""
import os
import pathlib
import re
import shutil
import subprocess

from measure import LIB, ROOT, Growth, Race, Skipped
from measure import agree, empty_cache, fastest, need, ohpcgen, run

KEPT = ROOT / "build/bench"
REPODATA = pathlib.Path(os.environ.get("OHPCGEN_REPODATA", ROOT / "../shared/repodata")).resolve()
RESOLVE = ("resolve", "--distro", "alma9", "--arch", "x86_64")


def make_solv(repository, path):
    """What obs-expand reads. Like OBS's own repositories, it has no file lists."""
    need("rpmmd2solv")
    script = 'source "$1"; make_solv "$2"; mv "${2##*/}.solv" "$3"'
    run("bash", "-eo", "pipefail", "-c", script, "-", LIB / "resolving.bash", repository, path)
    return path


def big_repository(copies):
    """It takes a while to make, so it is kept."""
    folder = KEPT / f"big-{copies}"
    if not (folder / "packages.solv").exists():
        need("apt-cache")
        if subprocess.call([ROOT / "tests/bench/make-big-repo", folder, str(copies)]):
            raise Skipped("it has no package index to make a repository from")
        make_solv(folder, folder / "packages.solv")
    return folder


def count_packages(repository):
    script = 'zcat "$1"/repodata/primary.xml.gz | head -n 2'
    return int(re.search(r'packages="(\d+)"', run("sh", "-c", script, "-", repository).output)[1])


def read_roots(text):
    """OBS repeats a conflict for each package that runs into it, so those count as one answer."""
    text = re.sub(r"\tunresolvable\t.*(conflict|obsolete).*", "\tunresolvable\tconflict", text)
    return dict(enumerate(text.splitlines()))


def roots():
    repository = REPODATA / "openeuler20.03"
    if not repository.is_dir():
        raise Skipped("OHPCGEN_REPODATA has no openeuler20.03")
    lines = (repository / "buildrequires.tsv").read_text().splitlines()
    pathlib.Path("roots").write_text("".join(f"{line}\trpm-build\tgcc\tmake\n" for line in lines))
    pathlib.Path("config").write_text("Prefer: abattis-cantarell-fonts elinks emacs postfix\n")
    options = ("--prjconf", "config", "--roots", "roots")
    solv = make_solv(repository, "packages.solv")
    ours, theirs = fastest(
        10,
        lambda: ohpcgen(*RESOLVE, *options, "--repo", repository),
        lambda: run(LIB / "obs-expand", *options, solv),
    )
    agree("the roots", read_roots(ours.output), read_roots(theirs.output))
    yield Race(f"`resolve --roots`, {len(lines):,} openEuler roots", ours, "obs-expand", theirs, 10)


def load_afresh(repository):
    empty_cache()
    return ohpcgen(*RESOLVE, "bash", "--repo", repository, fine=(0,))


def first_load():
    need("dnf", "zypper")
    repository = big_repository(1)
    here = pathlib.Path.cwd()
    (here / "repos.d").mkdir()
    (here / "repos.d/big.repo").write_text(
        f"[big]\nbaseurl={repository.as_uri()}\ntype=rpm-md\ngpgcheck=0\n"
    )
    (here / "dnf.conf").write_text(f"[main]\nreposdir={here}/repos.d\n")
    dnf = ("dnf", "--config=dnf.conf", f"--installroot={here}/dnf", "--releasever=9")
    zypper = ("zypper", "-n", "--root", here / "zypper", "--reposd-dir", here / "repos.d")

    def afresh(tool, command):
        shutil.rmtree(tool[0], ignore_errors=True)
        return run(*tool, command)

    ours, by_dnf, by_zypper = fastest(
        3,
        lambda: load_afresh(repository),
        lambda: afresh(dnf, "makecache"),
        lambda: afresh(zypper, "refresh"),
    )
    root = dict(line.split()[:2] for line in ours.output.splitlines())
    listed = run(*dnf, "-qC", "repoquery", "--qf=%{name} %{evr}", *root).output
    agree("the versions in dnf", root, dict(line.split() for line in listed.splitlines()))
    listed = run(*zypper, "-x", "--no-refresh", "search", "-sx", "-tpackage", *root).output
    pairs = re.findall(r'name="(.*?)".* edition="(.*?)"', listed)
    agree("the versions in zypper", root, dict(pairs))
    work = f"first load of {count_packages(repository):,} packages"
    yield Race(work, ours, "`dnf makecache`", by_dnf, 1, wants_less_memory=True)
    yield Race(work, ours, "`zypper refresh`", by_zypper, 1)


def growth():
    first, cached = [], []
    for repository in map(big_repository, (1, 10)):
        options = ("--roots", repository / "roots.tsv")
        first += fastest(2, lambda: load_afresh(repository))
        cached += fastest(5, lambda: ohpcgen(*RESOLVE, *options, "--repo", repository))
        theirs = run(LIB / "obs-expand", *options, repository / "packages.solv")
        agree("the roots", read_roots(cached[-1].output), read_roots(theirs.output))
    yield Growth(f"first load of {count_packages(big_repository(1)):,} packages", *first)
    yield Growth("300 roots in them, from the cache", *cached)

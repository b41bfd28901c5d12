"""check-repos, beside rpmspec for each cell and then OBS's expander."""
import collections
import itertools
import json
import os
import pathlib
import re
import runpy
import shutil

from measure import LIB, ROOT, Growth, Race, Skipped
from measure import agree, empty_cache, fastest, need, ohpcgen, run, run_each
from repositories import big_repository, count_packages, make_solv

CHECKOUT = os.environ.get("OHPC_CHECKOUT") and pathlib.Path(os.environ["OHPC_CHECKOUT"]).resolve()
RPMSPEC = runpy.run_path(str(LIB / "compare-query"))
PEER = "rpmspec, obs-expand"
EVALUATIONS = "evaluations-*"


def peer_defines(cell):
    """_smp_build_ncpus spares rpmspec a shell."""
    macros = RPMSPEC["macros"](cell) + ["_smp_build_ncpus 1", "python3_pkgversion 3"]
    return [f"--define={macro}" for macro in macros]


def read_cells(*arguments):
    cells = json.loads(ohpcgen(*arguments, "--json").output)["cells"]
    axes = ("package", "variant", "distro", "arch", "compiler", "mpi")
    return {"/".join(cell[axis] or "" for axis in axes): cell for cell in cells}


def site_of(cell):
    return f"{cell['distro']}-{cell['arch']}"


def built_packages(cells, site):
    """Lines for make-rpmmd."""
    for cell in cells.values():
        for package in cell["packages"] if site_of(cell) == site and cell["status"] == "ok" else ():
            words = [f"{package['name']} {package['evr']} {package['arch']}"]
            for kind in ("provides", "requires", "conflicts", "obsoletes"):
                words += [f"{kind} {dependency}" for dependency in package.get(kind, ())]
            yield " ; ".join(words)


def sample_packages(site):
    for path in sorted(pathlib.Path("sample").glob(f"{site}.*.packages")):
        text = path.read_text().replace("\n  file ", " ; provides ").replace("\n  ", " ; ")
        yield from re.findall("^package (.*)", text, re.M)


def stand_ins(lines, wanted):
    """A package with no dependencies for each name that nothing provides."""
    text = "\n".join(lines)
    provided = set(re.findall(r"(?:^|; provides )(\S+)", text, re.M))
    needs = sorted(set(re.findall(r"; requires (.*?)(?= ;|$)", text, re.M)) | wanted)
    versions = collections.defaultdict(list)
    for name, *limit in (dependency.split() for dependency in needs):
        if name not in provided and name[0] != "(":
            versions[name] += limit[1:] if limit[:1] == ["="] else []
    for number, (name, exact) in enumerate(versions.items()):
        offers = "".join(f" ; provides {name} = {version}" for version in ["999", *exact])
        yield f"stand-in{number} 1-1 noarch{offers}"


def make_repository(folder, lines):
    run(LIB / "make-rpmmd", folder, stdin="\n".join(lines) + "\n")
    make_solv(folder, f"{folder}/packages.solv")


def make_environment(workspace, behind=None):
    """Gives both sides the same repositories and config, in which nearly every cell resolves.

    The expander gets the workspace's own packages ready-made. Returns the workspace's cells.
    """
    need("rpmspec")
    ohpcgen("-C", "/", "snapshot", "--env=sample", "-o", pathlib.Path.cwd() / "sample", fine=(0,))
    cells = read_cells("-C", workspace, "query", "--env=sample")
    preferred = collections.defaultdict(list)
    for site in sorted({site_of(cell) for cell in cells.values()}):
        own, base = list(built_packages(cells, site)), list(sample_packages(site))
        here = [cell for cell in cells.values() if site_of(cell) == site]
        base += stand_ins(own + base, {name for cell in here for name in cell["build_requires"]})
        make_repository(f"own/{site}", own)
        make_repository(f"base/{site}", base)
        offers = [re.findall(r"; provides (\S+)", line) for line in own + base]
        counts = collections.Counter(itertools.chain(*offers))
        preferred[here[0]["distro"]] += [
            line.split()[0]
            for line, names in zip(own + base, offers)
            if any(counts[name] > 1 for name in names)
        ]
    for distro, names in preferred.items():
        macros = "".join(f"%{macro}\n" for macro in RPMSPEC["DISTROS"][distro])
        # The large repository has rivals of lua.
        config = f"Prefer: lua {' '.join(dict.fromkeys(names))}\nMacros:\n{macros}:Macros\n"
        pathlib.Path(f"base/{distro}.prjconf").write_text(config)
    base = f"{pathlib.Path.cwd()}/base/$distro"
    environment = {
        "repos": [f"{base}-$arch"] + [str(behind)] * bool(behind),
        "prjconf": f"{base}.prjconf",
        "obs_path": "base/standard",
    }
    settings = {"environment": "bench", "environments": {"bench": environment}}
    pathlib.Path(workspace, "ohpcgen.yaml").write_text(json.dumps(settings))
    return cells


def catalogue_workspace(behind=None):
    shutil.copytree(ROOT / "specs", "specs")
    pathlib.Path("ohpcgen.yaml").write_text("format: 1\n")
    return make_environment(".", behind)


def run_rpmspec(cells, folder):
    """One query for each cell, which is the least that tells its BuildRequires."""
    staging = pathlib.Path("staged").resolve()
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir()
    staged, commands = {}, []
    for label, cell in cells.items():
        name = RPMSPEC["spec_name"](cell, folder)
        if name not in staged:
            staged[name] = RPMSPEC["stage"](folder, name, staging)
        spec, sources = staged[name]
        query = rf"--qf={label}\t[%{{requirenevrs}}\t]\n"
        options = [f"--target={cell['arch']}", f"--define=_sourcedir {sources}", query]
        commands.append([*options, *peer_defines(cell), spec])
    result = run_each(("rpmspec", "-q", "--srpm"), commands, fine=(0, 123))
    lines = (line.split("\t") for line in result.output.splitlines() if "\t" in line)
    return result, {
        label: sorted({name for name in names if name and not name.startswith("rpmlib(")})
        for label, *names in lines
    }


def run_expander(cells, requires, behind):
    sites = collections.defaultdict(list)
    for label, names in requires.items():
        ignored = [f"-{name}" for name in cells[label]["build_ignores"]]
        sites[site_of(cells[label])].append("\t".join([label, *names, *ignored]) + "\n")
    commands = []
    for site, lines in sites.items():
        pathlib.Path(f"{site}.roots").write_text("".join(lines))
        distro, arch = site.split("-")
        # The expander has no architecture filter, and the large repository is for x86_64.
        folders = [f"own/{site}", f"base/{site}"] + [behind] * bool(behind and arch == "x86_64")
        options = [f"--arch={arch}", f"--prjconf=base/{distro}.prjconf"]
        commands.append([site, *options, *(f"{folder}/packages.solv" for folder in folders)])
    script = 'site=$1; shift; exec "$0" --roots "$site.roots" "$@" >"$site.expanded"'
    result = run_each(("sh", "-c", script, LIB / "obs-expand"), commands)
    text = "".join(pathlib.Path(f"{site}.expanded").read_text() for site in sites)
    return result, {label: word == "ok" for label, word in re.findall(r"^(\S+)\t(\w+)", text, re.M)}


def run_peers(workspace, specs, *packages, behind=None):
    """Times them, and compares their answers with those that ohpcgen has in its cache."""
    cells = read_cells("-C", workspace, "query", *packages)
    checked = read_cells("-C", workspace, "check-repos", *packages)
    parsing, requires = run_rpmspec(cells, pathlib.Path(specs).resolve())
    expanding, resolves = run_expander(cells, requires, behind)
    # rpmspec judges BuildArch by the host, and ignores ExclusiveArch.
    labels = [
        label
        for label, cell in cells.items()
        if cell["status"] == "ok" and (label in requires or cell["arch"] == os.uname().machine)
    ]
    ours = {label: sorted(cells[label]["build_requires"]) for label in labels}
    agree("the BuildRequires", ours, {label: requires.get(label) for label in labels})
    ours = {label: checked[label]["status"] != "unresolvable" for label in labels}
    agree("the verdicts", ours, {label: resolves[label] for label in labels})
    return parsing + expanding


def check_afresh(workspace):
    empty_cache(EVALUATIONS)
    return ohpcgen("-C", workspace, "check-repos")


def check_after_edit():
    """Score-P has the most cells, and is evaluated again for its installed()."""
    path = pathlib.Path("specs/scorep.yaml")
    path.write_text(re.sub("^summary: .*", r"\g<0> x", path.read_text(), 1, re.M))
    return ohpcgen("check-repos")


def race_catalogue(behind=None):
    cells = catalogue_workspace(behind)
    (cold,) = fastest(3, lambda: check_afresh("."))
    (edited,) = fastest(7, check_after_edit)
    agree("the two reports", edited.output, cold.output)
    ohpcgen("spec", "-o", "out", fine=(0,))
    return len(cells), cold, edited, run_peers(".", "out", behind=behind)


def catalogue():
    count, cold, edited, theirs = race_catalogue()
    yield Race(f"`check-repos`, the catalogue's {count:,} cells", cold, PEER, theirs, 6)
    yield Race("the same after an edit to scorep", edited, PEER, theirs, 50)


def catalogue_on_large_repository():
    repository = big_repository(1)
    _, cold, edited, theirs = race_catalogue(repository)
    work = f"the catalogue, with {count_packages(repository):,} more packages in each path"
    yield Race(work, cold, PEER, theirs)
    yield Race("the same after an edit to scorep", edited, PEER, theirs)


def checkout():
    if not CHECKOUT:
        raise Skipped("OHPC_CHECKOUT is not set")
    for name in ("components", "misc"):
        shutil.copytree(CHECKOUT / name, f"ohpc/{name}", symlinks=True)
    cells = make_environment("ohpc")
    (cold,) = fastest(1, lambda: check_afresh("ohpc"))
    (warm,) = fastest(5, lambda: ohpcgen("-C", "ohpc", "check-repos"))
    agree("the two reports", warm.output, cold.output)
    theirs = run_peers("ohpc", "ohpc")
    yield Race(f"`check-repos`, an OpenHPC checkout's {len(cells):,} cells", cold, PEER, theirs, 3)
    yield Race("a second run", warm, PEER, theirs, 50)
    ohpcgen("-C", "ohpc", "check")
    (gate,) = fastest(5, lambda: ohpcgen("-C", "ohpc", "check"))
    yield Race("a second `check` of it, which adds lint", gate, "`check-repos`", warm, 0.5)


def write_stack(folder, count):
    """Sample descriptions of all levels. Each uses the first, and two from its group of ten."""
    (folder / "specs").mkdir(parents=True)
    (folder / "ohpcgen.yaml").write_text("environment: sample\n")
    for number in range(count):
        place = number % 10
        used = {0, number - min(place, 1), number - min(place, 3)} - {number}
        description = {
            "name": f"p{number}",
            "version": "1.0",
            "summary": "A sample",
            "license": "MIT",
            "url": "https://example.org/",
            "group": "dev-tools",
            "level": "standalone" if place < 3 else "compiler" if place < 6 else "mpi",
            "uses": [f"p{other}" for other in sorted(used)],
            "build_requires": ["make", "zlib-devel"],
            "build": {"system": "script"},
        }
        (folder / f"specs/p{number}.json").write_text(json.dumps(description))


def growth():
    cold, warm = [], []
    for count in (50, 500):
        folder = pathlib.Path(f"stack-{count}")
        write_stack(folder, count)
        cold += fastest(2, lambda: check_afresh(folder))
        warm += fastest(5, lambda: ohpcgen("-C", folder, "check-repos", fine=(0,)))
        agree("the two reports", warm[-1].output, cold[-1].output)
    small, large = (int(re.search(r"(\d+) cells: \1 ok", one.output)[1]) for one in warm)
    agree("the numbers of cells", large, small * 10)
    yield Growth(f"`check-repos`, 50 packages in {small:,} cells", *cold)
    yield Growth("a second run", *warm)

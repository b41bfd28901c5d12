"""check-repos, beside rpmspec for each cell and then OBS's expander."""
import collections
import functools
import itertools
import json
import os
import pathlib
import re
import runpy
import shutil

from measure import LIB, ROOT, Race, Skipped
from measure import agree, empty_cache, fastest, need, ohpcgen, run, run_each
from repositories import big_repository, count_packages, make_solv

CHECKOUT = os.environ.get("OHPC_CHECKOUT") and pathlib.Path(os.environ["OHPC_CHECKOUT"]).resolve()
RPMSPEC = runpy.run_path(str(LIB / "compare-query"))
PEER = "rpmspec, obs-expand"
EDITS = itertools.count(1)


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


def run_peers(workspace, specs, *packages, behind=None, is_comparable=lambda cell: True):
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
    labels = [label for label in labels if is_comparable(cells[label])]
    ours = {label: checked[label]["status"] != "unresolvable" for label in labels}
    agree("the verdicts", ours, {label: resolves[label] for label in labels})
    return parsing + expanding


def check_afresh(workspace):
    """With nothing in the cache but the repositories, which the peers get ready-made too."""
    empty_cache("evaluations-*")
    empty_cache("solutions-*")
    return ohpcgen("-C", workspace, "check-repos")


def check_after_edit(workspace, path, line, addition):
    """Score-P has the most cells. Each edit gives it a dependency that it has not had before."""
    added = addition.format(f"bash >= 0.{next(EDITS)}")
    text, count = re.subn(line, rf"\g<0>{added}", path.read_text(), 1, re.M)
    agree(f"the edits to {path}", count, 1)
    path.write_text(text)
    return ohpcgen("-C", workspace, "check-repos")


def race_catalogue(behind=None):
    cells = catalogue_workspace(behind)
    (cold,) = fastest(3, lambda: check_afresh("."))
    path = pathlib.Path("specs/scorep.yaml")
    (edited,) = fastest(7, lambda: check_after_edit(".", path, "^requires:\n", "  - {}\n"))
    agree("the two reports", edited.output, cold.output)
    ohpcgen("spec", "-o", "out", fine=(0,))
    return len(cells), cold, edited, run_peers(".", "out", behind=behind)


def catalogue():
    repository = big_repository(1)
    count, cold, edited, theirs = race_catalogue(repository)
    work = f"the catalogue's {count:,} cells, {count_packages(repository):,} packages in each path"
    yield Race(f"`check-repos`, {work}", cold, PEER, theirs, 8)
    yield Race("the same after an edit to scorep", edited, PEER, theirs, 25)


def checkout_workspace(behind=None):
    if not CHECKOUT:
        raise Skipped("OHPC_CHECKOUT is not set")
    for name in ("components", "misc"):
        shutil.copytree(CHECKOUT / name, f"ohpc/{name}", symlinks=True)
    return make_environment("ohpc", behind)


def checkout():
    cells = checkout_workspace()
    (cold,) = fastest(1, lambda: check_afresh("ohpc"))
    (warm,) = fastest(5, lambda: ohpcgen("-C", "ohpc", "check-repos"))
    agree("the two reports", warm.output, cold.output)
    theirs = run_peers("ohpc", "ohpc")
    yield Race(f"`check-repos`, an OpenHPC checkout's {len(cells):,} cells", cold, PEER, theirs, 7)
    yield Race("a second run", warm, PEER, theirs, 50)
    ohpcgen("-C", "ohpc", "check")
    (gate,) = fastest(5, lambda: ohpcgen("-C", "ohpc", "check"))
    yield Race("a second `check` of it, which adds lint", gate, "`check-repos`", warm, 0.5)


@functools.cache
def specs_of(package):
    return list(pathlib.Path("ohpc").glob(f"components/**/{package}/SPECS/*.spec"))


def reaches_no_further_than_peers(cell):
    """They lack the large repository on aarch64, and the Requires(post) that OBS also installs."""
    text = "\n".join(spec.read_text(errors="replace") for spec in specs_of(cell["package"]))
    return cell["arch"] == "x86_64" and not re.search(r"(?im)^(requires\s*\(p|prereq)", text)


def checkout_after_edit():
    repository = big_repository(1)
    checkout_workspace(repository)
    before = ohpcgen("-C", "ohpc", "check-repos")
    edits = {}
    for name in ("hwloc", "scorep"):
        (path,) = specs_of(name)
        (edits[name],) = fastest(
            5, lambda: check_after_edit("ohpc", path, "^License:.*\n", "Requires: {}\n")
        )
        agree("the two reports", edits[name].output, before.output)
    theirs = run_peers(
        "ohpc", "ohpc", behind=repository, is_comparable=reaches_no_further_than_peers
    )
    work = "the checkout with the large repository, after an edit to hwloc.spec"
    yield Race(work, edits["hwloc"], PEER, theirs, 60)
    yield Race("the same after an edit to scorep.spec", edits["scorep"], PEER, theirs, 60)

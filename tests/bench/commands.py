"""spec, push and check-modules."""
import hashlib
import pathlib
import re
import tempfile

from checking import catalogue_workspace, peer_defines
from measure import LIB, ROOT, Growth, Race, agree, fastest, need, ohpcgen, run, run_each

PROJECT = "bench"


def spec():
    need("rpmspec")
    pathlib.Path("scorep.spec").write_text(ohpcgen("spec", "scorep").output)
    # With this cell's macros the spec starts no shell, so rpmspec is at its fastest.
    cell = {"distro": "alma9", "variant": None, "compiler": "gnu14", "mpi": "openmpi5"}
    ours, plain, theirs = fastest(
        50,
        lambda: ohpcgen("spec", "scorep"),
        lambda: run("rpmspec", "-P", "scorep.spec"),
        lambda: run("rpmspec", "-P", *peer_defines(cell), "scorep.spec"),
    )
    versions = (re.findall(r"^Version: *(.*)", side.output, re.M) for side in (ours, theirs))
    agree("the versions", *versions)
    agree("the specs", ours.output, pathlib.Path("scorep.spec").read_text())
    yield Race("`spec scorep`", ours, "`rpmspec -P` of its output", plain, 1)
    yield Race("the same", ours, "the same, spared its shell", theirs)


def race_push(api):
    names = sorted(folder.name for folder in pathlib.Path("out").iterdir())
    pathlib.Path("oscrc").write_text(
        f"[general]\napiurl = {api}\n[{api}]\nuser = lab\npass = lab\nallow_http = 1\n"
    )
    osc = ("osc", "--config", "oscrc", "-A", api, "api")
    command = ("push", "--api", api, "--project", PROJECT, "--tarballs", "download")
    ohpcgen(*command, "--create-project", "--no-check", fine=(0,))
    state = run(*osc, f"/source/{PROJECT}?view=info&nofilename=1").output
    (ours,) = fastest(5, lambda: ohpcgen(*command, fine=(0,)))
    theirs = run_each(osc, [[f"/source/{PROJECT}/{name}"] for name in names], jobs=1)

    after = run(*osc, f"/source/{PROJECT}?view=info&nofilename=1").output
    agree(
        "the revisions", *(re.findall(r'package=".*?" rev=".*?"', text) for text in (after, state))
    )
    specs = pathlib.Path("out").glob("*/*.spec")
    sums = {path.name: hashlib.md5(path.read_bytes()).hexdigest() for path in specs}
    agree("the specs", sums, dict(re.findall(r'name="(.*\.spec)" md5="(\w+)"', theirs.output)))
    work = f"`push` of {len(names)} unchanged packages, with its check"
    return Race(work, ours, "`osc api` for each", theirs, 20)


def push():
    need("osc", "/usr/lib/obs/server/bs_srcserver")
    catalogue_workspace()
    ohpcgen("spec", "-o", "out", fine=(0,))
    # The names of Unix sockets must be short.
    with tempfile.TemporaryDirectory(prefix="obs-lab.", dir="/tmp") as lab:
        try:
            started = run(LIB / "obs-lab", "start", lab).output
            # Push fails until download_files has run, so the lab gets the tests' stand-in.
            install = 'ROOT=$1 OBS_LAB=$2; source "$1/tests/lib/obs.bash"; obs_install_services'
            run("bash", "-c", install, "-", ROOT, lab)
            yield race_push(re.search("^OBS_SRC_URL=(.*)", started, re.M)[1])
        finally:
            run(LIB / "obs-lab", "stop", lab)


def node_growth():
    runs = []
    for nodes in (1000, 10000):
        inventories = run(ROOT / "tests/bench/make-inventories", nodes, 100).output
        pathlib.Path("inventories").write_text(inventories)
        runs += fastest(3, lambda: ohpcgen("check-modules", "inventories"))
        agree("the lone modules", len(re.findall("^local/", runs[-1].output, re.M)), nodes)
    yield Growth("`check-modules`, 1,000 inventories of 100 modules", *runs)

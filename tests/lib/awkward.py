"""Seeded awkward text. If any of it is run, it makes the file RAN."""
import json
import pathlib
import re
import subprocess

HERE = pathlib.Path.cwd()
RAN = HERE / "ran"
PIECES = [
    f"%(touch {RAN})", f"%{{lua:io.open('{RAN}', 'w')}}", f"$(touch {RAN})", f"`touch {RAN}`",
    f"[exec touch {RAN}]", f"]] .. os.execute('touch {RAN}') .. [[", f'"; exec touch {RAN}; "',
    f"]===]) os.execute('touch {RAN}') --", "%{name}", "%{", "%(", "%[1+1]", "%", "%%", "100%",
    "$x", "${x", "[exit]", "]", "]]", "]=]", "{", "}", "{{version}}", '"', "'", "\\", "\\n", "\\\\",
    "\\u0041", "<&>", "EOF", "é", "日本語", "--", ";", "x %files", "x #", "%define a b",
    "%undefine name", "%dnl", "Version: 9", "BuildRequires: stray", "plain words",
]  # fmt: skip
LINES = ["EOF", "%define version 9", "BuildRequires: stray", "\\", "}", ""]


def line(rng):
    return rng.choice(["", " "]).join(rng.choices(PIECES, k=rng.randint(1, 5)))


def paragraph(rng, extra=()):
    choices = LINES + list(extra)
    lines = [rng.choice(choices) if rng.random() < 0.3 else line(rng) for _ in range(4)]
    return "\n".join([line(rng), *lines])


def squeezed(text):
    return re.sub(r"\s+", "", text)


def run(*command, status=0):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == status, (command, done.stdout[-2000:], done.stderr[-2000:])
    return done


def describe(rng, name, language, folder=HERE):
    def why():
        return paragraph(rng, ["%files", "%endif", "#!BuildIgnore: make", "%include /none"])

    tree = {
        "name": name, "version": "1", "group": "dev-tools", "level": "standalone",
        "url": "https://example.org/a%20b?c=$d&e=[f]", "summary": line(rng), "license": line(rng),
        "description": paragraph(rng),
        "switches": {"extra": {"default": "true", "why": why()}},
        "build_requires": [{"why": why(), "then": "make"}],
        "build": {"system": "script", "args": [{"why": why(), "then": "x"}],
                  "install": [{"why": why(), "then": "touch {{staged}}/part"}]},
        "module": {"format": language, "help": why(), "env": [{"why": why(), "then": "MARK=set"}]},
        "subpackages": [
            {"why": why(),
             "then": {"name": "part", "summary": line(rng), "description": paragraph(rng),
                      "files": "part"}}
        ],
    }  # fmt: skip
    (folder / f"{name}.json").write_text(json.dumps(tree))
    return tree

"""What the generated pages of keys and rules share."""
import json
import re
import subprocess
import textwrap
from typing import Any, Iterator, NamedTuple

Json = dict[str, Any]
PLURALS = {"text": "text", "plain text": "plain text", "address": "addresses"}


def ask(*command: str) -> Json:
    return json.loads(subprocess.check_output(command))


def wrap(text: str, indent: str = "") -> str:
    """Keeps each code span on one line, where Markdown cannot take its '>' for a quotation."""
    glued = re.sub(r"`[^`]*`", lambda span: span[0].replace(" ", "\0"), text)
    lines = textwrap.fill(
        glued, 100, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False
    )
    return lines.replace("\0", " ")


def listing(words: list[str], last: str) -> str:
    *others, final = (f"`{word}`" for word in words)
    return f"{', '.join(others)} {last} {final}" if others else final


class Key(NamedTuple):
    name: str
    help: str
    facts: str
    members: list["Key"]
    has_short_form: bool


def read_key(name: str, member: Json, is_required: bool, definitions: Json) -> Key:
    """Takes off, from the outside in, the layers that src/document/json_schema.c puts on."""
    value = member["allOf"][0]
    if is_table := bool(value.get("additionalProperties")):
        value = value["additionalProperties"]
    if is_conditional := "$ref" in value:
        value = definitions[value["$ref"].split("/")[-1]]
    if is_list := value.get("anyOf", [{}])[-1].get("type") == "array":
        value = value["anyOf"][0]
    if is_conditional:
        value = value["anyOf"][0]
    if has_short_form := "anyOf" in value:
        value = value["anyOf"][1]

    kind = member.get("title", "map")
    if "enum" in value and "title" not in member:
        kind = listing([word for word in value["enum"] if isinstance(word, str)], "or")
    elif is_list or is_table:
        kind = PLURALS.get(kind, kind + "s")
    if is_list:
        kind = f"{'lists' if is_table else 'list'} of {kind}"
    facts = [
        "required" if is_required else "",
        f"table of {kind}" if is_table else kind,
        "takes `if`" if is_conditional else "",
        f"default `{member['default']}`" if "default" in member else "",
    ]
    members = read_keys(value, definitions)
    return Key(name, member["description"], "; ".join(filter(None, facts)), members, has_short_form)


def read_keys(record: Json, definitions: Json) -> list[Key]:
    required = record.get("else", record).get("required", [])
    return [
        read_key(name, member, name in required, definitions)
        for name, member in record.get("properties", {}).items()
    ]


def entry(key: Key) -> str:
    return f"**`{key.name}`** ({key.facts}). {key.help}"


class KeyPage:
    """A map gets a heading of its own, unless the page has all of its keys elsewhere."""

    def __init__(self, schema: Json) -> None:
        self.keys = read_keys(schema, schema["definitions"])
        self.listed: set[tuple[str, str]] = set()
        self.claim(self.keys)

    def claim(self, keys: list[Key]) -> list[Key]:
        new = [key for key in keys if (key.name, key.help) not in self.listed]
        self.listed.update((key.name, key.help) for key in new)
        return new

    def blocks(self, keys: list[Key], path: str = "") -> Iterator[str]:
        members = {key.name: self.claim(key.members) for key in keys}
        yield "\n".join(wrap(f"- {entry(key)}", "  ") for key in keys if not members[key.name])
        for key in keys:
            if not (own := members[key.name]):
                continue
            lead = entry(key)
            if key.has_short_form:
                lead += f" In place of the map you may write just its `{key.members[0].name}`."
            if shared := [member.name for member in key.members if member not in own]:
                lead += f" Besides the keys below, it takes {listing(shared, 'and')}."
            yield f"### {path}{key.name}"
            yield wrap(lead)
            yield from self.blocks(own, f"{path}{key.name}.")

    def section(self, title: str, names: str) -> Iterator[str]:
        """`names` has keys, and runs FIRST..LAST of them in the order of the program's table."""
        order = [key.name for key in self.keys]
        runs = [[order.index(end) for end in run.split("..")] for run in names.split()]
        keys = [key for run in runs for key in self.keys[run[0] : run[-1] + 1]]
        self.keys = [key for key in self.keys if key not in keys]
        yield f"## {title}"
        yield from filter(None, self.blocks(keys))

    def print(self, introduction: str, sections: dict[str, str]) -> None:
        blocks = [block for section in sections.items() for block in self.section(*section)]
        if self.keys:
            raise SystemExit(f"no section has {listing([key.name for key in self.keys], 'or')}")
        print(introduction, *blocks, sep="\n\n")

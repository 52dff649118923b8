"""Compares the spec with protoc, on a corpus and on copies of it with one name damaged.

    python3 examples/proto/compare.py [CORPUS [COPIES [SEED]]]

A program is a file with all that it imports. For damage it also has the other files of its folder.
The two must give the same verdict. If they accept, each type must resolve to the same full name. If
they reject, the spec must point at the line of protoc's first error. The variable AGC names `agc`.
"""

import json
import os
import random
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

HERE = Path(__file__).resolve().parent
AGC = shlex.split(os.environ.get("AGC", "agc"))


def write(program, folder):
    for name, text in program.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text)


def ask_agc(folder):
    """The annotated tree, as JSON."""
    options = ["--extension", "proto", "--format", "json", "--only", "Name.symbol"]
    ran = subprocess.run([*AGC, "eval", HERE / "spec.rs", folder, *options], capture_output=True)
    if not ran.stdout:
        sys.exit(ran.stderr.decode())
    return json.loads(ran.stdout)


def spec_types(tree):
    """How often each file uses each full name as a type."""
    nodes = tree["nodes"]
    users = (node for node in nodes if node["symbol"] in ("Type", "Payload", "Extend"))
    names = (nodes[id] for user in users for id in user["children"] if nodes[id]["symbol"] == "Name")
    return Counter(
        (name["file"], re.match(r"Some\(([\w.]+)", name["attributes"]["symbol"])[1]) for name in names
    )


def ask_protoc(folder, names):
    """Its errors, and if it has none the same counts as `spec_types`."""
    output = folder / "descriptors"
    ran = subprocess.run(["protoc", "-I.", "-o", output, *names], cwd=folder, capture_output=True, text=True)
    if ran.returncode:
        return [line for line in ran.stderr.splitlines() if "warning:" not in line.lower()], None
    decode = ["protoc", "--decode=google.protobuf.FileDescriptorSet", "google/protobuf/descriptor.proto"]
    text = subprocess.run(decode, input=output.read_bytes(), capture_output=True, check=True).stdout
    types, entries, names = Counter(), set(), {}
    for indent, key, value in re.findall(r'(?m)^( *)(\w+): "?([^"\n]*)', text.decode()):
        depth = len(indent) // 2
        if key == "name":
            names[depth] = value
        elif key in ("type_name", "extendee", "input_type", "output_type"):
            types[names[1], value[1:]] += 1
        elif key == "map_entry":
            entries.add(f"{names[depth - 2]}.{names[depth - 1]}")
    # protoc gives a map the type of its entry, which no text names.
    is_entry = lambda name: ".".join(name.split(".")[-2:]) in entries
    return [], Counter({key: count for key, count in types.items() if not is_entry(key[1])})


def compare(program):
    """The verdict, how many types were compared, and what differs."""
    with tempfile.TemporaryDirectory() as folder:
        write(program, Path(folder))
        tree = ask_agc(folder)
        errors, types = ask_protoc(Path(folder), sorted(program))
    ours = tree["diagnostics"]
    if not errors:
        if ours:
            return "accepted", 0, f"only the spec rejects it: {ours[0]['message']}"
        found = spec_types(tree)
        problem = found != types and f"types differ: {found - types} against {types - found}"
        return "accepted", types.total(), problem
    if not ours:
        return "rejected", 0, f"only protoc rejects it: {errors[0]}"
    places = {(place["file"], place["line"]) for own in ours for place in [own, *own["labels"]]}
    first = next(filter(None, (re.match(r"(.+?):(\d+):\d+: ", error) for error in errors)), None)
    is_missed = first and (first[1], int(first[2])) not in places
    return "rejected", 0, is_missed and f"the spec points elsewhere: {first.string}"


def with_imports(corpus, names):
    program, pending = {}, list(names)
    while pending:
        name = pending.pop()
        if name in corpus and name not in program:
            program[name] = corpus[name]
            pending += [path.decode() for path in re.findall(rb'(?m)^import[ a-z]*"(.*)"', corpus[name])]
    return program


def sites(program):
    """The declared names, the types and the imports of each file, as (kind, file, start, end)."""
    with tempfile.TemporaryDirectory() as folder:
        write(program, Path(folder))
        nodes = ask_agc(folder)["nodes"]
    kinds = ("Def", "Use", "Name", "Import")
    return [(node["symbol"], node["file"], *node["span"]) for node in nodes if node["symbol"] in kinds]


def damage(program, name, all_sites, chance):
    """A new text for one file, and what was done."""
    own = [site for site in all_sites if site[1] == name]
    # By kind first, since most names are those of fields.
    kind = chance.choice(sorted({site[0] for site in own}))
    _, _, start, end = chance.choice([site for site in own if site[0] == kind])
    text = program[name]
    old = text[start:end].decode()

    def other(kinds, among=all_sites):
        found = [program[file][a:b].decode() for kind, file, a, b in among if kind in kinds]
        return chance.choice(found or [old])

    if kind == "Import":
        another = f'import "{chance.choice(sorted(program))}";'
        new = chance.choice(["", another, old + another, old.replace("import", "import public")])
    elif kind == "Name":
        package = re.search(rb"(?m)^package ([\w.]+)", text)[1].decode().split(".")
        prefix = ".".join(package[chance.randrange(len(package)) :])
        shorter = old.partition(".")[2] or old
        longer = [f".{old}", f"{prefix}.{old}", f".{prefix}.{old}", f"{other(['Use'])}.{old}"]
        new = chance.choice([*longer, shorter, other(["Name"])])
    else:
        new = chance.choice([old + "x", old.swapcase(), other(["Def"], own), other(["Def"]), other(["Use"])])
    line = text.count(b"\n", 0, start) + 1
    return text[:start] + new.encode() + text[end:], f"{name}:{line}: `{old}` to `{new}`"


def main(folder=HERE / "corpus", copies=10, seed=1):
    paths = sorted(Path(folder).rglob("*.proto"))
    corpus = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    if not corpus:
        sys.exit("there is no corpus; run examples/proto/fetch.sh")
    chance = random.Random(int(seed))
    counts = {"whole": Counter(), "damaged": Counter()}

    def record(group, title, program):
        verdict, types, problem = compare(program)
        counts[group].update({verdict: 1, "types": types, "differ": bool(problem)})
        if problem:
            print(f"{title}: {problem}", flush=True)
        return verdict == "accepted"

    sound = [name for name in corpus if record("whole", name, with_imports(corpus, [name]))]
    for name in sound:
        program = with_imports(corpus, [own for own in sound if Path(own).parent == Path(name).parent])
        all_sites = sites(program)
        for _ in range(int(copies)):
            text = program[name]
            while text == program[name]:
                text, title = damage(program, name, all_sites, chance)
            record("damaged", title, {**program, name: text})
    for group, count in counts.items():
        print(f"{group}: " + ", ".join(f"{count[key]} {key}" for key in ("accepted", "rejected", "types", "differ")))
    return any(count["differ"] for count in counts.values())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

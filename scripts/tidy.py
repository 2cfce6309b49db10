"""Runs clang-tidy on every file of a build: tidy.py BUILD_FOLDER [PATH...]

Nearly all of clang-tidy's time goes to the library headers, so files that are compiled alike are
joined and linted as one. A batch that draws any complaint is linted again by halves: only a file
on its own can fail, and two files that cannot be joined cost time but never the verdict.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIDY = ["clang-tidy-22", "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
LARGEST_BATCH = 12

# The name that an unindented line declares, unless it is a member of a class.
DECLARATION = re.compile(
    r"^(?!namespace|template|TEST_|static_assert|using namespace|using enum)"
    r"(?:(?:struct|class|enum class|enum|using) (\w+)\b(?!::)|\w[^=({\n]*? [*&]?(\w+)(?: =|[({\[]))",
    re.MULTILINE,
)
UNNAMED_NAMESPACE = re.compile(r"^namespace \{$(.*?)^\}  // namespace$", re.MULTILINE | re.DOTALL)


@dataclass
class Batch:
    flags: list[str]
    files: list[Path]


def joined_text(files: list[Path]) -> str:
    """The files one after another, with private names that an earlier one has used renamed."""
    joined, taken = "", set()
    for number, file in enumerate(files):
        text = file.read_text(encoding="utf-8")
        private = "".join(UNNAMED_NAMESPACE.findall(text))
        names = {kind or other for kind, other in DECLARATION.findall(private)}
        for name in names & taken:
            unqualified = rf"(?<![\w./])(?<!->)(?<!::){name}\b(?!\.hpp|/)"
            text = re.sub(unqualified, f"{name}_{number}", text)
        joined += text
        taken |= names
    return joined


def flags_of(command: str) -> list[str]:
    """The options of a compile command, less the precompiled headers, which only g++ can read."""
    words = shlex.split(command)
    flags = words[1 : words.index("-o")]
    if "-include" in flags:
        del flags[flags.index("-include") : flags.index("-include") + 2]
    return flags


def plan(build: Path, wanted: list[Path]) -> list[Batch]:
    """Groups the files that agree in their layer, their flags and their using-directives."""
    groups: dict[tuple[str, ...], Batch] = {}
    entries = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    for entry in sorted(entries, key=lambda entry: entry["file"]):
        file, flags = Path(entry["file"]), flags_of(entry["command"])
        if file.is_relative_to(build) or not any(map(file.is_relative_to, wanted)):
            continue
        target = re.findall(r"CMakeFiles/(\w+)\.dir", entry["command"])
        directives = re.findall(r"^using namespace .*", file.read_text(encoding="utf-8"), re.M)
        groups.setdefault((*target, *flags, *directives), Batch(flags, [])).files.append(file)
    batches = [
        Batch(group.flags, group.files[start : start + LARGEST_BATCH])
        for group in groups.values()
        for start in range(0, len(group.files), LARGEST_BATCH)
    ]
    return sorted(batches, key=lambda batch: -len(batch.files))


def complaints(file: Path, flags: list[str]) -> str:
    run = subprocess.run([*TIDY, file, "--", *flags], capture_output=True, text=True, check=False)
    return f"{run.stdout}{run.stderr}{file} fails\n" if run.returncode else ""


def lint(files: list[Path], flags: list[str]) -> str:
    if len(files) == 1:
        return complaints(files[0], flags)
    # Pasted, not included: some checks look only at the main file.
    with tempfile.NamedTemporaryFile(suffix=".cpp") as joined:
        joined.write(joined_text(files).encode())
        joined.flush()
        found = complaints(Path(joined.name), flags)
    if not found:
        return ""
    reason = re.search(r":\d+: error: (.*)", found)
    print(f"splitting the batch of {files[0].relative_to(ROOT)}: {reason and reason[1]}", flush=True)
    half = len(files) // 2
    return lint(files[:half], flags) + lint(files[half:], flags)


def main() -> int:
    build, *wanted = (Path(word).resolve() for word in sys.argv[1:])
    batches = plan(build, wanted or [ROOT])
    with ThreadPoolExecutor(int(os.environ.get("JOBS", os.cpu_count() or 1))) as pool:
        found = "".join(pool.map(lambda batch: lint(batch.files, batch.flags), batches))
    count = sum(len(batch.files) for batch in batches)
    print(found or f"clang-tidy: {count} files in {len(batches)} batches are clean")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())

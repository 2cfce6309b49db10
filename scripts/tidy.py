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
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIDY = ["clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
LARGEST_BATCH = 16

# The name that an unindented line declares, unless it is a member of a class.
DECLARATION = re.compile(
    r"^(?!namespace|template|TEST_|static_assert)"
    r"(?:(?:struct|class|enum class|enum|using) (\w+)\b|\w[^=({\n]*? [*&]?(\w+)(?: =|[({\[]))",
    re.MULTILINE,
)
UNNAMED_NAMESPACE = re.compile(r"^namespace \{$(.*?)^\}  // namespace$", re.MULTILINE | re.DOTALL)


@dataclass
class Batch:
    flags: list[str]
    files: list[Path] = field(default_factory=list)
    private_names: set[str] = field(default_factory=set)


def private_names(file: Path) -> set[str]:
    private = "".join(UNNAMED_NAMESPACE.findall(file.read_text(encoding="utf-8")))
    return {kind or other for kind, other in DECLARATION.findall(private)}


def flags_of(command: str) -> list[str]:
    """The options of a compile command, less those that only g++ knows."""
    words = shlex.split(command)
    return [*words[1 : words.index("-o")], "-Wno-unknown-warning-option"]


def plan(build: Path, wanted: list[Path]) -> list[Batch]:
    """Puts each file in the first batch with its flags and none of its private names."""
    batches: list[Batch] = []
    entries = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    for entry in sorted(entries, key=lambda entry: entry["file"]):
        file, flags = Path(entry["file"]), flags_of(entry["command"])
        if file.is_relative_to(build) or not any(map(file.is_relative_to, wanted)):
            continue
        names = private_names(file)
        for batch in batches:
            has_room = len(batch.files) < LARGEST_BATCH and batch.flags == flags
            if has_room and not names & batch.private_names:
                break
        else:
            batch = Batch(flags)
            batches.append(batch)
        batch.files.append(file)
        batch.private_names |= names
    return sorted(batches, key=lambda batch: -len(batch.files))


def complaints(file: Path, flags: list[str]) -> str:
    run = subprocess.run([*TIDY, file, "--", *flags], capture_output=True, text=True, check=False)
    return f"{run.stdout}{run.stderr}{file} fails\n" if run.returncode else ""


def lint(files: list[Path], flags: list[str]) -> str:
    if len(files) == 1:
        return complaints(files[0], flags)
    # Pasted, not included: some checks look only at the main file.
    with tempfile.NamedTemporaryFile(suffix=".cpp") as joined:
        joined.writelines(file.read_bytes() for file in files)
        joined.flush()
        found = complaints(Path(joined.name), flags)
    if not found:
        return ""
    reason = re.search(r"error: (.*)", found)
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

"""Checks training's inputs against manifest.toml."""

import tomllib
from collections.abc import Iterator
from hashlib import sha256
from importlib import metadata
from pathlib import Path

MANIFEST = tomllib.loads(Path(__file__).with_name("manifest.toml").read_text(encoding="utf-8"))


class MismatchError(Exception):
    """An input is missing, or is not the one that the manifest lists."""


def verified_files(data: Path, tagger: str) -> list[Path]:
    """The data files that `tagger` ("values" or "names") learns from."""
    paths = []
    for entry in MANIFEST["file"]:
        if tagger in entry["used_by"]:
            paths.append(path := data / entry["path"])
            if not path.is_file():
                raise MismatchError(f"{path} is missing. training/manifest.toml says where it comes from")
            _compare(str(path), path.read_bytes(), entry["sha256"])
    return paths


def verified_packages() -> Iterator[str]:
    """The source of each package that the value tagger reads as code, once the libraries' versions are checked."""
    for name, version in (
        MANIFEST["libraries"] | {each["name"]: each["version"] for each in MANIFEST["package"]}
    ).items():
        if not any(each.version == version for each in metadata.distributions(name=name)):
            raise MismatchError(f"training needs {name}=={version}, as training/manifest.toml lists")
    for entry in MANIFEST["package"]:
        _compare(entry["name"], source := package_source(entry["name"]), entry["sha256"])
        yield source.decode(errors="replace")


def package_source(name: str) -> bytes:
    files = sorted(metadata.files(name) or [], key=str)
    return b"".join(file.read_binary() for file in files if file.suffix == ".py" and ".." not in file.parts)


def _compare(name: str, content: bytes, expected: str) -> None:
    if (actual := sha256(content).hexdigest()) != expected:
        raise MismatchError(f"{name} has SHA-256 {actual}, and training/manifest.toml lists {expected}")

"""Makes spansieve depend on spansieve-semconv by URL.

spansieve-semconv is not published, so a dependency by name would install whatever a stranger uploads under that name.
"""

import re
import subprocess
from pathlib import Path

from hatchling.metadata.plugin.interface import MetadataHookInterface

_PIP_TEMPORARY_FOLDER = re.compile(r"pip-(req-build|install|wheel|download)-\w{8}")
_URL_WITH_CREDENTIALS = re.compile(r"https?://[^/]*@|\w+://[^/]*:[^/]*@")


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict) -> None:
        metadata["dependencies"] = [*self.config["dependencies"], f"spansieve-semconv @ {semconv_url(Path(self.root))}"]


def semconv_url(root: Path) -> str:
    """The `semconv` folder of this checkout or, for `pip install git+URL`, of the same commit at URL.

    pip deletes its clone after the install. A path into that clone would break `pip freeze` and pip's wheel cache.
    """
    if (root / ".git").exists() and any(_PIP_TEMPORARY_FOLDER.fullmatch(each.name) for each in (root, root.parent)):
        origin = _git(root, "config", "remote.origin.url")
        if not _URL_WITH_CREDENTIALS.match(origin):  # a token must not be written into the package's metadata
            return f"git+{origin}@{_git(root, 'rev-parse', 'HEAD')}#subdirectory=semconv"
    return (root / "semconv").as_uri()


def _git(root: Path, *arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], cwd=root, text=True).strip()

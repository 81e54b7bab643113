"""The Dockerfile's steps and command, carried out without Docker: each stage is a folder that stands for `/`."""

import json
import os
import re
import shlex
import shutil
import stat
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from google.protobuf import json_format

from support import otlp
from support.components import QUESTION, agent_run, assert_masked, plain_environment, sdk
from support.programs import ROOT, run
from support.servers import eventually, free_address, running
from support.sidecar import Backend

pytestmark = pytest.mark.timeout(1500)


@dataclass
class Image:
    root: Path
    environment: dict = field(default_factory=dict)
    settings: dict = field(default_factory=dict)

    def inside(self, text):
        return re.sub(r"(?<![\w/])/(opt|src|var)\b", rf"{self.root}/\1", text)

    def files(self):
        return {path: path.stat().st_mtime_ns for path in self.root.rglob("*") if path.is_file()}


def instructions():
    text = (ROOT / "deploy/Dockerfile").read_text().replace("\\\n", " ")
    return [line.split(maxsplit=1) for line in text.splitlines() if line and not line.startswith("#")]


def copy(arguments, image, earlier_stage):
    *sources, target = arguments.split()
    if sources[0].startswith("--from="):
        # Paths are written into a virtual environment, so every stage is built at the same place and then moved.
        shutil.move(earlier_stage / sources[1].lstrip("/"), image.inside(target))
        return
    allowed = re.findall(r"^!(.+)", (ROOT / "deploy/Dockerfile.dockerignore").read_text(), re.MULTILINE)
    for source in sources:
        assert source in allowed
        if (ROOT / source).is_dir():
            ignore = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / source, Path(image.settings["WORKDIR"], target), ignore=ignore)
        else:
            shutil.copy(ROOT / source, Path(image.settings["WORKDIR"], target))


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    folder = tmp_path_factory.mktemp("image")
    base = folder / "base"  # what the base image has: a Python with pip
    run(sys.executable, "-m", "venv", base)
    for verb, arguments in instructions():
        if verb == "FROM":
            if (folder / "root").exists():
                (folder / "root").rename(folder / "earlier")
            image = Image(folder / "root", {"PATH": f"{base}/bin:/usr/bin:/bin", "HOME": str(folder / "root/home")})
            for name in ("opt", "home", "tmp"):
                (image.root / name).mkdir(parents=True)
        elif verb == "ENV":
            pairs = shlex.split(image.inside(arguments).replace("$PATH", image.environment["PATH"]))
            image.environment |= dict(pair.split("=", 1) for pair in pairs)
        elif verb == "WORKDIR":
            image.settings[verb] = image.inside(arguments)
            Path(image.settings[verb]).mkdir()
        elif verb == "COPY":
            copy(arguments, image, folder / "earlier")
        elif verb == "RUN":
            # The caller's variables say how to reach the package index.
            environment = plain_environment() | image.environment
            as_anyone = arguments.replace("10001 -g 10001", f"{os.getuid()} -g {os.getgid()}")
            run("sh", "-c", image.inside(as_anyone), cwd=image.settings.get("WORKDIR", image.root), env=environment)
        elif verb != "ARG":
            image.settings[verb] = arguments
    shutil.rmtree(folder / "earlier")
    yield image
    shutil.rmtree(folder)


def test_the_command_masks_names_and_writes_only_to_its_volume(image):
    addresses = {f"SPANSIEVE_{name}": free_address() for name in ("GRPC", "HTTP", "ADMIN")}
    command = [*json.loads(image.settings["ENTRYPOINT"]), *json.loads(image.settings["CMD"])]
    health_check = json.loads(image.settings["HEALTHCHECK"].partition("CMD")[2])
    assert addresses.keys() <= image.environment.keys()
    before = image.files()

    with Backend() as backend:
        environment = image.environment | addresses | {"SPANSIEVE_EXPORT": backend.url, "TMPDIR": f"{image.root}/tmp"}

        def healthy():
            return subprocess.run(health_check, env=environment, capture_output=True).returncode == 0

        assert not healthy()
        with running(*command, env=environment, cwd=image.root, ready=healthy) as process:
            with sdk("image", grpc=addresses["SPANSIEVE_GRPC"]) as tracer:
                agent_run(tracer, calls=1, question=f"My name is Margaret Okafor. {QUESTION}")
            eventually(lambda: len(backend.spans()) == 2)

    assert process.returncode == 0
    assert_masked([otlp.attributes(span) for span in backend.spans()])
    assert backend.saw("My name is <PERSON_")
    written = [path for path, time in image.files().items() if before.get(path) != time]
    writable = (image.inside(image.settings["VOLUME"]), f"{image.root}/tmp")
    assert written
    assert [path for path in written if not str(path).startswith(writable)] == []


def test_a_new_container_on_the_same_volume_has_the_same_key(image):
    def pseudonyms():
        for name in ("home", "tmp"):
            shutil.rmtree(image.root / name)
            (image.root / name).mkdir()
        request = image.root / "tmp/request.json"
        request.write_text(json_format.MessageToJson(otlp.logs(QUESTION)))
        return re.findall(r"<EMAIL\w+>", run("spansieve", "process", request, env=image.environment))

    assert pseudonyms() == pseudonyms() != []
    assert Path(image.environment["XDG_CONFIG_HOME"]).parent == Path(image.inside(image.settings["VOLUME"]))
    assert Path(image.environment["XDG_CONFIG_HOME"]).is_dir()  # or a volume mounted there would belong to root


def test_the_user_is_not_root_and_can_read_everything(image):
    closed = [path for path in (image.root / "opt").rglob("*") if not path.stat().st_mode & stat.S_IROTH]

    assert int(image.settings["USER"].split(":")[0]) != 0
    assert closed == []


def test_every_installed_package_is_pinned(image):
    def canonical(pin):
        return re.sub(r"[-_.]+", "-", pin.lower())

    pins = {
        canonical(pin) for pin in re.findall(r"^[\w.-]+==[^\s;]+", (ROOT / "constraints.txt").read_text(), re.MULTILINE)
    }
    installed = {canonical("==".join(path.stem.split("-"))) for path in image.root.glob("opt/*/lib/*/*/*.dist-info")}

    assert {pin.split("==")[0] for pin in installed - pins} == {"spansieve", "spansieve-semconv"}

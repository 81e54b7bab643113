"""The chart and the sidecar example: rendered, checked against Kubernetes' schemas, and their settings loaded."""

import json
import os
import subprocess
from importlib.metadata import version

import kubernetes_validate
import pytest
import yaml

from spansieve.config.load import load_settings
from support.components import BEHIND_GATEWAY, GATEWAY_CONFIG, write_yaml
from support.programs import ROOT, find, run

CHART = ROOT / "deploy/helm/spansieve"
EVERYTHING = {
    "existingSecretTokenKey": "token",
    "autoscaling": {"enabled": True},
    "affinity": {"podAntiAffinity": {}},
    "gateway": {
        "extraVolumes": [{"name": "tls", "secret": {"secretName": "tls"}}],
        "extraVolumeMounts": [{"name": "tls", "mountPath": "/etc/tls"}],
    },
    "serviceMonitor": {"enabled": True, "labels": {"release": "monitoring"}},
    "persistence": {"storageClass": "fast"},
    "imagePullSecrets": [{"name": "pull"}],
    "nodeSelector": {"pool": "telemetry"},
    "tolerations": [{"key": "telemetry", "operator": "Exists"}],
    "podAnnotations": {"team": "platform"},
    "extraEnv": [{"name": "SPANSIEVE_NAMES", "value": "fast"}],
    "extraVolumes": [{"name": "tls", "secret": {"secretName": "tls"}}],
    "extraVolumeMounts": [{"name": "tls", "mountPath": "/etc/tls"}],
}
NOTHING = {name: {"enabled": False} for name in ("autoscaling", "podDisruptionBudget", "networkPolicy")}
SINGLE = {"replicas": 1}
AUTOSCALED = {"replicas": 1, "autoscaling": {"enabled": True}}


def by_kind(text):
    """A name's suffix is added to the key, so `prod-spansieve-gateway` is under `Deployment-gateway`."""
    objects = [each for each in yaml.safe_load_all(text) if each]
    shortest = min((each["metadata"]["name"] for each in objects), key=len)
    return {each["kind"] + each["metadata"]["name"].removeprefix(shortest): each for each in objects}


def selected(objects, labels):
    """The workloads whose pods have these labels."""
    pods = {name: each["spec"]["template"] for name, each in objects.items() if "template" in each.get("spec", ())}
    return [name for name, pod in pods.items() if labels.items() <= pod["metadata"]["labels"].items()]


def gateway_variables(objects):
    (container,) = objects["Deployment-gateway"]["spec"]["template"]["spec"]["containers"]
    return {each["name"]: each["value"] for each in container["env"]}


def settings_of(objects, folder):
    (config,) = [each["data"]["config.yaml"] for each in objects.values() if "config.yaml" in each.get("data", ())]
    (folder / "config.yaml").write_text(config)
    return load_settings(folder / "config.yaml")


@pytest.fixture
def render(tmp_path):
    def render(values=None, release="prod"):
        path = write_yaml(tmp_path / "values.yaml", {"existingSecret": "the-key"} | (values or {}))
        return by_kind(run(find("helm"), "template", release, CHART, "--values", path, env={"HOME": str(tmp_path)}))

    return render


@pytest.fixture
def example():
    return by_kind((ROOT / "deploy/kubernetes/sidecar.yaml").read_text())


def assert_valid(objects, oldest):
    for each in objects.values():
        for kubernetes in (oldest, kubernetes_validate.utils.latest_version()):
            kubernetes_validate.validate(each, kubernetes, strict=True)


def test_the_chart_passes_lint(tmp_path):
    run(find("helm"), "lint", "--strict", CHART, "--set", "existingSecret=the-key", env={"HOME": str(tmp_path)})


@pytest.mark.parametrize("flags", [[], ["--set", "existingSecret=the-key,config.key=inline"]], ids=["none", "inline"])
def test_the_chart_refuses_to_render_unless_the_key_is_in_a_secret(flags, tmp_path):
    command = [find("helm"), "template", CHART, *flags]

    done = subprocess.run(command, capture_output=True, text=True, env={"HOME": str(tmp_path)})

    assert done.returncode != 0
    assert "existingSecret" in done.stderr


def test_the_chart_makes_a_whole_gateway(render):
    objects = render(EVERYTHING)

    monitor = objects.pop("ServiceMonitor")  # a custom resource, for which there is no schema at hand
    service, pod = objects["Service-replicas"], objects["StatefulSet"]["spec"]["template"]
    assert_valid(objects, oldest="1.27")
    assert {"HorizontalPodAutoscaler", "PodDisruptionBudget", "NetworkPolicy"} <= objects.keys()
    assert monitor["metadata"]["labels"]["release"] == "monitoring"
    assert monitor["spec"]["selector"]["matchLabels"].items() <= service["metadata"]["labels"].items()
    assert monitor["spec"]["endpoints"][0]["port"] in [port["name"] for port in service["spec"]["ports"]]
    assert service["spec"]["selector"].items() <= pod["metadata"]["labels"].items()
    assert "the-key" in [volume["secret"]["secretName"] for volume in pod["spec"]["volumes"] if "secret" in volume]
    assert "replicas" not in objects["StatefulSet"]["spec"]  # else each upgrade would undo the autoscaler's work


@pytest.mark.parametrize("values", [{}, {"replicas": 5}, AUTOSCALED], ids=["default", "five", "autoscaled"])
def test_several_replicas_are_reached_only_through_the_gateway(values, render, tmp_path):
    objects = render(values)

    def peers(policy, direction, side):
        (rule,) = [each for each in objects[policy]["spec"][direction] if side in each and "namespace" not in str(each)]
        return [name for peer in rule[side] for name in selected(objects, peer["podSelector"]["matchLabels"])]

    assert_valid(objects, oldest="1.27")
    assert selected(objects, objects["Service"]["spec"]["selector"]) == ["Deployment-gateway"]
    assert peers("NetworkPolicy", "ingress", "from") == ["Deployment-gateway"]
    assert peers("NetworkPolicy-gateway", "egress", "to") == ["StatefulSet"]
    files = objects["ConfigMap-gateway"]["data"]
    assert files["gateway.yaml"] == GATEWAY_CONFIG.read_text()  # which test_gateway.py runs
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    (container,) = objects["Deployment-gateway"]["spec"]["template"]["spec"]["containers"]
    flags = [flag.replace("/etc/otelcol", str(tmp_path)) for flag in container["args"]]
    run(find("collector"), "validate", *flags, env=gateway_variables(objects))
    assert container["image"].endswith(run(find("collector"), "--version").split()[-1])
    assert container["securityContext"]["readOnlyRootFilesystem"]
    assert all(mount["readOnly"] for mount in container["volumeMounts"])


def test_one_replica_needs_no_gateway(render):
    objects = render(SINGLE)

    assert_valid(objects, oldest="1.27")
    assert not [name for name in objects if "gateway" in name]
    assert selected(objects, objects["Service"]["spec"]["selector"]) == ["StatefulSet"]
    assert "opentelemetry-collector" in str(objects["NetworkPolicy"]["spec"]["ingress"])


def test_a_replica_that_restarts_keeps_its_place_in_the_ring(render):
    fixed, autoscaled = render({"replicas": 3}), render(AUTOSCALED)

    hostnames = json.loads(gateway_variables(fixed)["OTELCOL_RESOLVER"])["static"]["hostnames"]
    assert hostnames == [f"prod-spansieve-{number}.default.svc:4317" for number in range(3)]
    for number in range(3):
        assert list(fixed[f"Service-{number}"]["spec"]["selector"].values()) == [f"prod-spansieve-{number}"]
    hostname = json.loads(gateway_variables(autoscaled)["OTELCOL_RESOLVER"])["dns"]["hostname"]
    assert hostname == "prod-spansieve-replicas.default.svc"
    assert autoscaled["Service-replicas"]["spec"]["publishNotReadyAddresses"]


def test_every_policy_drops_the_gateways_attribute_and_its_own_keys(render, tmp_path):
    policies = [
        {"name": "own", "match": {"team": "a"}, "mask": {"drop_keys": ["b"]}},
        {"name": "inherits", "match": {"team": "b"}, "mask": {"keep_keys": ["c"]}},
    ]
    (route,) = BEHIND_GATEWAY["mask"]["drop_keys"]

    settings = settings_of(render({"config": {"mask": {"drop_keys": ["a"]}, "policies": policies}}), tmp_path)

    assert [each.mask.drop_keys for each in settings.by_policy().values()] == [("a", route), ("b", route), ("a", route)]
    assert settings_of(render(), tmp_path).mask.drop_keys == (route,)


def test_prometheus_sends_the_token_that_the_replicas_require(render):
    objects = render(EVERYTHING)

    pod = objects["StatefulSet"]["spec"]["template"]["spec"]
    variables = {each["name"]: each["value"] for each in pod["containers"][0]["env"]}
    (secret,) = [each["secret"] for each in pod["volumes"] if each["name"] == "secret"]
    keys = {f"/etc/spansieve/secret/{each['path']}": each["key"] for each in secret["items"]}
    assert objects["ServiceMonitor"]["spec"]["endpoints"][0]["authorization"]["credentials"] == {
        "name": secret["secretName"],
        "key": keys[variables["SPANSIEVE_ACCESS__TOKEN_FILE"]],
    }


@pytest.mark.parametrize(
    ("values", "advice"),
    [
        ({"serviceMonitor": {"enabled": True}, "config": {"access": {"token_file": "/t"}}}, "existingSecretTokenKey"),
        ({"config": {"access": {"cert_file": "/c", "key_file": "/k"}}}, "gateway.config"),
        ({"config": {"limits": {"drain_seconds": 60}}}, "terminationGracePeriodSeconds"),
    ],
)
def test_values_that_cannot_work_together_are_refused(values, advice, render):
    with pytest.raises(AssertionError, match=f"execution error.*{advice}"):
        render(values)


def test_a_changed_policy_restarts_no_pod_and_other_changes_do(render):
    def checksum(**config):
        pod = render({"config": config})["StatefulSet"]["spec"]["template"]
        return pod["metadata"]["annotations"]["checksum/config"]

    assert checksum(content="hash") == checksum() != checksum(workers=2)
    assert checksum(content="hash", reload_seconds=None) != checksum(reload_seconds=None)


def test_the_optional_parts_can_be_left_out(render):
    objects = render(NOTHING | SINGLE, release="a" * 53)

    assert_valid(objects, oldest="1.27")
    assert objects.keys() == {"ConfigMap", "Service", "Service-replicas", "StatefulSet"}
    assert objects["StatefulSet"]["spec"]["replicas"] == 1
    assert len(objects["StatefulSet"]["metadata"]["name"]) <= 52
    assert max(len(each["metadata"]["name"]) for each in render(release="a" * 53).values()) <= 63


def test_an_empty_list_of_peers_allows_nobody(render):
    closed = {"networkPolicy": {"senders": [], "destinations": []}}
    policy, gateway = render(closed | SINGLE)["NetworkPolicy"]["spec"], render(closed)["NetworkPolicy-gateway"]["spec"]

    assert [rule["ports"] for rule in gateway["ingress"]] == [[{"port": 8887}]]
    assert [rule["ports"] for rule in policy["ingress"]] == [[{"port": 9464}]]
    assert [{port["port"] for port in rule["ports"]} for rule in policy["egress"]] == [{53}]


def test_the_sidecar_example_is_valid_and_keeps_otlp_on_loopback(example):
    (sidecar,) = example["StatefulSet"]["spec"]["template"]["spec"]["initContainers"]
    flags = dict(zip(sidecar["args"][1::2], sidecar["args"][2::2], strict=True))

    assert_valid(example, oldest="1.29")
    assert sidecar["restartPolicy"] == "Always"
    assert (flags["--grpc"], flags["--http"]) == ("127.0.0.1:4317", "127.0.0.1:4318")
    assert flags["--admin"].endswith(f":{sidecar['ports'][0]['containerPort']}")


@pytest.mark.parametrize("shape", ["gateway", "sidecar"])
def test_spansieve_accepts_the_settings_has_time_to_drain_and_keeps_its_spool(shape, request, tmp_path, monkeypatch):
    objects = request.getfixturevalue("render")() if shape == "gateway" else request.getfixturevalue("example")
    pod = objects["StatefulSet"]["spec"]["template"]["spec"]
    container = pod.get("initContainers", pod["containers"])[0]
    for variable in container["env"]:
        monkeypatch.setenv(variable["name"], variable["value"])

    settings = settings_of(objects, tmp_path)

    mounts = {mount["mountPath"] for mount in container["volumeMounts"]}
    assert {str(settings.key_file.parent), os.environ["SPANSIEVE_CONFIG"].removesuffix("/config.yaml")} <= mounts
    assert settings.export
    for_the_app = 30 if shape == "sidecar" else 0
    assert pod["terminationGracePeriodSeconds"] == for_the_app + settings.limits.drain_seconds + 5
    (claim,) = objects["StatefulSet"]["spec"]["volumeClaimTemplates"]
    assert {"name": claim["metadata"]["name"], "mountPath": "/var/lib/spansieve"} in container["volumeMounts"]
    assert claim["metadata"]["name"] not in [volume["name"] for volume in pod["volumes"]]
    assert container["image"] == f"spansieve:{version('spansieve')}"

"""What can be checked of the Compose file without a Docker engine."""

import json
import subprocess
from pathlib import Path

from dockcast.services.programs import conda_prefix
from dockcast.settings import read_settings

DEPLOY = Path(__file__).parents[2] / "deploy"
SECRETS = dict.fromkeys(("S3_SECRET", "POSTGRES_PASSWORD", "VALKEY_PASSWORD"), "chosen")


def compose_config(secrets):
    compose = next(p for p in conda_prefix("docker-compose").rglob("docker-compose") if p.is_file())
    command = [compose, "--env-file", "/dev/null", "config", "--format", "json"]
    return subprocess.run(command, cwd=DEPLOY, env=secrets, capture_output=True, text=True)


def test_no_password_has_a_default():
    for missing in SECRETS:
        refused = compose_config({name: SECRETS[name] for name in SECRETS.keys() - {missing}})
        assert refused.returncode != 0
        assert f"set {missing}" in refused.stderr


def test_no_store_is_exposed_and_the_settings_name_the_services():
    config = json.loads(compose_config(SECRETS).stdout)
    services, settings = config["services"], read_settings(DEPLOY / "dockcast.toml")
    assert [name for name, service in services.items() if "ports" in service] == ["control"]
    assert {port["host_ip"] for port in services["control"]["ports"]} == {"127.0.0.1"}
    assert config["networks"]["stores"]["internal"]
    stores = settings.storage.valkey, settings.stream.kafka.servers, settings.stream.flink.cluster
    for host in ("postgres", "s3", *(address.partition(":")[0] for address in stores)):
        assert list(services[host]["networks"]) == ["stores"]

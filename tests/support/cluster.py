"""The servers that a cluster's machines share."""

import os
import secrets
import subprocess
import sys
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import boto3
import psycopg2
from botocore.exceptions import BotoCoreError, ClientError

from dockcast.home import Home
from dockcast.services.ports import free_port
from dockcast.services.programs import conda_prefix, find_program
from dockcast.services.valkey import running_valkey
from dockcast.services.waiting import wait_until
from tests.support.servers import process

AWS = {
    "AWS_ACCESS_KEY_ID": "dockcast",
    "AWS_SECRET_ACCESS_KEY": secrets.token_hex(8),
    "AWS_DEFAULT_REGION": "us-east-1",
}


@contextmanager
def postgres(folder):
    programs, port = conda_prefix("postgresql>=16") / "bin", free_port()
    # Postgres refuses to run as root, so root gives it a user of its own namespace.
    as_user = ["unshare", "--user", "--map-user=1000", "--map-group=1000"] * (os.geteuid() == 0)
    data = folder / "postgres"
    create = [programs / "initdb", "--no-sync", "-U", "dockcast", "-E", "UTF8", "-A", "trust", data]
    subprocess.run([*as_user, *create], check=True, capture_output=True)
    serve = [programs / "postgres", "-D", data, "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
    url = f"postgresql://dockcast@127.0.0.1:{port}/postgres"

    def answers():
        with suppress(psycopg2.OperationalError):
            return psycopg2.connect(url).close() is None

    with process([*as_user, *serve], folder / "postgres.log", port) as server:
        wait_until(answers, "Postgres did not start")
        try:
            yield url
        finally:
            # Its backends have process groups of their own; a quit takes them along.
            server.send_signal(3)
            server.wait()


@contextmanager
def seaweed(folder):
    (folder / "seaweed").mkdir()
    port = free_port()
    command = [find_program("weed", "seaweedfs"), "server", "-s3", f"-dir={folder / 'seaweed'}"]
    command += ["-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3.ip.bind=127.0.0.1", f"-s3.port={port}"]
    command += ["-master.telemetry=false", "-master.volumeSizeLimitMB=64", "-volume.max=100"]
    command += [f"-{part}.port={free_port()}" for part in ("master", "volume", "filer")]
    command += [f"-{part}.port.grpc={free_port()}" for part in ("master", "volume", "filer", "s3")]
    command += ["-s3.port.iceberg=0"]
    with process(command, folder / "seaweed.log", port, env=os.environ | AWS, cwd=folder):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def moto(folder):
    port = free_port()
    command = [sys.executable, "-m", "moto.server", "-H", "127.0.0.1", "-p", port]
    with process(command, folder / "moto.log", port):
        yield f"http://127.0.0.1:{port}"


def bucket_client(endpoint, bucket, **options):
    """Creates the bucket, and waits until it takes a write."""
    keys = {name.lower(): value for name, value in AWS.items() if "KEY" in name}
    s3 = boto3.client("s3", endpoint_url=endpoint, region_name="us-east-1", **keys)

    def takes_writes():
        with suppress(BotoCoreError, ClientError):
            s3.create_bucket(Bucket=bucket, **options)
        with suppress(BotoCoreError, ClientError):
            return s3.put_object(Bucket=bucket, Key="ready", Body=b"yes")

    wait_until(takes_writes, f"{endpoint} takes no writes")
    return s3


@dataclass
class Cluster:
    environment: dict
    endpoint: str
    valkey: str
    s3: object

    def machine(self, folder, lake="lake", settings=""):
        """A home with nothing in it but the deployment's settings."""
        home = Home.open(folder)
        home.settings_file.write_text(
            f'[storage]\nlake = "s3://dockcast/{lake}"\ns3_endpoint = "{self.endpoint}"\n'
            f'valkey = "{self.valkey}"\n{settings}'
        )
        return home


@contextmanager
def shared_servers(folder):
    with (
        postgres(folder) as postgres_url,
        seaweed(folder) as endpoint,
        running_valkey(Home.open(folder / "valkey")) as valkey,
    ):
        address = f"{valkey.host}:{valkey.port}"
        environment = AWS | {
            "DOCKCAST_POSTGRES_URL": postgres_url,
            "DOCKCAST_VALKEY_PASSWORD": valkey.password,
            "DOCKCAST_BROKER_URL": f"redis://:{valkey.password}@{address}/1",
        }
        yield Cluster(environment, endpoint, address, bucket_client(endpoint, "dockcast"))

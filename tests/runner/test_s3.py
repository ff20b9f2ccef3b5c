"""Screenshots in a real S3 server, which checks signatures as a stand-in does not."""

import os
import socket
import subprocess
from contextlib import ExitStack, suppress
from pathlib import Path

import boto3
import pytest
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from pesterbox import calls
from tests.driving import eventually, local_client
from tests.optional_programs import SEAWEEDFS, path_or_skip

pytestmark = pytest.mark.sweep

KEYS = {"AWS_ACCESS_KEY_ID": "pesterbox", "AWS_SECRET_ACCESS_KEY": "a secret for tests"}
RECENTS = {"type": "system", "button": "recents"}


def free_ports(names):
    with ExitStack() as held:
        return {name: held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for name in names}


@pytest.fixture(scope="module")
def bucket(tmp_path_factory):
    weed, folder = path_or_skip(SEAWEEDFS), tmp_path_factory.mktemp("weed")
    ports = free_ports(f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc"))
    options = {"dir": ".", "ip": "127.0.0.1", "ip.bind": "127.0.0.1", "s3.port.iceberg": 0, **ports}
    options |= {"filer.localSocket": "filer.sock", "s3.localSocket": "s3.sock", "master.telemetry": "false"}
    options |= {"volume.max": 30, "volume.minFreeSpace": "100MiB", "master.volumeSizeLimitMB": 10}
    access = {name.lower(): value for name, value in KEYS.items()}
    config = Config(proxies={}, retries={"total_max_attempts": 1})
    s3 = boto3.resource("s3", "us-east-1", endpoint_url=f"http://127.0.0.1:{ports['s3.port']}", config=config, **access)

    def create_bucket():
        with suppress(BotoCoreError, ClientError):
            return s3.create_bucket(Bucket="screenshots")

    command = [weed, "-logtostderr", "server", "-s3", *(f"-{name}={value}" for name, value in options.items())]
    with (
        (log := folder / "log").open("w") as errors,
        subprocess.Popen(command, cwd=folder, env={"PATH": os.defpath, **KEYS}, stderr=errors) as server,
    ):
        try:
            yield eventually(create_bucket, 180, complaint=log.read_text)
        finally:
            server.kill()
            for port in ports.values():  # no option moves these
                for leftover in Path("/tmp").glob(f"seaweedfs-*-grpc-{port}.sock"):
                    leftover.unlink()


@pytest.fixture
def variables(bucket, tmp_path):
    address = {"AWS_ENDPOINT_URL": bucket.meta.client.meta.endpoint_url, "NO_PROXY": "127.0.0.1"}
    return KEYS | address | {"PESTERBOX_S3_BUCKET": bucket.name, "PESTERBOX_HOME": str(tmp_path / "home")}


def test_screenshots_are_stored_read_back_and_pruned(server_environment, cli, bucket, variables, tmp_path):
    def stored():
        return [each.get()["Body"].read() for each in bucket.objects.filter(Prefix=f"screenshots/{episode.id}/")]

    with local_client(server_environment, **variables) as client:
        episode = client.start("mobile-02")
        first = episode.observation
        second = client.send(calls.step(episode.id, RECENTS, request_id="one"))
        assert episode.grade().unstored_screenshots == 0
    assert stored() == [first.screens["phone"].data, second.screens["phone"].data]
    assert not (tmp_path / "home/media").exists()

    with local_client(server_environment, **variables) as client:  # which has only the bucket to read from
        assert client.send(calls.step(episode.id, RECENTS, request_id="one")) == second

    assert "This deletes 2 screenshots" in (result := cli("prune", "--older-than=0", "--yes", **variables)).stdout
    assert (result.returncode, stored()) == (0, [])


@pytest.mark.parametrize(
    ("wrong", "status"), [({"AWS_SECRET_ACCESS_KEY": "wrong"}, 403), ({"PESTERBOX_S3_BUCKET": "absent"}, 404)]
)
def test_a_wrong_secret_or_bucket_stops_a_run_before_it_plays(cli, variables, wrong, status):
    result = cli("run", "--agent=idle", "--tasks=mobile-02", **variables | wrong)
    assert result.returncode == 1
    assert result.stderr.strip().startswith("pesterbox: Can't use the bucket")
    assert f"({status})" in result.stderr

"""PostgreSQL, Redis and an S3 stand-in on loopback, and Pesterbox's processes as if each had a machine of its own."""

import json
import os
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager

import boto3
import psycopg
from moto.server import ThreadedMotoServer
from redis import ConnectionError, Redis

from pesterbox import Client
from pesterbox_server.cluster import Cluster
from tests.driving import MANAGE, database_url, eventually
from tests.optional_programs import REDIS, path_or_skip

BUCKET = "screenshots"


class Services(ExitStack):
    def __init__(self, folder, environment):
        super().__init__()
        self.folder = folder
        self.environment = {**environment, "PESTERBOX_API_KEY": "a key for tests"}
        self._machines = 0
        self._commands = []

    def start(self):
        self.environment |= self._start_postgres() | self._start_redis() | self._start_s3()

    def machine(self):
        """The environment of a process that shares no disk with the others."""
        self._machines += 1
        return self.environment | {"PESTERBOX_HOME": str(self.folder / f"machine-{self._machines}")}

    def command(self, *arguments, variables=None, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        environment = self.machine() | (variables or {})
        command = [sys.executable, MANAGE, *map(str, arguments)]
        self._commands.append(self._process(command, env=environment, **pipes, **options))
        return self._commands[-1]

    def stop_commands(self):
        for process in self._commands:
            process.kill()
            process.wait()

    def client_of(self, server):
        return self.enter_context(Client(**json.loads(server.stdout.readline())))

    @contextmanager
    def redis_down(self):
        """It comes back empty, since it keeps nothing on disk."""
        self._redis_server.kill()
        self._redis_server.wait()
        try:
            yield
        finally:
            self._run_redis()

    def _process(self, command, **options):
        process = self.enter_context(subprocess.Popen(command, **options))
        self.callback(process.terminate)
        return process

    def _start_postgres(self):
        cluster = Cluster(self.folder)
        with cluster.exclusively():
            self.callback(cluster.leave)
            cluster.join()
        self.database = self.enter_context(psycopg.connect(database_url(self.folder), autocommit=True))
        return {"DATABASE_URL": database_url(self.folder)}

    def _start_redis(self):
        with closing(socket.create_server(("127.0.0.1", 0))) as free:
            port = free.getsockname()[1]
        self._redis_command = [path_or_skip(REDIS), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        self.redis = self.enter_context(Redis("127.0.0.1", port))
        self._run_redis()
        return {"REDIS_URL": f"redis://127.0.0.1:{port}/0"}

    def _run_redis(self):
        self._redis_server = self._process([*self._redis_command, "--logfile", os.devnull], cwd=self.folder)
        eventually(self._redis_answers)

    def _redis_answers(self):
        try:
            return self.redis.ping()
        except ConnectionError:
            return False

    def _start_s3(self):
        server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
        server.start()
        self.callback(server.stop)
        access = {
            "endpoint_url": f"http://127.0.0.1:{server.get_host_and_port()[1]}",
            "aws_access_key_id": "test",
            "aws_secret_access_key": "test",
        }
        self.bucket = boto3.resource("s3", "us-east-1", **access).create_bucket(Bucket=BUCKET)
        variables = {f"AWS_{name.removeprefix('aws_').upper()}": value for name, value in access.items()}
        return variables | {"PESTERBOX_S3_BUCKET": BUCKET, "NO_PROXY": "127.0.0.1"}

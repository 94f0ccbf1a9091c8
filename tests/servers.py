"""PostgreSQL, MySQL (or MariaDB) and Redis servers of the tests' own, on loopback.

Their programs are looked for in $SALESCOACH_TEST_SERVERS/bin and then on the PATH. Each pytest
process starts its own, the first time that a test needs one.
"""

import itertools
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import pytest
import redis as redis_client
from sqlalchemy import URL, create_engine, make_url
from sqlalchemy.exc import OperationalError
from sqlalchemy.pool import NullPool

DIALECTS = ["sqlite", "postgres", "mysql"]

_numbers = itertools.count()
_running = ExitStack()


class NotInstalled(Exception):
    pass


class Process:
    """A server's process, which a test may stop and start again on the same port and data."""

    def __init__(self, command, folder, ending):
        self._command, self._folder, self._ending = command, folder, ending

    def start(self, answers):
        log = self._folder / "log"
        with log.open("w") as output:
            self._running = subprocess.Popen(
                self._command, cwd=self._folder, stdout=output, stderr=output, **_account()
            )
        deadline = time.monotonic() + 120
        while not answers():
            if self._running.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{self._command[0]} did not start:\n{log.read_text()}")
            time.sleep(0.1)

    def stop(self):
        self._running.send_signal(self._ending)
        self._running.wait()


class Restartable:
    def start(self):
        self.process.start(self.answers)

    def stop(self):
        self.process.stop()


@dataclass(frozen=True)
class RedisServer(Restartable):
    """Keeps nothing on disk, so it comes back empty."""

    url: str
    process: Process

    def execute(self, *command):
        with redis_client.Redis.from_url(self.url, retry=None, decode_responses=True) as client:
            return client.execute_command(*command)

    def answers(self):
        try:
            return self.execute("PING")
        except redis_client.RedisError:
            return False

    def new_database(self):
        """The URL of an empty one. There is only one, so whoever had it before loses it."""
        self.execute("FLUSHALL")
        return self.url


@dataclass(frozen=True)
class Server(Restartable):
    url: URL  # of the superuser
    process: Process = field(default=None, compare=False)

    def answers(self):
        try:
            return bool(self.execute("SELECT 1"))
        except OperationalError:
            return False

    def execute(self, *statements):
        engine = create_engine(self.url, isolation_level="AUTOCOMMIT", poolclass=NullPool)
        with engine.connect() as connection:
            for statement in statements:
                result = connection.exec_driver_sql(statement.replace("%", "%%"))
            return result.fetchall() if result.returns_rows else None

    def new_database(self):
        name = f"crm_{next(_numbers)}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url.set(database=name)


@contextmanager
def postgres():
    initdb, server = _program("initdb"), _program("postgres")
    with _folder() as folder:
        data, port = folder / "data", free_port()
        _run(
            [initdb, "-D", data, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"],
            folder,
        )
        command = [server, "-D", data, "-h", "127.0.0.1", "-p", str(port), "-k", "", "-F"]
        url = f"postgresql+psycopg://postgres@127.0.0.1:{port}/postgres"
        with _serving(Server(make_url(url), Process(command, folder, signal.SIGINT))) as running:
            yield running


@contextmanager
def mysql():
    server = _program("mysqld")
    with _folder() as folder:
        port = free_port()
        settings = ["--no-defaults", f"--datadir={folder / 'data'}", f"--tmpdir={folder}"]
        quick = ["--innodb-flush-log-at-trx-commit=0", "--innodb-doublewrite=0", "--performance-schema=OFF"]
        if "MariaDB" in subprocess.run([server, "--version"], capture_output=True, text=True).stdout:
            _run(
                [
                    _program("mariadb-install-db"),
                    *settings,
                    "--auth-root-authentication-method=normal",
                    "--skip-test-db",
                ],
                folder,
            )
            own = ["--character-set-server=utf8mb4"]
        else:
            _run([server, *settings, *quick, "--initialize-insecure"], folder)
            own = ["--mysqlx=OFF", "--skip-log-bin"]
        address = ["--bind-address=127.0.0.1", f"--port={port}", f"--socket={folder / 'socket'}"]
        url = f"mysql+pymysql://root@127.0.0.1:{port}"
        process = Process([server, *settings, *quick, *own, *address], folder, signal.SIGKILL)
        with _serving(Server(make_url(url), process)) as running:
            yield running


@contextmanager
def redis():
    server = _program("redis-server")
    with _folder() as folder:
        port = free_port()
        process = Process(
            [server, "--bind", "127.0.0.1", "--port", str(port), "--save", ""], folder, signal.SIGKILL
        )
        with _serving(RedisServer(f"redis://127.0.0.1:{port}", process)) as running:
            yield running


SERVERS = {"postgres": postgres, "mysql": mysql, "redis": redis}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _program(name):
    folder = os.environ.get("SALESCOACH_TEST_SERVERS")
    found = (folder and shutil.which(name, path=Path(folder) / "bin")) or shutil.which(name)
    if not found:
        raise NotInstalled(f"needs `{name}`: put it on the PATH or in $SALESCOACH_TEST_SERVERS/bin")
    return found


def _account():
    """No server runs as root."""
    if os.geteuid() != 0:
        return {}
    nobody = pwd.getpwnam("nobody")
    return {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}


@contextmanager
def _folder():
    with tempfile.TemporaryDirectory(prefix="salescoach-server-") as name:
        if account := _account():
            os.chown(name, account["user"], account["group"])
        yield Path(name)


def _run(command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, **_account())
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")


@contextmanager
def _serving(server):
    try:
        server.start()
        yield server
    finally:
        server.stop()


@cache
def _started(dialect):
    """Kept here, since pytest makes a fixture anew for each conftest that imports it."""
    return _running.enter_context(SERVERS[dialect]())


@pytest.fixture(scope="session")
def server_for():
    """`server_for("mysql")` is a running Server. Without its programs a test skips, but in CI it fails."""

    def find(dialect):
        try:
            return _started(dialect)
        except NotInstalled as missing:
            (pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip)(str(missing))

    yield find
    _running.close()
    _started.cache_clear()


@pytest.fixture(scope="session", params=DIALECTS)
def dialect(request):
    return request.param


@pytest.fixture(scope="session")
def new_database(server_for, tmp_path_factory):
    """`new_database("postgres")` is an engine that may write to an empty database."""
    engines = []

    def make(dialect):
        if dialect == "sqlite":
            engines.append(create_engine(f"sqlite:///{tmp_path_factory.mktemp('database') / 'crm.db'}"))
        else:
            engines.append(create_engine(server_for(dialect).new_database(), pool_size=1))
        return engines[-1]

    yield make
    for engine in engines:
        engine.dispose()

"""PostgreSQL and MySQL (or MariaDB) servers of the tests' own, on loopback.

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
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pytest
from sqlalchemy import URL, create_engine, make_url
from sqlalchemy.exc import OperationalError
from sqlalchemy.pool import NullPool

DIALECTS = ["sqlite", "postgres", "mysql"]

_numbers = itertools.count()
_running = ExitStack()


class NotInstalled(Exception):
    pass


@dataclass(frozen=True)
class Server:
    url: URL  # of the superuser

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
        with _serving(command, folder, url, stop=signal.SIGINT) as running:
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
        with _serving(
            [server, *settings, *quick, *own, *address], folder, url, stop=signal.SIGKILL
        ) as running:
            yield running


SERVERS = {"postgres": postgres, "mysql": mysql}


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
    """Neither server runs as root."""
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
def _serving(command, folder, url, stop):
    log, server = folder / "log", Server(make_url(url))
    with log.open("w") as output:
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output, **_account())
    try:
        deadline = time.monotonic() + 120
        while not _answers(server):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command[0]} did not start:\n{log.read_text()}")
            time.sleep(0.1)
        yield server
    finally:
        process.send_signal(stop)
        process.wait()


def _answers(server):
    try:
        return bool(server.execute("SELECT 1"))
    except OperationalError:
        return False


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

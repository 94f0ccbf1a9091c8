"""The rules of Redis's Search module for indexes, on loopback. It holds no documents."""

import asyncio
from contextlib import closing


class RedisSearchStandIn:
    """A new index is still being filled the first time that it is asked about."""

    def __init__(self):
        self.indexes = {}  # whether each is filled
        self.early_searches = 0
        self.racers = None  # a Barrier, at which workers wait to make the first index
        self.denied = ()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()

    async def _serve(self, reader, writer):
        database = "0"
        with closing(writer):
            while header := await reader.readline():
                name, *arguments = [await _word(reader) for _ in range(int(header[1:]))]
                database = arguments[0] if name == "SELECT" else database
                writer.write(_encoded(await self._answer(name, arguments, database)))

    async def _answer(self, name, arguments, database):
        if name in self.denied:
            return Exception(f"NOPERM this user has no permissions to run the '{name}' command")
        if name == "FT.CREATE":
            return await self._create(arguments[0], database)
        if name.startswith("FT."):
            return self._read(name, arguments[0])
        return {"HELLO": {"proto": 3}, "COMMAND": [[each] for each in arguments[1:]]}.get(name, "OK")

    async def _create(self, index, database):
        if database != "0":
            return Exception("Cannot create index on db != 0")
        if self.racers and not self.indexes:
            await self.racers.wait()
        if index in self.indexes:
            return Exception("Index already exists")
        self.indexes[index] = False
        return "OK"

    def _read(self, name, index):
        if index not in self.indexes:
            return Exception(f"{index}: no such index")
        if name == "FT.SEARCH":
            self.early_searches += not self.indexes[index]
            return [0]
        was_filled, self.indexes[index] = self.indexes[index], True
        return ["index_name", index, "attributes", [], "indexing", int(not was_filled)]


async def _word(reader):
    size = int((await reader.readline())[1:])
    return (await reader.readexactly(size + 2))[:-2].decode()


def _encoded(value):
    match value:
        case Exception():
            return f"-{value}\r\n".encode()
        case int():
            return b":%d\r\n" % value
        case str():
            return f"+{value}\r\n".encode()
        case dict():
            return b"%%%d\r\n" % len(value) + b"".join(
                _encoded(each) for pair in value.items() for each in pair
            )
    return b"*%d\r\n" % len(value) + b"".join(map(_encoded, value))

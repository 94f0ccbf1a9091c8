"""The long connection's protobuf frames, by hand: importing the SDK for them would take seconds."""

from dataclasses import dataclass

CONTROL, DATA = 0, 1


@dataclass
class Frame:
    method: int
    headers: dict
    payload: bytes = b""

    def encode(self):
        numbers = b"".join(
            _number(field << 3) + _number(value) for field, value in enumerate((0, 0, 1, self.method), 1)
        )
        pairs = (
            _bytes(1, key.encode()) + _bytes(2, str(value).encode()) for key, value in self.headers.items()
        )
        return numbers + b"".join(_bytes(5, pair) for pair in pairs) + _bytes(8, self.payload)

    @classmethod
    def decode(cls, data):
        fields = list(_fields(data))
        pairs = [dict(_fields(value)) for field, value in fields if field == 5]
        headers = {pair[1].decode(): pair[2].decode() for pair in pairs}
        return cls(dict(fields)[4], headers, dict(fields).get(8, b""))


def _number(value):
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _number(value >> 7)


def _bytes(field, value):
    return _number(field << 3 | 2) + _number(len(value)) + value


def _read_number(data, at):
    if data[at] < 128:
        return data[at], at + 1
    rest, end = _read_number(data, at + 1)
    return data[at] & 127 | rest << 7, end


def _fields(data):
    at = 0
    while at < len(data):
        key, at = _read_number(data, at)
        value, at = _read_number(data, at)
        if key & 7 == 2:
            value, at = data[at : at + value], at + value
        yield key >> 3, value

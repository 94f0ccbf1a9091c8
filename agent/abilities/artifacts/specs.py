"""The part of Vega-Lite that a chart may use. What is not named here never reaches the renderer.

There is no way to give an address, rows, an expression or words to draw, so a chart shows its query's
rows and nothing else. Styling that is not named is dropped, and anything else is refused with a reason.
"""

# ruff: noqa: N815 - the names are Vega-Lite's

import json
from collections.abc import Iterator
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    field_validator,
    model_validator,
)

from agent.core.errors import InputRefused

MAX_SPEC = 20_000  # characters
MAX_TILES = 12

_T = TypeVar("_T")
_FORBIDDEN = {
    **dict.fromkeys(("url", "href"), "A chart cannot load or link to anything."),
    **dict.fromkeys(("data", "datasets"), "Its rows come from `sql_id`."),
    **dict.fromkeys(("calculate", "filter", "expr", "signal", "params"), "Compute and filter in the SQL."),
}

Words = Annotated[str, Field(max_length=100)]
Colour = Annotated[str, Field(pattern=r"^(#[0-9a-fA-F]{3,8}|[a-z]{3,20})$")]
Name = Annotated[str, Field(pattern=r"^[a-z0-9-]{1,30}$")]
Format = Annotated[str, Field(pattern=r"^(money|percent|[-+$,.~%/: 0-9a-zA-Z年月日]{0,20})$")]
Pixels = Annotated[float, Field(ge=-300, le=300)]
Number = Annotated[float, Field(allow_inf_nan=False)]
ChannelName = Literal["x", "y", "x2", "y2", "xOffset", "yOffset", "color", "size", "theta", "text", "order"]


class _Exact(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Mark(BaseModel):
    type: Literal["bar", "line", "area", "point", "circle", "arc", "rect", "rule", "tick", "text"]
    color: Colour | None = None
    opacity: Annotated[float, Field(ge=0, le=1)] | None = None
    align: Literal["left", "center", "right"] | None = None
    baseline: Literal["top", "middle", "bottom"] | None = None
    dx: Pixels | None = None
    dy: Pixels | None = None
    innerRadius: Pixels | None = None
    strokeDash: Annotated[list[Annotated[int, Field(ge=1, le=20)]], Field(max_length=4)] | None = None


class Guide(BaseModel):
    title: Words | None = None
    format: Format | None = None
    labelAngle: Pixels | None = None


class Scale(BaseModel):
    type: Literal["linear", "log", "sqrt"] | None = None
    zero: bool | None = None
    scheme: Name | None = None


class Sort(_Exact):
    field: str
    op: Name | None = None
    order: Literal["ascending", "descending"] | None = None


class Channel(_Exact):
    field: str | None = None
    type: Literal["quantitative", "nominal", "ordinal", "temporal"] | None = None
    aggregate: Literal["count", "distinct", "sum", "mean", "average", "median", "min", "max"] | None = None
    timeUnit: Literal["year", "yearquarter", "yearmonth", "yearweek", "yearmonthdate"] | None = None
    bin: bool | None = None
    datum: Number | None = None  # a target line. It is checked like a figure in prose
    title: Words | None = None
    format: Format | None = None
    sort: Name | Sort | Annotated[list[Words], Field(max_length=50)] | None = None
    stack: Literal["zero", "normalize", "center"] | bool | None = None
    axis: Guide | None = None
    legend: Guide | None = None
    scale: Scale | None = None


class Layer(_Exact):
    mark: Mark | None = None
    encoding: dict[ChannelName, Channel] = {}

    @field_validator("mark", mode="before")
    @classmethod
    def _by_name(cls, mark: Any) -> Any:
        return {"type": mark} if isinstance(mark, str) else mark

    @field_validator("encoding", mode="before")
    @classmethod
    def _without_tooltips(cls, encoding: Any) -> Any:
        return _without(encoding, "tooltip")


class Fold(_Exact):
    fold: Annotated[list[str], Field(min_length=1, max_length=8)]
    names: tuple[str, str] = Field(("key", "value"), alias="as")


class Chart(Layer):
    layer: Annotated[list[Layer], Field(max_length=4)] = []
    transform: Annotated[list[Fold], Field(max_length=1)] = []
    resolve: dict[Literal["scale"], dict[ChannelName, Literal["shared", "independent"]]] = {}

    @model_validator(mode="before")
    @classmethod
    def _without_layout(cls, spec: Any) -> Any:
        return _without(spec, "$schema", "title", "description", "width", "height", "autosize", "config")

    def channels(self) -> Iterator[Channel]:
        return (channel for layer in (self, *self.layer) for channel in layer.encoding.values())


class Tile(_Exact):
    """Without a chart, one row is shown as headline figures and several as a table."""

    title: Words
    sql_id: str
    chart: Chart | None = None
    formats: dict[str, Literal["money", "percent"]] = {}


_CHART = TypeAdapter(Chart)
_TILES = TypeAdapter[list[Tile]](Annotated[list[Tile], Field(min_length=1, max_length=MAX_TILES)])


def read_chart(content: str) -> Chart:
    return _read(_CHART, content)


def read_tiles(content: str) -> list[Tile]:
    return _read(_TILES, content)


def _read(shape: TypeAdapter[_T], content: str) -> _T:
    if len(content) > MAX_SPEC:
        raise InputRefused(f"`content` is over {MAX_SPEC:,} characters. Leave out data and styling.")
    try:
        return shape.validate_python(json.loads(content, object_hook=_harmless))
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:4])
        raise InputRefused(f"This cannot be drawn. {'; '.join(faults)[:800]}.") from None
    except (ValueError, RecursionError) as error:
        raise InputRefused(f"`content` is not JSON: {error}.") from None


def _harmless(entry: dict[str, Any]) -> dict[str, Any]:
    for key in entry.keys() & _FORBIDDEN:
        raise InputRefused(f"Leave out `{key}`. {_FORBIDDEN[key]}")
    return entry


def _without(entry: Any, *keys: str) -> Any:
    return (
        {key: value for key, value in entry.items() if key not in keys} if isinstance(entry, dict) else entry
    )

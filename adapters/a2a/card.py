"""The agent card, which anyone may read."""

from collections.abc import Mapping, Sequence

from a2a.server.routes import create_agent_card_routes
from a2a.types import a2a_pb2 as wire
from starlette.requests import Request
from starlette.responses import Response

_CURRENT = (("JSONRPC", "1.0"), ("HTTP+JSON", "1.0"))
# A card that offers 0.3 has that version's fields too, which 1.0's schema does not allow.
BINDINGS_BY_PATH = {
    "/.well-known/agent-card.json": _CURRENT,
    "/.well-known/agent.json": (*_CURRENT, ("JSONRPC", "0.3")),
}


def agent_card(
    name: str,
    about: str,
    version: str,
    url: str,
    skills: Mapping[str, str],
    bindings: Sequence[tuple[str, str]] = _CURRENT,
) -> wire.AgentCard:
    """`skills` has the description of each, by its name."""
    bearer = wire.HTTPAuthSecurityScheme(scheme="Bearer", description="A person's own token.")
    return wire.AgentCard(
        name=name,
        description=about,
        version=version,
        supported_interfaces=[
            wire.AgentInterface(url=url, protocol_binding=binding, protocol_version=number)
            for binding, number in bindings
        ],
        capabilities=wire.AgentCapabilities(streaming=True, push_notifications=False),
        security_schemes={"bearer": wire.SecurityScheme(http_auth_security_scheme=bearer)},
        security_requirements=[wire.SecurityRequirement(schemes={"bearer": wire.StringList()})],
        default_input_modes=["text/plain", "application/json"],
        default_output_modes=["text/markdown", "application/json", "image/png", "application/octet-stream"],
        skills=[
            wire.AgentSkill(id=key, name=key, description=text, tags=[key]) for key, text in skills.items()
        ],
    )


async def show_card(card: wire.AgentCard, request: Request) -> Response:
    """With an ETag."""
    [route] = create_agent_card_routes(card, cache_control="private, max-age=300")
    response: Response = await route.endpoint(request)
    return response

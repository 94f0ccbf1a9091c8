"""What it takes to reach one Feishu or Lark app."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from adapters.chat.platform import Refused

_DOMAINS = {"feishu": "https://open.feishu.cn", "lark": "https://open.larksuite.com"}


@dataclass(frozen=True)
class FeishuSettings:
    app_id: str
    app_secret: str = field(repr=False)
    domain: str | None = None  # a URL, "feishu" or "lark"
    verification_token: str | None = field(default=None, repr=False)  # set: events come by webhook
    encrypt_key: str | None = field(default=None, repr=False)
    daily_edits: int = 200  # of growing answers; a month of them is 6,200 of a free plan's 10,000 calls

    @property
    def url(self) -> str:
        domain = (self.domain or "feishu").strip()
        url = _DOMAINS.get(domain.lower(), domain.rstrip("/"))
        if urlsplit(url).scheme not in ("http", "https"):
            raise Refused(f'FEISHU_DOMAIN is "{domain}". Set it to feishu, lark or a URL with https://.')
        return url

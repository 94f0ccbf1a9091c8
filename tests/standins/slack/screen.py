"""What a Slack client makes of a message: its words, whom it pings and what it loads.

Where Slack's behaviour is unknown this assumes the worst: an edit or a stream previews every link.
"""

import re

from markdown_it import MarkdownIt

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
BARE_ADDRESS = re.compile(r"https?://[^\s<>|]+|\b[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{2,}\b[^\s<>|]*", re.I)


class Screen:
    def __init__(self, text, blocks, unfurls):
        self.tables, self.buttons, self.pings, self.fetches = [], [], [], []
        self.inputs, self.menus = {}, {}
        self._unfurls = unfurls
        notification = self._mrkdwn(text or "")  # pings and unfurls even when blocks hide it
        lines = [self._block(block) for block in blocks] if blocks else [notification]
        self.text = "\n".join(line for line in lines if line).replace("\u2060", "")

    def _block(self, block):
        match block["type"]:
            case "header" | "section" | "context":
                texts = [block.get("text"), *block.get("fields", []), *block.get("elements", [])]
                return "\n".join(self._text(text) for text in texts if text)
            case "rich_text":
                return "\n".join(map(self._rich, block["elements"]))
            case "markdown":
                return self._markdown(block["text"])
            case "task_card":
                return self._mrkdwn(block["title"])
            case "table":
                self.tables.append([[self._cell(cell) for cell in row] for row in block["rows"]])
            case "actions":
                self.buttons += [button["text"]["text"] for button in block["elements"]]
            case "input":
                label, element = block["label"]["text"], block["element"]
                chosen = element.get("initial_option", {}).get("text", {}).get("text", "")
                self.inputs[label] = element.get("initial_value", chosen)
                if "options" in element:
                    self.menus[label] = [option["text"]["text"] for option in element["options"]]
                return "\n".join(text["text"] for text in (block["label"], block.get("hint")) if text)
            case "image":
                self.fetches.append(block["image_url"])
        return ""

    def _cell(self, cell):
        return (cell["text"] if cell["type"] == "raw_text" else self._block(cell)).strip()

    def _text(self, text):
        return text["text"] if text["type"] == "plain_text" else self._mrkdwn(text["text"])

    def _rich(self, element):
        match element["type"]:
            case "text":
                return element["text"]
            case "link":
                return self._link(element["url"], element.get("text"))
            case "user" | "broadcast":
                self.pings.append(element.get("user_id", "everyone"))
                return f"@{element.get('user_id') or element['range']}"
            case "emoji":
                return f":{element['name']}:"
            case "rich_text_list":
                items = enumerate(map(self._rich, element["elements"]), element.get("offset", 0) + 1)
                ordered = element["style"] == "ordered"
                return "\n".join(f"{n}. {item}" if ordered else f"• {item}" for n, item in items)
        return "".join(map(self._rich, element["elements"]))

    def _link(self, url, label=None):
        """Slack never unfurls a link whose label is part of its address, the scheme left out."""
        if self._unfurls and not (label and label in url.partition("://")[2]):
            self.fetches.append(url)
        return label or url

    def _token(self, token):
        target, _, label = token[1].partition("|")
        if target[0] in "@!":
            self.pings.append(target[1:] if target[0] == "@" else "everyone")
            return f"@{target[1:]}"
        return label or target if target[0] == "#" else self._link(target, label)

    def _loose(self, text):
        self.pings += ["everyone"] * len(re.findall(r"@(?:here|channel|everyone)\b", text))
        for address in BARE_ADDRESS.findall(text):
            self._link(address)

    def _tokens(self, text):
        return re.sub(r"<((?:[@!#]|\w+:)[^<>]*)>", self._token, text)

    def _mrkdwn(self, text):
        self._loose(re.sub(r"<[^<>]*>", " ", text))
        return self._tokens(text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")

    def _markdown(self, text):
        lines = []
        for token in MARKDOWN.parse(self._tokens(text)):
            if token.type == "inline":
                lines.append("".join(map(self._markdown_span, token.children)))
            elif token.content:
                lines.append(token.content.rstrip("\n"))
        self._loose("\n".join(lines))
        return "\n".join(lines)

    def _markdown_span(self, span):
        if span.type == "image":
            self.fetches.append(span.attrs["src"])
        elif span.type == "link_open":
            self._link(span.attrs["href"])
        return "\n" if span.type.endswith("break") else span.content

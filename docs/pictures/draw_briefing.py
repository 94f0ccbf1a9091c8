"""Draws briefing.png from the payloads that the adapters send: `python docs/pictures/draw_briefing.py`.

The content is exact. The look only approximates each client's. Needs Chromium and a Chinese font.
"""

import os
import shutil
import subprocess
from dataclasses import replace
from datetime import date, timedelta
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from markdown_it import MarkdownIt

from adapters.chat.messages import Card, Place
from adapters.feishu import cards
from adapters.slack import blocks
from agent.demo import generate
from bot.features.briefings.cards import present
from bot.home import Home
from bot.settings import Settings

DAY = date(2026, 3, 13)
CUSTOMERS = 2  # the picture is cut after these
STYLE = """
body { margin: 0; padding: 20px; display: flex; gap: 20px; align-items: flex-start; background: #eceef1;
       font: 15px/1.45 Lato, "Noto Sans CJK SC", sans-serif; color: #1d1c1d }
main { width: 358px; padding: 16px; border-radius: 10px; background: white; overflow: hidden }
h1 { font-size: 18px; margin: 0 0 8px } main + main h1 { margin: -16px -16px 10px; padding: 12px 16px;
     background: #e1eaff; color: #1456f0; font-size: 16px }
p, ul { margin: 5px 0 } ul { padding-left: 20px } hr { border: 0; border-top: 1px solid #ddd; margin: 12px 0 }
button { font: inherit; font-size: 13px; padding: 4px 12px; margin: 4px 8px 0 0; background: white;
         border: 1px solid #bbb; border-radius: 5px } small { color: #616061; display: block }
"""
MARKDOWN = MarkdownIt("commonmark", {"breaks": True})


def slack(node):
    inner = "".join(map(slack, node.get("elements", ())))
    match node["type"]:
        case "text" | "plain_text":
            text = escape(node["text"]).replace("\n", "<br>")
            for style, tag in (("bold", "b"), ("italic", "i")):
                text = f"<{tag}>{text}</{tag}>" if node.get("style", {}).get(style) else text
            return text
        case "header":
            return f"<h1>{slack(node['text'])}</h1>"
        case "button":
            return f"<button>{slack(node['text'])}</button>"
        case "rich_text_list":
            return "<ul>" + "".join(f"<li>{slack(item)}</li>" for item in node["elements"]) + "</ul>"
        case "divider":
            return "<hr>"
        case "context":
            return f"<small>{inner}</small>"
    return f"<div>{inner}</div>"


def feishu(node):
    match node["tag"]:
        case "markdown":
            return MARKDOWN.render(node["content"])
        case "button":
            return f"<button>{escape(node['text']['content'])}</button>"
        case "div":
            return f"<small>{escape(node['text']['content'])}</small>"
        case "hr":
            return "<hr>"
    return "".join(map(feishu, node.get("columns") or node["elements"]))


def briefing(folder, language):
    home = Home(Settings(home=folder, org="demo"))
    cast = generate(home.built_in, "demo", language=language, today=DAY)
    directory = home.directory()
    team = directory.team_of(directory.find(cast.manager))
    edition = home.composer().since(DAY - timedelta(3), directory.team_scope(team), DAY, language, today=DAY)
    reply = present(edition, team, None, "run")
    first = next(place for place, part in enumerate(reply.parts) if isinstance(part, Card))
    return replace(reply, parts=(*reply.parts[: first + CUSTOMERS], reply.parts[-1]))


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        card = cards.finished(briefing(folder, "zh"), Place("feishu", "app", "chat"))
        panels = (
            "".join(map(slack, blocks.render(briefing(folder, "en")))),
            f"<h1>{escape(card['header']['title']['content'])}</h1>"
            + "".join(map(feishu, card["body"]["elements"])),
        )
        page = folder / "page.html"
        html = f"<meta charset=utf-8><style>{STYLE}</style>" + "".join(
            f"<main>{each}</main>" for each in panels
        )
        page.write_text(html, "utf-8")
        flags = ["--headless", "--disable-gpu", "--disable-background-networking", "--hide-scrollbars"]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        flags += [
            f"--user-data-dir={folder / 'profile'}",
            "--window-size=840,850",
            "--force-device-scale-factor=1.5",
        ]
        picture = Path(__file__).with_name("briefing.png").resolve()
        subprocess.run(
            [shutil.which("chromium"), *flags, f"--screenshot={picture}", page.as_uri()], check=True
        )


if __name__ == "__main__":
    main()

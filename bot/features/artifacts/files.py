"""An artifact's bytes, in each kind of file. A library is imported when its file is first made."""

import re

from agent.conversation.artifact import Artifact, printable
from agent.text.display import as_text
from agent.text.language import Sentences
from bot.turn.spreadsheets import as_xlsx, sheet_as_csv

# Code, escapes and bracketed links are passed over. What is left would be read as HTML, or would load.
_LIVE = re.compile(r"(?s)(?P<inert>\\.|(?P<ticks>`+)(?!`).+?(?P=ticks)|<https?://[^\s<>]+>)|<|!(?=\[)")


def content_of(artifact: Artifact, form: str, say: Sentences) -> bytes:
    match form:
        case "csv":
            return sheet_as_csv(artifact.sheet(say.language))
        case "xlsx":
            return as_xlsx(artifact.sheet(say.language), artifact.rows, say)
        case "md":
            return _LIVE.sub(lambda each: each["inert"] or f"\\{each[0]}", _titled(artifact)).encode()
        case "docx":
            from bot.features.artifacts.word import as_docx

            return as_docx(_titled(artifact), printable(artifact.title))
        case "html":
            from bot.features.artifacts import pages

            if artifact.kind == "dashboard":
                return pages.dashboard(artifact, say)
            return pages.document(_titled(artifact), artifact.title, say)
        case _:
            from agent.abilities.artifacts.chart_process import CHART_PROCESS
            from agent.abilities.artifacts.charts import Plot
            from agent.abilities.artifacts.specs import read_chart

            plot = Plot.of(read_chart(artifact.content), artifact, say.language)
            return CHART_PROCESS.draw(plot.vega_lite(artifact.title))


def _titled(document: Artifact) -> str:
    heading = "" if document.content.startswith("# ") else f"# {as_text(document.title)}\n\n"
    return printable(f"{heading}{document.content}\n")

"""Charts as SVG to put inside a page: pygal's drawing, without its script, comments and links."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any
from xml.etree import ElementTree

import pygal
from markupsafe import Markup
from pygal.style import Style

from spansieve_exporters.console.text import excerpt, printable

Series = Mapping[str, Sequence[float | None]]
Colours = Mapping[str, str]
Pair = tuple[float | None, float | None]
Format = Callable[[float], str]

_FONT = "system-ui, sans-serif"
_COLOURS = "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#7c3aed", "#65a30d"
_MORE_COLOURS = "#8c510a", "#b5b800", "#0f766e", "#e11d48", "#1e3a8a"
_BUILT_IN_SCORES = "groundedness", "answered", "tool_args", "tool_result", "retrieval_relevance"
_GREYS = "#334155", "#a8b3c4"  # for series that are not scores, so that a colour always means a score
_PALE = 0.4
_STYLE = {
    "background": "transparent",
    "plot_background": "transparent",
    "foreground": "#475569",
    "foreground_strong": "#0f172a",
    "foreground_subtle": "#cbd5e1",
    "guide_stroke_color": "#e2e8f0",
    "major_guide_stroke_color": "#e2e8f0",
    "opacity": "1",
    "font_family": _FONT,
    "label_font_size": 12,
    "major_label_font_size": 12,
    "title_font_size": 13,
    "value_label_font_size": 12,
}
_COMMON = {
    "js": [],
    "width": 560,
    "margin": 14,
    "min_scale": 3,
    "max_scale": 5,
    "show_legend": False,  # pygal's legend runs off the edge
    "truncate_label": -1,
}


def score_colours(names: Iterable[str]) -> dict[str, str]:
    """Assign a page's colours. Built-in scores always get the same ones; names beyond the last colour get none."""
    return dict(zip(dict.fromkeys((*_BUILT_IN_SCORES, *names)), (*_COLOURS, *_MORE_COLOURS), strict=False))


def bars(
    captions: Sequence[str], series: Series, shown: Format, top: float | None = None, colours: Colours | None = None
) -> Markup | None:
    series = _with_values(series)
    chosen = [(colours or {}).get(name, grey) for name, grey in zip(series, cycle(_GREYS))]
    return _bars(captions, series, shown, top, chosen) + _legend(series, chosen) if series else None


def paired_bars(
    sides: tuple[str, str], pairs: Mapping[str, Pair], shown: Format, top: float | None, colours: Colours
) -> Markup | None:
    """Draw two bars for each name: a pale one for the first side and a solid one for the second."""
    if not pairs:
        return None

    def bar(name: str, side: int) -> dict[str, Any]:
        colour = colours.get(name, _GREYS[0])
        return {"value": pairs[name][side], "style": f"fill:{colour};stroke:none;opacity:{side or _PALE}"}

    series = {str(side): [bar(name, side) for name in pairs] for side in (0, 1)}
    return _bars(list(pairs), series, shown, top, _GREYS) + _legend(sides, _GREYS[::-1])


def _bars(
    captions: Sequence[str],
    series: Mapping[str, Sequence[Any]],
    shown: Format,
    top: float | None,
    colours: Sequence[str],
) -> Markup:
    height = 56 + len(captions) * (12 + 12 * len(series))
    chart = pygal.HorizontalBar(height=height, value_formatter=shown, style=Style(colors=colours, **_STYLE), **_COMMON)
    chart.range = (0, top) if top else None
    chart.x_labels = [_caption(caption) for caption in reversed(captions)]  # pygal draws from the bottom up
    for name, values in series.items():
        chart.add(_caption(name), list(reversed(values)))
    return _svg(chart)


def lines(captions: Sequence[str], series: Series, shown: Format) -> Markup | None:
    series = _with_values(series)
    style = Style(colors=_GREYS, **_STYLE)
    chart = pygal.Line(height=260, value_formatter=shown, stroke_style={"width": 2}, style=style, **_COMMON)
    chart.include_x_axis = chart.allow_interruptions = True
    chart.x_labels = [_caption(caption) for caption in captions]
    chart.x_labels_major_every, chart.show_minor_x_labels, chart.x_label_rotation = -(-len(captions) // 6), False, -30
    for name, values in series.items():
        chart.add(_caption(name), list(values))
    return _svg(chart) + _legend(series, _GREYS) if series else None


def points(named: Mapping[str, tuple[float, float]], x: tuple[str, Format], y: tuple[str, Format]) -> Markup | None:
    """The vertical axis runs from 0 to 1."""
    if not named:
        return None
    widest = max(across for across, _ in named.values()) * 1.1 or 1
    chart = pygal.XY(height=290, stroke=False, dots_size=6, range=(0, 1), xrange=(0, widest), **_COMMON)
    colours = (*_COLOURS, *_MORE_COLOURS)[::-1]  # reversed, to differ from the scores' colours
    chart.style = Style(colors=colours, **_STYLE)
    chart.x_title, chart.x_value_formatter = x
    chart.y_title, chart.value_formatter = _caption(y[0]), y[1]
    for name, point in named.items():
        chart.add(_caption(name), [point])
    return _svg(chart) + _legend(named, colours)


def _with_values(series: Series) -> Series:
    return {name: values for name, values in series.items() if any(value is not None for value in values)}


def _caption(text: str) -> str:
    return printable(excerpt(text, 26))


def _legend(names: Collection[str], colours: Sequence[str]) -> Markup:
    entry = Markup('<li><i style="background: {}"></i>{}</li>')
    entries = (entry.format(colour, _caption(name)) for colour, name in zip(cycle(colours), names))
    return Markup('<ul class="legend">{}</ul>').format(Markup().join(entries))


def _svg(chart: Any) -> Markup:
    root = ElementTree.fromstring(chart.render())  # parsing drops the comments
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]  # a page needs no namespace
    for element in list(root.iter()):
        for child in list(element):
            if child.tag in ("script", "desc", "title") or child.get("class") == "plot tooltip-overlay":
                element.remove(child)
    return Markup(ElementTree.tostring(root, encoding="unicode"))  # the serialiser has escaped all text

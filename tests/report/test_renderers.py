import io

import pytest
from rich.console import Console

from hazard.report.drawing import draw
from hazard.report.html import as_html
from hazard.report.page import Heading, Table
from hazard.report.picture import Axis, Band, Bars, Heat, Level, Line, Panel, Picture
from hazard.report.sheets import write_csv
from hazard.report.terminal import as_text


@pytest.mark.parametrize(("columns", "widest", "lines"), [(80, 38, 3), (30, 30, 4), (10, 28, 4)])
def test_a_table_wraps_its_words_and_then_runs_wide(columns, widest, lines):
    table = Table(("Who", "Net"), [("Annabella Fitzwilliams", "+£1,000,009 5s")])
    Console(file=(file := io.StringIO()), width=columns).print(as_text([table]), crop=False)
    shown = file.getvalue().splitlines()
    assert shown[2].endswith("+£1,000,009 5s")
    assert (len(shown), max(map(len, shown))) == (lines, widest)


def test_text_stays_text_in_a_notebook():
    assert as_html([Heading("<i>"), "", Table(("$",), [("&",)])]) == (
        "<p><b>&lt;i&gt;</b></p><table><thead><tr><th><span>$</span></th></tr></thead>"
        "<tbody><tr><td>&amp;</td></tr></tbody></table>"
    )


def test_text_stays_text_in_a_spreadsheet_and_numbers_stay_numbers():
    write_csv(Table((" =1+1", "@a"), [(-1, "-1")]), file := io.StringIO())
    assert file.getvalue() == "' =1+1,'@a\n-1,'-1\n"


def test_every_mark_is_drawn_with_its_words_as_they_are():
    x, spans = [1, 2], [(0, 0.5), (0.3, 0.4)]
    curves = [Band(x, [0, 0], x, "band"), Line(x, x, r"_a $\bad$", spans=spans), Level("y", 1, "c")]
    panels = [
        Panel("Curves", curves, Axis("N", "whole"), Axis(kind="share")),
        Panel("Bars", [Bars(["a", "b"], x, across=True, texts=["one", "two"], spans=spans)]),
        Panel("Heat", [Heat(["a", "b"], ["c"], [[0.25, None]])]),
    ]
    figure = draw(Picture("Title", panels, columns=2))
    figure.savefig(io.BytesIO(), format="svg")
    first, bars, heat = figure.axes
    assert [t.get_text() for t in first.get_legend().texts] == [each.label for each in curves]
    assert [bar.get_width() for bar in bars.patches] == x
    assert [t.get_text() for t in (*bars.texts, *heat.texts)] == ["one", "two", "25.0%"]


def test_a_shared_scale_holds_every_panel():
    panels = [Panel("", [Line([0, 1], [0, end])]) for end in (-5, 50)]
    low, high = draw(Picture("", panels, shared=True)).axes[0].get_ylim()
    assert low <= -5
    assert high >= 50

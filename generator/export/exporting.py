"""An export, from a page's file to the files of its figures."""

from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from generator import TEMPLATES
from generator.diagnostics import Diagnostic, Problems, errors_in, file_error, file_warning
from generator.export import converters
from generator.export.converters import PDF_HELP, Converter, Pdf, Png
from generator.export.figures import PageFigure, find_figures, styled
from generator.export.folder import Origin, write_files
from generator.export.latex import as_latex
from generator.export.page import RenderedPage, project_of, read_page
from generator.export.pictures.drawings import Drawings
from generator.export.pictures.svg import as_picture
from generator.export.tables import read_table
from generator.export.web_page import WebPages
from generator.language import speaking
from generator.publish.jobs import Watcher
from generator.publish.output import check_apart

CONVERTERS: dict[str, type[Converter]] = {"png": Png, "pdf": Pdf}
LISTED_CHARACTERS = 12


class Request(Struct, frozen=True):
    file: Path
    format: str
    output: Path
    content: Path | None = None
    questions: bool = False
    variant: int = 0  # none: the page itself


class Export(Struct):
    files: dict[str, bytes] = {}
    titles: dict[str, str] = {}  # by file name
    left_out: dict[str, str] = {}  # why, by figure name
    removed: list[str] = []
    packages: set[str] = set()  # the lines that a LaTeX preamble needs
    needs_unicode: bool = False  # some table needs LuaLaTeX

    def add(self, figure: PageFigure, ending: str, content: bytes) -> None:
        self.files[f"{figure.name}.{ending}"] = content
        self.titles[f"{figure.name}.{ending}"] = figure.title


def export(request: Request, problems: Problems, watcher: Watcher | None = None) -> Export:
    """Errors are raised, and warnings go into `problems`."""
    file, format = request.file, request.format
    if format == "pdf" and not Pdf.is_installed():
        raise file_error(file, "PDF needs the package `typst`, which is not installed", PDF_HELP)
    project = project_of(file, request.content, request.questions, problems)
    check_apart(request.output, {"templates": project.templates, "packaged templates": TEMPLATES})
    page = read_page(file, project, request.variant, problems, watcher)
    problems.raise_any()
    with speaking(page.lang, project.templates), errors_in(file):
        made = _make(request, page, problems)
    if not made.files and not made.left_out:
        raise file_error(file, "this page has no figure", "add a `puzzle` block")
    made.removed = write_files(request.output, Origin(page.name, format, request.questions), made.files)
    return made


def _make(request: Request, page: RenderedPage, problems: Problems) -> Export:
    made, cascade = Export(), styled(page)
    figures = list(find_figures(page, cascade.root, with_maps=request.format != "html"))
    if request.format == "html":
        pages = WebPages(page)
        for figure in figures:
            made.add(figure, "html", pages.write(figure).encode())
        return made
    tables = [figure for figure in figures if figure.node.first("table")]
    if request.format == "tex":
        _add_latex(made, tables)
        figures = [figure for figure in figures if figure not in tables]
    if request.format == "tex" and not Pdf.is_installed():
        made.left_out |= {figure.name: "it would be a PDF" for figure in figures}
        message = "the pictures are left out, as PDF needs the package `typst`"
        problems.append(file_warning(request.file, message, PDF_HELP))
    else:
        _add_pictures(made, figures, request, page, Drawings(cascade, page.lang), problems)
    _add_data(made, tables, page)
    return made


def _add_latex(made: Export, tables: Iterable[PageFigure]) -> None:
    for figure in tables:
        grid = read_table(next(figure.node.all("table")), for_paper=True)
        table = as_latex(grid, figure.title, figure.caption, figure.name)
        made.add(figure, "tex", table.text.encode())
        made.packages.update(table.packages)
        made.needs_unicode |= table.needs_unicode


def _add_data(made: Export, tables: Iterable[PageFigure], page: RenderedPage) -> None:
    """The caption of a table that is cut short says that its CSV has more."""
    for figure in (figure for figure in tables if "CSV" in figure.caption):
        for link in figure.node.element.iter("a"):
            if name := page.file_at(link.get("href", "")):
                made.add(figure, "csv", page.files[name].encode())


def _add_pictures(
    made: Export,
    figures: Iterable[PageFigure],
    request: Request,
    page: RenderedPage,
    drawings: Drawings,
    problems: Problems,
) -> None:
    ending = "pdf" if request.format == "tex" else request.format
    converter = None if ending == "svg" else CONVERTERS[ending]()
    if converter and not converters.shows_text(converter, drawings.font):
        help = "install DejaVu Sans (on Debian, `fonts-dejavu-core`), or export as `pdf`, which brings its own fonts"
        raise file_error(request.file, "this machine has none of the usual fonts, so no text would show", help)
    characters: set[str] = set()
    for figure in figures:
        if not (picture := as_picture(figure, page, drawings)):
            made.left_out[figure.name] = "it is only words; `html` keeps it"
            continue
        content = converter.convert(picture, figure.title) if converter else picture.svg.encode()
        if content is None:
            size = f"{picture.width:,} by {picture.height:,} pixels"
            made.left_out[figure.name] = f"{size} is too large; use `svg` or `pdf`"
            continue
        made.add(figure, ending, content)
        characters |= converters.characters_in(picture)
    if request.format == "tex" and any(name.endswith(".pdf") for name in made.files):
        made.packages.add(r"\usepackage{graphicx}")
    if converter and (missing := converters.missing_characters(converter, characters, drawings.font)):
        problems.append(_no_font_for(missing, request.file))


def _no_font_for(missing: list[str], file: Path) -> Diagnostic:
    listed = " ".join(missing[:LISTED_CHARACTERS]) + (" …" if len(missing) > LISTED_CHARACTERS else "")
    message = f"no font on this machine has {listed}, so they show as boxes"
    help = "install one that does, such as DejaVu Sans for signs or Noto Sans CJK for Japanese, and export again"
    return file_warning(file, message, help)

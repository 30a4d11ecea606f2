"""A run of blocks: the whole document, or what is inside a list item, a quotation or a grid cell."""

import re
from dataclasses import dataclass, field, replace

from truedeck.documents import containers
from truedeck.documents.attributes import Attributes, attributes_at, trailing_attributes
from truedeck.documents.cells import BoundTable, read_bound_table
from truedeck.documents.fences import body_between, closing_fence, read_fence
from truedeck.documents.inline import read_inline, read_plain, read_shown
from truedeck.documents.lines import Line, Lines, join
from truedeck.documents.metadata import read_yaml
from truedeck.documents.segments import Context, Heading, PlainTable, Segment, Table, Text, malformed
from truedeck.documents.tables import Row, is_numbered, spans_of, table_at
from truedeck.problems.problem import Span

DIV_OPENING = re.compile(r":{3,}+[ \t]*+(?=[^\s:])")
HEADING = re.compile(r"(#+)(?:[ \t]|$)")
UNDERLINE = re.compile(r"(?:(=+)|-+)[ \t]*$")
CAPTION = re.compile(r" {0,3}(?:[Tt]able)?:[ \t]")
LIST_NUMBER = re.compile(r" *\(?(\d+)[.)]")
YAML_FIELD = re.compile(r"[\w-]+:(?:\s|$)")
REFERENCE = re.compile(r""" {0,3}\[[^\[\]^@][^\[\]]*\]:[ \t]*+\S++(?:[ \t]++(["'(].*))?[ \t]*$""")
NO_ID = "a pin in a heading needs an explicit id, or an update would break links to it. End the heading with `{#an-id}`"


@dataclass
class Scope:
    """A div that is open, or the run itself."""

    outer: Context
    opening: Line
    attributes: Attributes = field(default_factory=Attributes)
    tables: list[BoundTable] | None = None  # those found so far, inside a `v=` div
    literal_level: int = 0  # of the `.lit` heading that is in force

    @property
    def context(self) -> Context:
        return replace(self.outer, literal=True) if self.literal_level else self.outer


class Blocks:
    """Each kind of block has a method that returns the line after it, or None if it does not start here."""

    def __init__(self, source: str, lines: list[Line], context: Context, in_list: bool = False) -> None:
        self.source, self.lines, self.in_list = source, Lines(lines), in_list
        self.scopes = [Scope(context, Line(0, ""))]
        self.found: list[Segment] = []
        self.text_end: int | None = None  # the line after the latest paragraph or bullet
        self.html_depth = 0  # inside HTML, indentation is layout and not code

    def read(self) -> list[Segment]:
        kinds = [self.fence, self.yaml, self.div, self.heading, self.html, self.table, self.indented, self.rule]
        kinds += [self.container, self.reference, self.paragraph]
        index = 0
        while index < len(self.lines):
            index = index + 1 if self.lines[index].blank else next(end for kind in kinds if (end := kind(index)))
        for scope in self.scopes[1:]:
            if scope.attributes.literal or "v" in scope.attributes.values:
                self.found.append(scope.attributes.fault("this div is never closed. End it with a line of `:::`"))
        return self.found

    @property
    def context(self) -> Context:
        return self.scopes[-1].context

    @property
    def in_div(self) -> bool:
        return len(self.scopes) > 1

    def fence(self, index: int) -> int | None:
        if end := closing_fence(self.lines, index):
            self.found += read_fence(self.source, self.lines[index : end + 1], self.context)
        return end and end + 1

    def yaml(self, index: int) -> int | None:
        if self.lines[index].text.rstrip() != "---" or not self.lines.text(index + 1).strip():
            return None
        end = self.lines.find(r"^(?:---|\.\.\.)[ \t]*$", index + 1)
        if not end or (index and not YAML_FIELD.match(self.lines.text(index + 1))) or end == index + 1:
            return None
        found = read_yaml(self.lines[index + 1 : end], self.context)
        self.found += found or []
        return None if found is None else end + 1

    def div(self, index: int) -> int | None:
        line = self.lines[index]
        if self.in_div and containers.DIV_CLOSING.match(line.text):
            self.close(self.scopes.pop(), line)
            return index + 1
        if not (opening := DIV_OPENING.match(line.text)):
            return None
        rest = line.text[opening.end() :].rstrip(": \t")
        attributes = attributes_at(line, opening.end(), of_div=True)
        if not attributes and not re.search(r"[\s{]", rest):
            attributes = Attributes(line.start + opening.end(), line.start + opening.end() + len(rest), classes=[rest])
        if not attributes or line.text[attributes.end - line.start :].strip(": \t"):
            return None
        self.found += [*attributes.misplaced("a div", allowed="v"), *read_shown(attributes, self.context)]
        context = replace(self.context, literal=True) if attributes.literal else self.context
        context = replace(context, role="title") if "footer" in attributes.classes else context
        self.scopes.append(Scope(context, line, attributes, [] if "v" in attributes.values else self.scopes[-1].tables))
        return index + 1

    def close(self, scope: Scope, closing: Line) -> None:
        if (key := scope.attributes.values.get("v")) is None:
            return
        body = body_between(self.source, scope.opening, closing)
        content = self.source[body.start : body.end].strip("> \t\n")
        options = {name: value.text for name, value in scope.attributes.values.items()}
        if scope.tables and len(scope.tables) == 1:
            self.found.append(Table(key.text, key.start, body, *scope.tables[0], options))
        elif not scope.tables and (not content or containers.DEFINITION.match(content)):
            self.found.append(Table(key.text, key.start, body, None, options=options))
        else:
            advice = "Leave a blank line before the table, or empty the div and run `update`"
            self.found.append(scope.attributes.fault(f"this div must hold exactly one table. {advice}"))

    def heading(self, index: int) -> int | None:
        line = self.lines[index]
        if hashes := HEADING.match(line.text):
            level, line, end = len(hashes[1]), line.cut(hashes.end()), index + 1
        elif (underline := UNDERLINE.match(self.lines.text(index + 1))) and self.can_be_underlined(index):
            level, end = 1 if underline[1] else 2, index + 2
        else:
            return None
        title, attributes = trailing_attributes(line)
        scope = self.scopes[-1]
        if level <= scope.literal_level or not scope.literal_level:
            scope.literal_level = level if attributes.literal else 0
        self.found.append(Heading(title.start, title.end, level))
        self.found += [*attributes.misplaced("a heading"), *read_shown(attributes, self.context)]
        context = replace(self.context, role="heading")
        self.found += read_inline(title, context if attributes.id else replace(context, no_pins=NO_ID))
        return end

    def can_be_underlined(self, index: int) -> bool:
        return self.lines.after(index) == index + 1 and not containers.starts_item(self.lines[index].text)

    def html(self, index: int) -> int | None:
        text = self.lines[index].text
        if not (containers.HTML_BLOCK.match(text) or text.startswith("<!--")):
            return None
        end = self.lines.after(index)
        if not self.lines[end - 1].text.rstrip().endswith(">"):
            return None
        block = join(self.lines[index:end])
        self.found += read_inline(block, self.context)
        slashes = containers.HTML_PARENT.findall(block.text)
        self.html_depth = max(self.html_depth + slashes.count("") - slashes.count("/"), 0)
        return end

    def table(self, index: int) -> int | None:
        if self.lines.after(index) > index + 1 or not (table := table_at(self.lines, index)):
            return None
        context, tables = replace(self.context, aligned=self.context.aligned or table.aligned), self.scopes[-1].tables
        self.cells(table.head, context, table.blocks)
        if tables is None:
            body = [row[1:] for row in table.body] if is_numbered(table) else table.body
            self.cells(body, replace(context, alone=True), table.blocks)
            start, end = self.lines[index].start, self.lines[table.end - 1].end
            whole = self.with_caption(index, table.end)
            self.found.append(PlainTable(start, end, spans_of(table.head), spans_of(table.body), whole))
        else:
            tables.append(read_bound_table(self.source, table, self.lines[index : table.end], context, self.found))
        return table.end

    def with_caption(self, first: int, end: int) -> Span:
        below = end + (not self.lines.text(end).strip())
        above = first - 1
        while above > 0 and not self.lines[above - 1].blank:
            above -= 1
        if CAPTION.match(self.lines.text(below)):
            end = containers.paragraph_end(self.lines, below, self.in_div, self.in_list)
        elif first and CAPTION.match(self.lines.text(above)):
            first = above
        return Span(self.lines[first].start, self.lines[end - 1].end)

    def cells(self, rows: list[Row], context: Context, blocks: bool) -> None:
        for cell in (cell for row in rows for cell in row):
            self.found += Blocks(self.source, cell, context).read() if blocks else read_inline(join(cell), context)

    def indented(self, index: int) -> int | None:
        if self.lines[index].indent < 4 or self.html_depth:
            return None
        end = self.lines.find(r"^ {0,3}[^ \t]", index) or len(self.lines)
        code = join(self.lines[index:end])
        self.found.append(Text("code", *code, self.context))
        if mark := re.search(r"\{(?:v|claim)=", code.text):
            message = "Pandoc shows this as code, because it is indented by four spaces. Indent it less"
            self.found.append(malformed(code.start + mark.start(), len(mark[0]), message))
        return end

    def rule(self, index: int) -> int | None:
        if not containers.RULE.match(self.lines[index].text):
            return None
        if self.scopes[-1].literal_level > 1:  # a slide break
            self.scopes[-1].literal_level = 0
        return index + 1

    def container(self, index: int) -> int | None:
        item = containers.item_at(self.lines, index, self.in_div)
        if not (inner := item or containers.quotation_at(self.lines, index, self.in_div)):
            return None
        number = LIST_NUMBER.match(self.lines[index].text)
        # A result that wraps onto a new line, before a full stop, is a list marker to Pandoc.
        if number and int(number[1]) > 1 and index == self.text_end and not self.lines[index - 1].blank:
            self.found.append(Text("prose", *self.lines[index].cut(*number.span(1)), self.context))
        self.text_end = None if number else inner[1]
        self.found += Blocks(self.source, inner[0], self.context, self.in_list or bool(item)).read()
        return inner[1]

    def reference(self, index: int) -> int | None:
        if not (reference := REFERENCE.match(self.lines[index].text)):
            return None
        self.found += read_plain(self.lines[index].cut(*reference.span(1)), self.context) if reference[1] else []
        return index + 1

    def paragraph(self, index: int) -> int:
        end = containers.paragraph_end(self.lines, index, self.in_div, self.in_list)
        self.found += read_inline(join(self.lines[index:end]), self.context)
        self.text_end = end
        return end

"""The smallest files that Excel and LibreOffice take for workbooks."""

import io
import zipfile
from datetime import date
from xml.sax.saxutils import escape

_XL = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_ODF = "urn:oasis:names:tc:opendocument:xmlns"


def xlsx(name, rows):
    def cell(place, value):
        if isinstance(value, date):
            return f'<c r="{place}" s="1"><v>{(value - date(1899, 12, 30)).days}</v></c>'
        if isinstance(value, int):
            return f'<c r="{place}"><v>{value}</v></c>'
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'

    def line(number, row):
        cells = (cell(f"{'ABCDEF'[n]}{number}", value) for n, value in enumerate(row))
        return f'<row r="{number}">{"".join(cells)}</row>'

    def relation(kind, target):
        link = f'<Relationship Id="r" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
        return f'<Relationships xmlns="{_PACKAGE}/relationships">{link}</Relationships>'

    data = "".join(line(number, row) for number, row in enumerate(rows, 1))
    sheets = f'<sheets><sheet name="{name}" sheetId="1" r:id="r"/></sheets>'
    book = f'<workbook xmlns="{_XL}" xmlns:r="{_RELATIONS}">{sheets}</workbook>'
    formats = '<cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs>'
    return _zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{_PACKAGE}/content-types"/>',
            "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": book,
            "xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/sheet1.xml"),
            "xl/styles.xml": f'<styleSheet xmlns="{_XL}">{formats}</styleSheet>',
            "xl/worksheets/sheet1.xml": (
                f'<worksheet xmlns="{_XL}"><sheetData>{data}</sheetData></worksheet>'
            ),
        }
    )


def ods(name, rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = ("".join(cell.format(escape(value)) for value in row) for row in rows)
    data = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    spaces = " ".join(f'xmlns:{each}="{_ODF}:{each}:1.0"' for each in ("office", "table", "text"))
    return _zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{_ODF}:manifest:1.0"/>',
            "content.xml": (
                f"<office:document-content {spaces}><office:body><office:spreadsheet>"
                f'<table:table table:name="{name}">{data}</table:table>'
                "</office:spreadsheet></office:body></office:document-content>"
            ),
        }
    )


def _zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return out.getvalue()

"""A table as a CSV file."""

from pathlib import Path

from narrator_desk.campaign.tables.links import LinkResolver
from narrator_desk.exchange.tables.export import export
from narrator_desk.model.tables.table import Table
from narrator_desk.ui.core.exports import Export, PrintJob, one_of


def exports() -> list[Export]:
    def write(job: PrintJob, path: Path) -> None:
        export(job.documents.get(job.chosen[0].id, Table), LinkResolver(job.documents, tuple), path)

    return [Export("CSV", (".csv",), "one table", one_of(Table), write)]

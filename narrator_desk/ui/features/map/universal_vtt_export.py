"""A map as a file for another tabletop."""

from narrator_desk.exchange import uvtt_export
from narrator_desk.model.map.battle_map import BattleMap
from narrator_desk.ui.core.exports import Export, PrintJob, from_bytes, one_of
from narrator_desk.ui.drawing.paper.image_exports import universal_vtt


def exports() -> list[Export]:
    def map_of(job: PrintJob) -> BattleMap:
        return job.documents.get(job.chosen[0].id, BattleMap)

    write = from_bytes(lambda job: universal_vtt(job, map_of(job)))
    export = Export("Universal VTT map", (".uvtt", ".dd2vtt"), "one map", one_of(BattleMap), write)
    return [export._replace(notices=lambda job: uvtt_export.notices(map_of(job)))]

"""Importing a file of everything: checked whole, then written a piece at a time.

Each piece is a transaction that can be repeated, so an import that was interrupted is simply run again.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import Q

from chases.models import MAX_TITLE, SavedScenario, Table
from chases.services.archive.merging import merge_into
from chases.services.archive.placing import Outcome, place_chase
from chases.services.archive.reading import Archive, FileTable, read_archive
from chases.services.party import add_to_unstarted
from chases.services.tables import fresh_codes
from chases.storage.writes import changing
from vehicles.models import Character, GarageItem, OwnType, Vehicle
from vehicles.pacing import batches, giving_way, in_turn
from vehicles.services import keep_picture

MAX_CLASHES_NAMED = 20


def import_all(gm_id: Any, content: bytes) -> str:
    """Add what the GM does not have, and take what is newer. Says what was done; a bad file is a Refusal."""
    importer = _Importer(gm_id)
    importer.run(read_archive(content))
    return importer.summary()


class _Importer:
    def __init__(self, gm_id: Any) -> None:
        self.gm_id = gm_id
        self.counts: Counter[Outcome] = Counter()
        self.clashes: list[str] = []
        self.in_both: list[tuple[int, GarageItem]] = []  # our row's id, and the file's row

    def run(self, archive: Archive) -> None:
        for batch in giving_way(batches(archive.pictures)):
            with in_turn():
                for content in batch:
                    keep_picture(self.gm_id, content)
        self._add_items(OwnType, archive.types)
        self._add_items(Vehicle, archive.vehicles)
        self._add_items(Character, archive.characters)
        for scenario in archive.scenarios:
            scenario.owner_id = self.gm_id
        SavedScenario.objects.bulk_create(archive.scenarios, ignore_conflicts=True)  # they never change
        in_file = [incoming.table.uid for incoming in archive.tables]
        for incoming in giving_way(archive.tables):
            with in_turn():
                table, is_new = self._find_or_add_table(incoming, in_file)
            if table:
                self._fill_table(table, incoming, is_new)
        for pk, theirs in giving_way(self.in_both):
            with in_turn():
                self._update_item(pk, theirs)

    def summary(self) -> str:
        counts = self.counts
        sentences = [
            f"Imported chases, characters and vehicles: {counts['added']} new, {counts['updated']} updated, "
            f"{counts['unchanged']} with nothing newer."
        ]
        if counts["kept twice"]:
            sentences.append(f"Chases played in both places, now kept twice: {counts['kept twice']}.")
        if self.clashes:
            sentences.append("Where it is not clear which is newer, this machine’s value is kept.")
            sentences += self.clashes[:MAX_CLASHES_NAMED]
        if len(self.clashes) > MAX_CLASHES_NAMED:
            sentences.append(f"And {len(self.clashes) - MAX_CLASHES_NAMED} more.")
        return " ".join(sentences)

    def _add_items(self, model: Any, items: Sequence[GarageItem]) -> None:
        """Afterwards each of the file's items has its id here, for the rows that refer to it."""
        for batch in giving_way(batches(items)):
            with in_turn():
                stored = model.objects.filter(owner=self.gm_id, uid__in=[item.uid for item in batch])
                known = {item.uid: item for item in stored}
                for item in batch:
                    item.owner_id = self.gm_id
                new = model.objects.bulk_create([item for item in batch if item.uid not in known])
            self.counts["added"] += len(new)
            for item in batch:
                if ours := known.get(item.uid):
                    item.pk = ours.pk
                    if ours.contents() == item.contents():
                        self.counts["unchanged"] += 1
                    else:
                        self.in_both.append((ours.pk, item))

    def _update_item(self, pk: int, theirs: GarageItem) -> None:
        ours = type(theirs)._default_manager.select_for_update().get(pk=pk)
        # If any of the file's figures are taken, so is its memory of where they came from.
        ours.imported = theirs.imported or ours.imported
        merge = merge_into(ours, theirs)
        self.counts["updated" if merge.changed else "unchanged"] += 1
        self.clashes += merge.clashes

    def _find_or_add_table(self, incoming: FileTable, in_file: list[Any]) -> tuple[Table | None, bool]:
        """The table here, and whether it is new. Each machine makes its own "Our table"; one of them is enough."""
        table, own = incoming.table, Table.objects.filter(gm=self.gm_id)
        if known := own.filter(uid=table.uid).first():
            return known, False
        namesake = own.filter(name=table.name, archived=False).exclude(uid__in=in_file).first()
        if namesake and not incoming.seats and not incoming.chases:
            return None, False
        table.gm_id = self.gm_id
        if Table.objects.filter(Q(join_code=table.join_code) | Q(tv_code=table.tv_code)).exists():
            vars(table).update(fresh_codes())
        if namesake and not namesake.seats.exists() and not namesake.chases.exclude(started=None).exists():
            # Nobody has played at it, so it becomes the file's, and a console that is open on it stays open.
            with changing(namesake.pk) as change:
                for name in ("uid", "join_code", "tv_code", "is_demo", "joining_open", "archived"):
                    setattr(change.table, name, getattr(table, name))
                change.table.house_rules = change.table.house_rules | table.house_rules
            return change.table, True
        table.save()
        if namesake:
            table.name = self._free_name(table.name)
            table.save(update_fields=["name"])
        return table, True

    def _free_name(self, name: str) -> str:
        taken = set(Table.objects.filter(gm=self.gm_id).values_list("name", flat=True))
        number = 2
        while (numbered := f"{name[: MAX_TITLE - 4]} {number}") in taken:
            number += 1
        return numbered

    def _fill_table(self, table: Table, incoming: FileTable, is_new: bool) -> None:
        with changing(table.pk) as change:
            if not is_new:
                self.clashes += merge_into(change.table, incoming.table).clashes
            seated = set(table.seats.values_list("character", flat=True))
            # The file's own chases have its party already, and a step here would part them from the file's.
            only_here = table.chases.exclude(created__in=[each.chase.created for each in incoming.chases])
            for seat in incoming.seats:
                if seat.character.pk not in seated:
                    seated.add(seat.character.pk)
                    seat.table = table
                    seat.save()
                    add_to_unstarted(change.table, only_here, seat.character)
        by_birth = defaultdict(list)
        for pk, created in table.chases.values_list("pk", "created"):
            by_birth[created].append(pk)
        for chase in giving_way(incoming.chases):
            with changing(table.pk) as change:
                placed = place_chase(change.table, chase, by_birth[chase.chase.created])
                if chase.on_table and not placed.chase.deleted and (is_new or not change.table.current_id):
                    change.table.current = placed.chase
            self.counts[placed.outcome] += 1
            self.clashes += placed.clashes

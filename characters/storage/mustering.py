from characters.storage.encounter_files import EncountersToExport as Unfinished

__all__ = ["Unfinished"]

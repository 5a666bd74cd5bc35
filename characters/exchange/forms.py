"""Forms that take a file. A preview carries its file along, unless it is very large."""

from base64 import b64decode, b64encode
from typing import Any

from django import forms

from characters.models import Anyone
from characters.web import held
from rules.gamefile.text import MOST_BYTES, MOST_WITH_PICTURES


def carried(data: bytes) -> str:
    return b64encode(data).decode()


class FileForm(forms.Form):
    file = forms.FileField(
        label="Game file",
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput(
            {"accept": ".json,application/json", "data-most-bytes": MOST_WITH_PICTURES}
        ),
    )

    missing = "Choose a file."
    most = MOST_WITH_PICTURES

    def __init__(self, *args: Any, sender: Anyone | None = None) -> None:
        """Without a `sender` it takes no file that is held."""
        super().__init__(*args)
        self.sender = sender

    def clean(self) -> dict[str, Any]:
        """Adds `data`: enough bytes for a reader to tell that there are too many."""
        sources = self.sources()
        if len(sources) != 1:
            raise forms.ValidationError(
                "Give a file or pasted cells, not both." if sources else self.missing
            )
        return self.cleaned_data | {"data": sources[0]}

    def sources(self) -> list[bytes]:
        if file := self.cleaned_data.get("file"):
            return [file.read(self.most + 1)]
        if self.sender and held.KEY.fullmatch(self.data.get("carried", "")):
            try:
                return [held.fetch(self.data["carried"], self.sender)]
            except held.Expired as expired:
                raise forms.ValidationError(str(expired)) from None
        try:
            return [b64decode(self.data["carried"])] if self.data.get("carried") else []
        except ValueError:
            return []


class SpreadsheetForm(FileForm):
    file = forms.FileField(
        label="Spreadsheet",
        help_text="CSV, TSV, xlsx or a Markdown table, up to 10 MB.",
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput({"data-most-bytes": MOST_BYTES}),
    )
    pasted = forms.CharField(
        label="Or paste cells",
        help_text="Copy them with their row of headings.",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "wrap": "off", "spellcheck": "false"}),
    )

    missing = "Choose a file, or paste some cells."
    most = MOST_BYTES

    def sources(self) -> list[bytes]:
        pasted = self.cleaned_data.get("pasted", "")
        return super().sources() + ([pasted.encode(errors="replace")] if pasted.strip() else [])

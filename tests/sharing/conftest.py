import io

import pytest
from PIL import Image

from characters.models import Template
from characters.workers.portraits import to_data_address


@pytest.fixture(params=["character", "template"])
def subject(request, table):
    if request.param == "character":
        return table.character
    return Template.objects.get(game=table.game, name="Elf")


@pytest.fixture
def picture():
    image = io.BytesIO()
    Image.new("RGB", (8, 8), "teal").save(image, "JPEG")
    return to_data_address(image.getvalue())

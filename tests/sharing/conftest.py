import io

import pytest
from PIL import Image

from characters.workers.portraits import to_data_address


@pytest.fixture
def picture():
    image = io.BytesIO()
    Image.new("RGB", (8, 8), "teal").save(image, "JPEG")
    return to_data_address(image.getvalue())

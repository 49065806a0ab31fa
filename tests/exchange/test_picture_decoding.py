import io
import struct

import numpy as np
import pytest
from PIL import Image, ImageOps

from narrator_desk.exchange.picture_decoding import background_of, open_picture

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:PIL")


def saved(image, format, **options):
    image.save(file := io.BytesIO(), format, **options)
    return file.getvalue()


def shown(data, mode="L"):
    with open_picture(data) as image:
        return np.asarray(image.convert(mode)).tolist()


def exif(*tags):
    """Each tag is its number, type, count and four bytes."""
    entries = b"".join(struct.pack("<HHI4s", *tag) for tag in tags)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, len(tags)) + entries + bytes(4)


def turned(orientation):
    return 0x0112, 3, 1, bytes([orientation])


def test_sixteen_bit_grey_keeps_its_shades_and_its_transparency():
    deep = Image.fromarray(np.array([[0, 0x4040, 0x8080, 0xFFFF]], np.uint16))
    assert shown(saved(deep, "PNG")) == [[0, 64, 128, 255]]
    assert background_of(saved(deep, "PNG")).asset.endswith(".png")
    (row,) = shown(saved(deep, "PNG", transparency=0x4040), "RGBA")
    assert [pixel[3] for pixel in row] == [255, 0, 255, 255]


@pytest.mark.parametrize("orientation", range(10))
def test_a_picture_is_turned_as_pillow_turns_it(orientation):
    image = Image.frombytes("L", (3, 2), bytes(range(6)))
    data = saved(image, "PNG", exif=exif(turned(orientation)))
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data)))
    assert shown(data) == np.asarray(upright).tolist()
    assert background_of(data).asset.endswith(".png")


@pytest.mark.parametrize("tag", [0x010F, 0x011A, 0x0128, 0x8769, 0x8825])
@pytest.mark.parametrize("kind", [2, 3, 7, 11, 99])
def test_a_photo_with_one_bad_tag_is_still_turned(tag, kind):
    data = saved(Image.new("RGB", (30, 20)), "JPEG", exif=exif(turned(6), (tag, kind, 1, b"ab")))
    assert background_of(data).pixels == (20, 30)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("junk", [b"not a TIFF header", b"II*\0", b"II*\0\xff\xff\xff\x7f", b"M"])
def test_a_sound_picture_with_unreadable_exif_shows(format, junk):
    data = saved(Image.new("RGB", (30, 20)), format, exif=b"Exif\0\0" + junk)
    assert background_of(data).pixels == (30, 20)

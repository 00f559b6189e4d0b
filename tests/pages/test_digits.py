import io
import zipfile

import numpy as np
import pytest
from PIL import Image
from sklearn.datasets import load_digits


def test_an_empty_pad_gets_no_answer(visit):
    assert "It reads" not in visit("digits").text


@pytest.mark.parametrize(
    ("ink", "digit"),
    [
        ("802080e0", 1),
        ("2010205020", None),
        ("e0b0e0f0", 1),
        ("4030c03070e0", 7),
        ("101038102050", 7),
        ("80205030408050d080e0b0d0c080b0308020", 0),
    ],
)
def test_drawings_are_read_wherever_they_lie(visit, ink, digit):
    text = visit(f"digits?ink={ink}").text
    assert f"It reads {digit}." in text if digit is not None else "The pad is empty" in text


def test_a_cell_of_the_matrix_shows_its_digits(visit):
    visitor = visit("digits").set("selectbox", "cell", "8_1")
    assert "2 test digits, each framed" in visitor.text
    assert "8 read as 1: 2 test digits." in [caption.value for caption in visitor.app.columns[1].caption]
    assert visitor.link == {"cell": "8_1"}


def test_a_photo_of_a_digit_is_read(visit):
    digits = load_digits()
    picture = np.full((200, 300), 230, np.uint8)
    picture[60:140, 40:120] = 230 - 13 * np.asarray(
        Image.fromarray(digits.images[6].astype(np.uint8)).resize((80, 80))
    )
    Image.fromarray(picture).save(file := io.BytesIO(), "JPEG")
    assert "It reads 6." in visit("digits?from=upload").upload("digit", "six.jpg", file.getvalue()).text


def test_the_books_digits_give_the_books_errors(visit, reference):
    archive = (reference / "book/digits.zip").read_bytes()
    visitor = visit("digits?digits=upload")
    assert "uploads do not travel in links" in visitor.text
    visitor.upload("digits", "digits.zip", archive)
    for k, errors in ((1, 13), (3, 12), (5, 17)):
        assert f"{errors} of 946 test digits are misread" in visitor.set("slider", "k", k).text
    bitmap = zipfile.ZipFile(io.BytesIO(archive)).read("testDigits/4_3.txt")
    assert (
        "It reads 4."
        in visitor.go("digits?digits=upload&from=upload&read=pixels").upload("digit", "4_3.txt", bitmap).text
    )

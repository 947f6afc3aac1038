from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hazard import FileError
from hazard.records.files import decode

WESTERN = [
    "",
    "3 4",
    "3–4\n5–6\n",
    "Zoë: sit £5",
    "José: sit £1 5s\r\n",
    "Müller: sit 100\n",
    "Ñ: sit 1",
    "ÉÉ: sit £5\r\nBob: sit £10\r\n",
    "# coding: cp1252\n# Zoë\n",
    "".join(f"@proof {sha256(bytes(n)).hexdigest()}\n" for n in range(100)) + "Zoë: sit 1\n",
]
OTHERS = [
    "# שרה\nbox_fee = 0\n\n",
    "# Иван\nbox_fee = 0\n\n",
    "李明: sit 100\n",
    "Ann🎲🎲: sit 100\nAnn🎲🎲: stake £1\n",
    "# ═══════ ♠♥♦♣ ⚀⚁ ═══════\nred,white,count\n1,1,547\n",
]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
SAMPLES = [(text, encoding) for text in WESTERN + OTHERS for encoding in UNICODE]
SAMPLES += [(text, "cp1252") for text in WESTERN]


@pytest.mark.parametrize(("text", "encoding"), SAMPLES, ids=lambda value: ascii(value[:16]))
def test_text_reads_as_it_was_written(text, encoding):
    assert decode(text.encode(encoding), "f") == text


@given(
    st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff\ufffe")),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"]),
)
def test_utf8_and_marked_text_is_never_taken_for_anything_else(text, encoding):
    assert decode(text.encode(encoding), "f") == text


@pytest.mark.parametrize(
    ("data", "line", "words"),
    [
        ("Ann: sit 1\n".encode("utf-16-le"), 1, "unmarked UTF-16"),
        ("Zoë: sit £1\n".encode("utf-16-be"), 1, "unmarked UTF-16"),
        ("Ann: sit 1\nB".encode("utf-16")[:-1], 1, "damaged or unmarked UTF-16"),
        ("Ann: sit 1\n\ud83c".encode("utf-16", "surrogatepass"), 1, "not text"),
        (b"Ann: sit 1\n\x81", 2, "Windows-1252"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 3, "not text"),
    ],
)
def test_damaged_and_binary_files_are_refused(data, line, words):
    with pytest.raises(FileError, match=words) as refusal:
        decode(data, "f")
    assert (refusal.value.code, refusal.value.line) == ("not-text", line)

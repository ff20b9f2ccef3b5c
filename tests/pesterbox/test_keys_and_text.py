from importlib import import_module
from unittest import mock

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from Xlib import keysymdef

from pesterbox.keys import parse_chord
from pesterbox.text import decode, workspace_path


@pytest.mark.parametrize(
    ("chord", "keys"),
    [
        ("Enter", ["Enter"]),
        ("RETURN", ["Enter"]),
        ("CTRL+A", ["Control", "a"]),
        ("A", ["A"]),
        ("ctrl + shift + Page_Down", ["Control", "Shift", "PageDown"]),
        ("cmd+ARROWLEFT", ["Meta", "ArrowLeft"]),
        ("option+BackSpace", ["Alt", "Backspace"]),
        ("ctrl++", ["Control", "+"]),
        ("+", ["+"]),
        ("_", ["_"]),
        ("space", [" "]),
        ("f5", ["F5"]),
        ("less", ["<"]),
        ("AT", ["@"]),
        ("underscore", ["_"]),
        ("ctrl+plus", ["Control", "+"]),
        ("BracketLeft", ["["]),
        ("ISO_Left_Tab", ["Shift", "Tab"]),
        ("shift+ISO_Left_Tab", ["Shift", "Tab"]),
        ("NumpadAdd", ["+"]),
        ("KP_Page_Down", ["PageDown"]),
        ("Eacute", ["É"]),
        ("eacute", ["é"]),
        ("EACUTE", ["é"]),
        ("é", ["é"]),
        ("Cyrillic_zhe", ["ж"]),
        ("quoteright", ["'"]),
        ("U20AC", ["€"]),
        ("XF86Back", ["Alt", "ArrowLeft"]),
        ("Paste", ["Control", "v"]),
        ("Num_Lock", ["NumLock"]),
        ("mediaplaypause", ["MediaPlayPause"]),
        ("dead_acute", ["Unidentified"]),
        ("XF86MonBrightnessUp", ["Unidentified"]),
    ],
)
def test_vendors_spellings_mean_the_same_keys(chord, keys):
    assert parse_chord(chord) == keys


def test_every_keysym_in_xlibs_tables_is_a_key_and_latin_ones_are_their_characters():
    for group in keysymdef.__all__:
        for constant, keysym in vars(import_module(f"Xlib.keysymdef.{group}")).items():
            if constant.startswith("XK_"):
                keys = parse_chord(constant.removeprefix("XK_"))
                assert keysym > 0xFF or keys == [chr(keysym)], constant


@pytest.mark.parametrize("chord", ["", "ctrl+", "Entre", "ctrl-a", "éé", "__", "\0", "U0000", "UD800"])
def test_an_unknown_key_is_named(chord):
    with pytest.raises(ValueError, match="unknown key"):
        parse_chord(chord)


@pytest.mark.parametrize("path", ["Downloads/a.csv", "~/Downloads/a.csv", "./Downloads//a.csv"])
def test_a_path_has_one_spelling(path):
    assert workspace_path(path) == "Downloads/a.csv"


@pytest.mark.parametrize("path", ["", ".", "..", "a/../../b", "/a", "..\\a", "a/", "a\nb", "a\0", "x" * 256])
def test_a_path_that_leaves_the_workspace_or_names_no_file_is_refused(path):
    with pytest.raises(ValueError, match=r"leaves|no file|control|at most"):
        workspace_path(path)


@pytest.mark.parametrize("text", ["São João €12\r\n", "€18.50"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("", "cp1252"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be")],
)
def test_text_reads_the_same_however_it_was_saved(text, mark, encoding):
    assert decode((mark + text).encode(encoding)) == text


@given(st.binary(min_size=4))
@example(b"\x81\x8d18.50")
@example(b"\xff\xfe\x00\xd8")
def test_no_installed_detector_has_a_say_in_how_text_is_read(content):
    with mock.patch("bs4.dammit._chardet_dammit", side_effect=AssertionError):
        assert decode(content)


def test_an_empty_file_is_read_without_a_warning(caplog):
    assert (decode(b""), caplog.text) == ("", "")

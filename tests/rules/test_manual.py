import doctest

from tests.servers import ROOT


def test_the_examples_in_the_manual_hold():
    failed, tried = doctest.testfile(
        str(ROOT / "docs" / "rules-api.md"), module_relative=False, encoding="utf-8"
    )
    assert (failed, tried > 10) == (0, True)

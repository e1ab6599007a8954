"""The library's keywords are the declared options, with their defaults."""

import inspect
from operator import attrgetter

import pytest

import cyplugin
from cyplugin.core.options import Extras
from cyplugin.methods.catalogue import METHODS
from cyplugin.methods.isorank.parameters import AlignmentParameters
from cyplugin.workflow.request import ANALYSIS, Placement

NEOCOMPLEX = METHODS["neocomplex"].parameters


@pytest.mark.parametrize(
    ("function", "models"),
    [
        *((name, [method.parameters]) for name, method in METHODS.items()),
        ("grow", [NEOCOMPLEX]),
        ("cross_species", [NEOCOMPLEX]),
        ("align", [AlignmentParameters]),
        ("detect", ANALYSIS),
        ("Cytoscape.run", [*ANALYSIS, Placement, Extras]),
    ],
)
def test_a_function_spells_out_what_is_declared(function, models):
    spelled = inspect.signature(attrgetter(function)(cyplugin)).parameters
    declared = {key: field.default for model in models for key, field in model.model_fields.items()}
    assert {key: spelled[key].default for key in declared if key in spelled} == declared


def test_a_misspelled_keyword_lists_the_right_ones():
    with pytest.raises(cyplugin.InputError, match=r"Unknown parameter 'stringent'.*stringency"):
        cyplugin.neocomplex([], stringent=1)

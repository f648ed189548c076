"""The kinds of model that only Python saves must open in every later version."""

from pathlib import Path

import numpy as np

from forecase import Engine, Forecast

FIXTURES = Path(__file__).parent / "fixtures"


def test_a_forecast_of_format_version_1_opens() -> None:
    """Ada had walked along x at 100 units a second, up to x = 200."""
    forecast = Forecast.load(FIXTURES / "v1" / "forecast.model")
    assert forecast.time == 2
    np.testing.assert_allclose(forecast.position_in([0, 0.5]), [[200, 0, 0], [250, 0, 0]], atol=5)
    assert forecast.chance_in(0.5, (250, 0), 40) > 0.5


def test_an_engine_of_format_version_1_opens() -> None:
    """It is `after_rounds` of test_engine.py."""
    engine = Engine.load(FIXTURES / "v1" / "engine.model")
    np.testing.assert_array_equal(engine.predict([2], 3)[0].round(), [[3], [0], [1]])
    assert engine.behaviours("ada")[0][0] == "leave"

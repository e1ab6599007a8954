import pytest


@pytest.fixture
def known(tmp_path):
    path = tmp_path / "known.gmt"
    path.write_text("First\t\ta\tb\tc\td\te\nSecond\t\te\tf\tg\th\ti\n")
    return path

from xml.etree import ElementTree

from exabot_solver import Pancakes, Sliding
from tests.support.solitaires import deal


def labels(board):
    picture = ElementTree.fromstring(board._repr_svg_())
    return [text.text for text in picture.iterfind(".//{*}text") if text.text]


def test_a_notebook_shows_each_piece():
    assert labels(Sliding([[3, 1], [0, 2]])) == ["3", "1", "2"]
    assert labels(Pancakes([2, 3, 1])) == ["2", "3", "1"]
    assert len(labels(deal(1))) == 36 + len(["cell"])


def test_a_users_text_stays_text():
    assert labels(Pancakes(["<script>", "a&b\0"])) == ["<script>", "a&b"]

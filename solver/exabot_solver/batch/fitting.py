"""The one shape under which a file's first boards check themselves."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from more_itertools import peekable, unique_everseen

from exabot_solver.batch import shapes
from exabot_solver.batch.rows import MAX_BOARD_LINES, Row, upcoming
from exabot_solver.batch.shapes import APART, WHOLE_LINE, Shape
from exabot_solver.board_text import attempts_at, read_board
from exabot_solver.errors import Choice, ChoiceError, InputError, quoted
from exabot_solver.puzzles import CATCH_ALL, KnownBoard
from exabot_solver.text.fields import counts_up, split_fields
from exabot_solver.text.readings import DECLARED, UNCHECKED, Reading, one_board

SAMPLE_BOARDS = 20
_BOARDS_COMPARED = 5
_MAX_SLIP_SHARE = 0.25
_MIN_WORDS_EACH = 3
_MIN_WORDS_IN_ALL = 9
"""A few short lists may check themselves by chance, once a number is cut off each."""
_SMALL_NUMBER = re.compile(r'[\s,;"]*\d\d?[\s,;"]*(#.*)?')


class Fit(NamedTuple):
    """A shape, the kind of its boards, and how the first ones read."""

    shape: Shape
    kind: str
    """`UNCHECKED` takes any reading."""
    readings: Sequence[Reading]
    slips: int

    @property
    def checks_itself(self) -> bool:
        """Whether most of its boards do."""
        return 2 * sum(each.kind == UNCHECKED for each in self.readings) < len(self.readings)

    @property
    def has_few_slips(self) -> bool:
        return self.slips <= max(1, _MAX_SLIP_SHARE * (self.slips + len(self.readings)))

    @property
    def first_boards(self) -> tuple[KnownBoard, ...]:
        return tuple(each.board for each in self.readings[:_BOARDS_COMPARED])

    @property
    def word_counts(self) -> list[int]:
        return [len(str(each.board).split()) for each in self.readings]

    def read(self, block: Sequence[Row], meant: str | None) -> KnownBoard:
        """The block's board, if it is of the batch's kind."""
        own: list[Reading] = []
        if not meant and self.readings and self.readings[0].puzzle == CATCH_ALL:
            # Trying the other puzzles too is slower, and only needed to name a fault.
            with suppress(InputError):
                own = _of_kind(self.kind, _readings(self.shape, block, CATCH_ALL))
        found = own or _readings(self.shape, block, meant)
        if own := _of_kind(self.kind, found):
            board: KnownBoard = one_board(own)
            return board
        number, text = passage = self.shape.passage(block)
        if found and found[-1].kind != UNCHECKED:
            fault = f"{found[0].meaning} does not belong in a batch of {self.kind}"
        else:
            # This raises the fault of a mistyped board.
            read_board(passage, self.readings[0].puzzle if self.readings else meant)
            fault = f"{quoted(text)} is neither a whole board nor each of 1 to n once"
        choices = [Choice(each.kind, puzzle=each.puzzle) for each in found if not meant]
        raise ChoiceError(f"line {number}: {fault}", choices)


class Sample:
    """The first rows of a file, with what the options say about it."""

    def __init__(
        self, rows: "peekable[Row]", meant: str | None, has_skip: bool, fields: slice | None
    ) -> None:
        self.top = list(upcoming(rows, SAMPLE_BOARDS))
        self._rows, self._meant = rows, meant
        named = shapes.named_shape(self.top)
        # Below the lines that the user skips, a header counts only if it names fields.
        self._named = named = None if has_skip and named and named.fields == WHOLE_LINE else named
        self._fields = fields or (named.fields if named else WHOLE_LINE)
        self._may_cut = not (fields or named)
        titles = 0 if has_skip else shapes.most_rows_to_skip(self.top)
        self._skips = [named.skip] if named else range(titles + 1)

    def choose(self, preferred: str | None) -> Fit:
        """The only fit, or the only one of the `preferred` puzzle. Raises any doubt."""
        fits = self.fits()
        fits = [fit for fit in fits if fit.readings[0].puzzle == preferred] or fits
        if not fits:
            raise self._why_none_fits()
        if len(fits) == 1 and self.is_certain(fits[0]):
            return fits[0]
        fault = "can be read in more than one way" if fits[1:] else "may hold more than boards"
        raise ChoiceError(f"the batch {fault}", [self._choice(fit, fits) for fit in fits])

    def fits(self) -> list[Fit]:
        """The fits that give different boards. A shape with slips is no rival to a clean one."""
        found = [fit for skip in self._skips for fit in self._fits_below(skip)]
        found.sort(key=lambda fit: fit.slips)
        if any(fit.checks_itself and not fit.slips for fit in found):
            found = [fit for fit in found if not fit.slips]
        # A board a line needs no proof of its shape, so it may have more slips.
        best = [fit for fit in found if fit.has_few_slips]
        best = best or [fit for fit in found if self._is_by_line(fit.shape)]
        return list(unique_everseen(best, lambda fit: fit.first_boards))

    def is_certain(self, fit: Fit) -> bool:
        """Whether chance could hardly have produced it, given what it leaves out."""
        if fit.shape.fields != self._fields:
            is_enough = len(fit.readings) > 1 and sum(fit.word_counts) >= _MIN_WORDS_IN_ALL
            return fit.checks_itself and is_enough
        has_title = not self._named and not all(map(shapes.counts_in, self.top[: fit.shape.skip]))
        return not has_title or (fit.checks_itself and sum(fit.word_counts) >= _MIN_WORDS_EACH)

    def _by_line(self, skip: int) -> Shape:
        """A board a line, in the fields that the options or the header name."""
        return Shape(skip, 1, self._fields, shapes.headings_in(self.top, skip))

    def _is_by_line(self, shape: Shape) -> bool:
        return shape.height == 1 and shape.fields == self._fields

    def _fits_below(self, skip: int) -> list[Fit]:
        """Lines that check themselves whole are neither cut nor joined."""
        by_line = self._by_line(skip)
        found = self._fit(by_line)
        is_whole = any(fit.checks_itself and fit.has_few_slips for fit in found)
        # A count in front of 0 to n - 1 makes 0 to n, which checks itself too.
        may_hide_counts = "0" in self.top[skip].line.words and self._has_counts(skip)
        if self._may_cut and (not is_whole or may_hide_counts):
            for cut in shapes.cuts(self.top[skip]):
                fits = self._fit(by_line._replace(fields=cut))
                found += [fit for fit in fits if min(fit.word_counts) >= _MIN_WORDS_EACH]
        if all(fit.slips for fit in found):
            for height in shapes.heights(self.top[skip:]):
                found += self._fit(by_line._replace(height=height))
        return found

    def _fit(self, shape: Shape) -> list[Fit]:
        """The shape with each kind of board that outnumbers the other readings of its blocks."""
        takes_any_list = self._meant == CATCH_ALL and self._needs_no_check(shape)
        found, slips = list[list[Reading]](), 0
        for block, readings in self._read(shape):
            found.append(readings)
            slips += not any(takes_any_list or each.kind != UNCHECKED for each in readings)
            is_hopeless = slips > _MAX_SLIP_SHARE * SAMPLE_BOARDS or slips == len(found) > 2
            # A board on one line shows that the lines round it are slips, and no titles.
            is_one_line = len(block) == 1 and bool(readings)
            is_misfit = len(block) < shape.height or (shape.height == APART and is_one_line)
            if is_misfit or (is_hopeless and not self._is_by_line(shape)):
                return []
        counts = filter(None, map(shapes.counts_in, self.top[: shape.skip]))
        if len(found) < SAMPLE_BOARDS and any(len(found) not in each for each in counts):
            return []

        kinds = {each.kind for readings in found for each in readings} - {UNCHECKED, DECLARED}
        fits = []
        for kind in [UNCHECKED] if takes_any_list else sorted(kinds) or [DECLARED]:
            own = [each for readings in found for each in _of_kind(kind, readings)[:1]]
            others, unreadable = sum(map(bool, found)) - len(own), found.count([])
            if len(own) > others and 2 * len(own) >= others + unreadable:
                fits.append(Fit(shape, kind, own, others + unreadable))
        return fits

    def _needs_no_check(self, shape: Shape) -> bool:
        """Whether it leaves nothing out but an index that counts up, or each stack's count."""
        rows = [row.line.words for row in self.top[shape.skip :] if row.line.words]
        if shape.fields == slice(1, None) and not self._is_by_line(shape):
            return counts_up([words[0] for words in rows]) or self._has_counts(shape.skip)
        is_below_counts = shape.height == APART and any(len(words) > 1 for words in rows)
        return self._is_by_line(shape) or is_below_counts

    def _has_counts(self, skip: int) -> bool:
        """Whether the first number of each row counts the others."""
        lists = [row.line.words for row in self.top[skip:]]
        return len(lists) > 1 and all(words[:1] == [str(len(words) - 1)] for words in lists)

    def _read(self, shape: Shape) -> Iterator[tuple[list[Row], list[Reading]]]:
        rows = peekable(upcoming(self._rows, SAMPLE_BOARDS * MAX_BOARD_LINES))
        for block in islice(shape.blocks(rows), SAMPLE_BOARDS):
            readings: list[Reading] = []
            with suppress(InputError):
                readings = _readings(shape, block, self._meant)
            yield block, readings

    def _choice(self, fit: Fit, fits: Sequence[Fit]) -> Choice:
        """The options that give this fit and none of the others."""
        fields, row, first = fit.shape.fields, self.top[fit.shape.skip], fit.readings[0]
        last = fields.stop and fields.indices(len(split_fields(row.source)[0]))[1]
        has_skip = not self._named and any(each.shape.skip for each in fits)
        has_cut = any(each.shape.fields != self._fields for each in fits)
        return Choice(
            f"{first.meaning} first",
            "leave an empty line after each board" if fit.shape.height > 1 else "",
            "" if self._meant else first.puzzle,
            row.line.number - 1 if has_skip else "",
            f"{fields.start + 1}-{last or ''}" if has_cut else "",
        )

    def _why_none_fits(self) -> ChoiceError:
        """The first fault if a line is a board, and the first if a block of lines is."""
        by_line = self._by_line(self._skips[-1])
        error = self._first_fault(by_line) or ChoiceError("the count at the top is wrong")
        fault, choices = error.fault, [each for each in error.choices if not each.batch]
        may_be_blocks = self._may_cut and shapes.heights(self.top)
        if may_be_blocks and (in_blocks := self._first_fault(by_line._replace(height=APART))):
            fault += f"; or, if a board has several lines, {in_blocks.fault}"
        if self._may_cut and self.top[0].line.words:
            choices += [Choice("a header", skip="N"), Choice("more columns", columns="A-B")]
        return ChoiceError(f"the batch's boards cannot be found: {fault}", choices)

    def _first_fault(self, shape: Shape) -> ChoiceError | None:
        read = list(self._read(shape))
        checked = [each for _, readings in read for each in readings if each.kind != UNCHECKED]
        kind = UNCHECKED if self._meant else checked[0].kind if checked else DECLARED
        for block, _ in read:
            try:
                if shape.height != APART or 1 < len(block) <= shapes.MAX_HEIGHT:
                    Fit(shape, kind, checked, 0).read(block, self._meant)
            except InputError as error:
                return error if isinstance(error, ChoiceError) else ChoiceError(str(error))
        return None


def _readings(shape: Shape, block: Sequence[Row], meant: str | None) -> list[Reading]:
    """The boards that a block may be."""
    passage = shape.passage(block)
    if _SMALL_NUMBER.fullmatch(passage.text):
        raise block[0].line.fault("this number stands alone, but is not the count of the boards")
    return [r for r in attempts_at(passage, meant) if isinstance(r, Reading) and r.board]


def _of_kind(kind: str, found: Sequence[Reading]) -> list[Reading]:
    return [each for each in found if kind == UNCHECKED or each.kind in (kind, DECLARED)]

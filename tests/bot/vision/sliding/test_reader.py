def test_no_part_of_a_sudoku_is_a_board():
    lines = ["0093000700", "0000701000", "0000003240", "0000000000", "2000508930"]
    lines += ["0018900460", "0000605100", "4605180320", "5109024600"]
    with pytest.raises(UnreadableError):
        read_sliding(picture([list(map(int, line[:9])) for line in lines]))

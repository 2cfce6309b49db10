"""Runs the examples of search and production rules, and small sizes of the rule benchmarks."""

import json

from tests.support.program import ROOT, ProgramTest


class ExampleTest(ProgramTest):
    def lines(self, program: str, *arguments: str, stdin: str = "") -> list[str]:
        result = self.entail("-g", "main", "-t", "halt", ROOT / program, *arguments, stdin=stdin)
        self.assertEqual(result.stderr, "")
        return result.stdout.splitlines()

    def test_eight_puzzle(self) -> None:
        informed, blind = self.lines("examples/search/eight_puzzle.pl")
        self.assertEqual(informed, "[up,up,left,down,right], after expanding 6 boards")
        self.assertIn("[up,up,left,down,right]", blind)

    def test_missionaries(self) -> None:
        self.assertEqual(len(self.lines("examples/search/missionaries.pl")), 11)

    def test_hanoi(self) -> None:
        lines = self.lines("examples/search/hanoi.pl")
        self.assertEqual(sum("disc" in line and "primitive" in line for line in lines), 3)
        self.assertEqual(lines[-1], f"64 discs take {2**64 - 1:,} moves")

    def test_queens(self) -> None:
        boards = [json.loads(line) for line in self.lines("examples/search/queens.pl")]
        self.assertEqual([len(board) for board in boards], [6, 6, 6, 6, 100])
        for board in boards:
            for slope in (-1, 0, 1):
                lines = {column + slope * row for row, column in enumerate(board)}
                self.assertEqual(len(lines), len(board))

    def test_routes(self) -> None:
        routes = [line.split(": ")[1] for line in self.lines("examples/search/routes.pl")]
        cheapest, direct = "[cedar,fir,oak,pine], length 17", "[birch,elm,pine], length 20"
        self.assertEqual(routes, 3 * [cheapest] + 2 * [direct])

    def test_split_piles(self) -> None:
        self.assertEqual(
            [line.split("player ")[1] for line in self.lines("examples/search/split_piles.pl")],
            ["wins by 2+4", "loses", "loses"],
        )

    def test_tic_tac_toe_asks_again_and_punishes_a_mistake(self) -> None:
        lines = self.lines("examples/search/tic_tac_toe.pl", stdin="1\nwhat\n1\n2\n4\n")
        replies = [line for line in lines if "takes" in line]
        self.assertEqual(replies, ["o takes 5", "o takes 3", "o takes 7"])
        self.assertEqual(lines[-1], "o wins")

    def test_tic_tac_toe_ends_with_its_input(self) -> None:
        self.assertEqual(self.lines("examples/search/tic_tac_toe.pl")[-1], "goodbye")

    def test_stock(self) -> None:
        lines = self.lines("examples/rules/stock.pl")
        self.assertIn("sorry, bob: not enough rice", lines)
        self.assertEqual(lines[-1], "tea was ordered by restock because of [stock(tea,7)]")

    def test_seating_agrees_with_clips(self) -> None:
        self.assertEqual(
            self.lines("bench/rules/seating.pl", "--", "128"),
            ["plans 128", "good-pairs 127", "8766 rules fired"],
        )

    def test_warehouse_agrees_with_clips(self) -> None:
        self.assertEqual(
            self.lines("bench/rules/warehouse.pl", "--", "20000"),
            ["shipped 18137", "lapsed 1816", "revenue 98211051", "vouchers 39259"]
            + ["360268 rules fired"],
        )

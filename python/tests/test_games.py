import copy
import json
import pickle
from pathlib import Path
from xml.etree import ElementTree

import pytest

import pacplan


def follow(game, agent):
    while not game.over:
        game.step(agent.decide(game.board))
    return game


def test_berkeleys_scores_by_hand():
    game = pacplan.Game("%%%%%%%\n%.oP G%\n%%%%%%%", rules="berkeley")
    assert game.step("up") == pacplan.Events(-1, False, 0, False, False)
    assert game.step("left").power_pill
    assert game.board.ghosts == [pacplan.Ghost((3.5, 1), "left", 39, 0, (5, 1))]
    assert game.board.ghosts[0].edible
    assert game.step("left").points == 509
    assert (game.score, game.over, game.board.ending) == (507, True, "won")
    assert game.step("right").points == 0


def test_a_board_shows_the_maze(small):
    board = pacplan.Game(Path(small), rules={"lives": 2, "base": "berkeley"}).board
    text = Path(small).read_text()
    assert str(board) == text.strip()
    assert (board.width, board.height, board.pacman, board.lives) == (13, 7, (1, 5), 2)
    assert (len(board.walls), len(board.pills)) == (text.count("%"), text.count("."))
    assert board.power_pills == {(1, 1), (11, 5)}
    assert board.moves == ["up", "right"]
    assert (board.destination("up"), board.destination("down")) == ((1, 4), (1, 5))
    assert board.distances([board.pacman])[11, 1] == 14
    assert (board.after("up").score, board.score) == (9, 0)


def test_steered_ghosts_obey_or_the_game_stays_as_it_was(small):
    game = pacplan.Game(small, rules="berkeley")
    game.step("up", ghost_moves=["down"])
    assert game.board.ghosts[0].position == (11, 2)
    before = game.to_json()
    with pytest.raises(pacplan.InputError, match="cannot go left"):
        game.step("up", ghost_moves=["left"])
    with pytest.raises(pacplan.InputError, match="did you mean `left`"):
        game.step("lef")
    with pytest.raises(TypeError, match="a move is"):
        game.step(2)
    assert game.to_json() == before


def test_copies_and_saved_games_go_on_alike(run):
    game = pacplan.Game(seed=3, levels=1)
    for _ in range(30):
        game.step("left")
    game.save("state.json")
    copies = [
        game.copy(),
        copy.deepcopy(game),
        pickle.loads(pickle.dumps(game)),
        pacplan.Game.load("state.json"),
    ]
    ends = {follow(each, pacplan.Agent("greedy-lookahead")).to_json() for each in copies}
    assert len(ends) == 1
    assert game.board.ticks == 30
    assert game.copy(seed=9).to_json() == pacplan.Game.from_board(game.board, 9).to_json() != game.to_json()
    run("pacplan export --state state.json --out task")
    assert Path("task/problem.pddl").read_text(encoding="utf-8") == game.board.export().problem


def test_play_and_an_agent_that_is_followed_give_the_game_of_the_command(run):
    printed = json.loads(run("pacplan play --latency 2 --seed 4 --json").stdout)
    replay = pacplan.play(latency=2, seed=4)
    game = follow(pacplan.Game(seed=4), pacplan.Agent(latency=2, seed=4))
    assert printed["score"] == replay.score == game.score
    assert printed["planner_calls"] == replay.record["planner_calls"]
    replay.save("game.json")
    assert pacplan.Replay.load("game.json").game(replay.ticks).board == game.board


def test_an_agent_that_is_not_followed_still_gives_shortest_routes(small):
    game = pacplan.Game(small, rules={"base": "berkeley", "ghost_count": 0})
    agent = pacplan.Agent(avoid="none", optimal=True)
    for _ in range(12):
        advice = agent.decide(game.board)
        assert agent.decide(game.board) == advice
        game.step(next(move for move in game.board.moves if move != advice))
    shortest = game.board.ticks + len(game.board.route(optimal=True))
    assert follow(game, agent).board.ticks == shortest


def test_the_route_is_the_proven_optimum_and_clears_the_maze():
    game = pacplan.Game("ms-pacman-2", rules={"ghost_count": 0}, levels=1)
    route = game.board.route(domain="tiles", optimal=True)
    assert (len(route), route.solution.cost) == (279, 279)
    for move, place in zip(route.moves, route.places):
        game.step(move)
        assert game.board.pacman == place
    assert game.board.ending == "won"
    with pytest.raises(pacplan.PlannerError, match="gave up"):
        pacplan.Game().board.route(work_limit=1)


def test_a_board_is_built_from_another_engines_lists(small):
    ours = pacplan.Game(small, rules="berkeley").board
    parts = {"pills": ours.pills, "power_pills": ours.power_pills}
    first = pacplan.Board.build(walls=ours.walls, pacman=ours.pacman, ghosts=ours.ghosts, **parts)
    assert str(first) == str(ours)
    later = first.later(pills=[[2, 5]], pacman=(3, 5), ghosts=[(9, 3)], score=40)
    assert (later.route().moves, later.score) == (["left"], 40)
    on_a_pill = pacplan.Board.build(walls=ours.walls, pacman=ours.pacman, ghosts=[(11, 2)], **parts)
    assert on_a_pill.ghosts == [pacplan.Ghost((11, 2), start=(11, 1))]
    with pytest.raises(pacplan.InputError, match="not on the floor"):
        first.later(pacman=(0, 0), ghosts=ours.ghosts, **parts)


def test_pictures_are_well_formed(small):
    game = pacplan.Game(small)
    for thing in (game, game.board, game.board.route()):
        assert ElementTree.fromstring(thing._repr_svg_()).tag.endswith("svg")
    assert pacplan.play(maze=small, levels=1).gif(last=3).startswith(b"GIF89a")


def test_the_order_of_a_dictionary_of_rules_makes_no_difference():
    rules = pacplan.Game(rules={"blinky_fast_speed": 130, "ghost_speed": 120, "base": "berkeley"}).board.rules
    assert (rules["blinky_fast_speed"], rules["ghost_speed"], rules["lives"]) == (130, 120, 1)

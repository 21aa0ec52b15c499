from types import SimpleNamespace

import pytest
from pacai.pacman.bin import main as pacai_main

import pacplan

MOVES = {"North": "up", "South": "down", "East": "right", "West": "left", "Stop": None}
DIRECTIONS = {move: direction for direction, move in MOVES.items()}


def berkeley_state(board, pacman_start):
    """What `pacman.py` shows an agent, with y counting up. We may not ship that engine."""

    def flip(place):
        return place[0], board.height - 1 - place[1]

    def grid(places):
        return SimpleNamespace(height=board.height, asList=lambda: [flip(place) for place in places])

    def figure(position, heading, start, fright_ticks):
        return SimpleNamespace(
            getPosition=lambda: tuple(map(float, flip(position))),
            getDirection=lambda: DIRECTIONS[heading],
            start=SimpleNamespace(getPosition=lambda: flip(start)),
            scaredTimer=fright_ticks,
        )

    return SimpleNamespace(
        getWalls=lambda: grid(board.walls),
        getFood=lambda: grid(board.pills),
        getCapsules=grid(board.power_pills).asList,
        getPacmanPosition=lambda: flip(board.pacman),
        getPacmanState=lambda: figure(board.pacman, board.heading, pacman_start, 0),
        getGhostStates=lambda: [figure(g.position, g.heading, g.start, g.fright_ticks) for g in board.ghosts],
        getScore=lambda: float(board.score),
    )


def test_one_agent_plays_game_after_game_through_berkeleys_interface_as_it_does_here(small):
    agent = pacplan.berkeley.PlannerAgent(ghosts="directional", avoid="pursuit", time_limit="30", optimal=1)
    seen_half_steps = False
    for seed in range(3):
        game = pacplan.Game(small, rules="berkeley", ghosts="directional", seed=seed)
        here = pacplan.Agent(optimal=True)
        start = game.board.pacman
        first = pacplan.berkeley.board(berkeley_state(game.board, start))
        agent.registerInitialState(berkeley_state(game.board, start))
        while not game.over:
            state = berkeley_state(game.board, start)
            converted = pacplan.berkeley.board(state, first)
            assert (str(converted), converted.ghosts) == (str(game.board), game.board.ghosts)
            seen_half_steps |= sum(converted.ghosts[0].position) % 1 != 0
            move = MOVES[agent.getAction(state)]
            assert move == here.decide(game.board)
            game.step(move)
    assert seen_half_steps


@pytest.mark.parametrize("flags", ["", "--num-ghosts 1", "--isolation process"])
def test_the_agent_wins_inside_pacai(flags):
    line = (
        f"--ui null --board classic-small --num-games 2 --seed 1 --pacman pacplan.pacai.PlannerAgent {flags}"
    )
    _, results = pacai_main(line.split())
    assert [result.winning_agent_indexes for result in results] == [[0], [0]]


def test_pacai_passes_options_on():
    line = "--ui null --board search-tiny --pacman pacplan.pacai.PlannerAgent --agent-arg 0::avoid=none"
    _, [result] = pacai_main([*line.split(), "--agent-arg", "0::optimal=true"])
    # Ten pills and the win, less the 27 moves of the shortest route.
    assert result.score == 100 + 500 - 27

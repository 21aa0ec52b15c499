import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import pacplan

NAME = "pacplan/PacMan-v0"
KINDS = pytest.mark.parametrize(
    ("rules", "observation"),
    [(rules, kind) for rules in ("paper", "berkeley") for kind in ("compact", "grid")],
)


@KINDS
@pytest.mark.filterwarnings("error")
def test_check_env_passes(rules, observation):
    check_env(gymnasium.make(NAME, rules=rules, observation=observation).unwrapped)


@pytest.mark.parametrize("imports", ["pacplan, gymnasium", "gymnasium, pacplan"])
def test_the_order_of_imports_does_not_matter(imports):
    subprocess.run(
        [sys.executable, "-W", "error", "-c", f"import {imports}; gymnasium.make('{NAME}')"], check=True
    )


def test_to_import_pacplan_loads_no_other_package():
    script = "import pacplan, sys; assert not {'gymnasium', 'numpy', 'unified_planning'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


@KINDS
def test_the_native_vector_steps_as_gymnasiums_own_does(rules, observation, small):
    options = {"num_envs": 3, "maze": small, "rules": rules, "observation": observation}
    native = gymnasium.make_vec(NAME, **options)
    plain = gymnasium.make_vec(NAME, vectorization_mode="sync", **options)
    assert isinstance(native, pacplan.gym.PacManVectorEnv)
    assert native.observation_space == plain.observation_space
    np.testing.assert_equal(native.reset(seed=5), plain.reset(seed=5))
    endings = 0
    for actions in np.random.default_rng(0).integers(5, size=(600, 3), dtype=np.int32):
        ours = native.step(actions)
        np.testing.assert_equal(ours, plain.step(actions))
        assert ours[0] in native.observation_space
        endings += ours[2].sum()
    assert endings > 3
    mask = np.array([True, False, True])
    np.testing.assert_equal(
        native.reset(options={"reset_mask": mask}), plain.reset(options={"reset_mask": mask})
    )


def places(plane):
    return {(x, y) for y, x in np.argwhere(plane).tolist()}


def test_observations_say_what_the_board_does(small):
    world = {"maze": [small, "ms-pacman-1"], "levels": 2}
    grids = gymnasium.make(NAME, observation="grid", **world)
    vectors = gymnasium.make(NAME, **world)
    grids.reset(seed=1)
    vectors.reset(seed=1)
    game = pacplan.Game(seed=1, **world)
    agent = pacplan.Agent(avoid="planning:500")
    has_hunted = False
    while not game.over and game.board.ticks < 400:
        action = pacplan.ACTIONS.index(agent.decide(game.board))
        grid, reward, *_ = grids.step(action)
        vector = vectors.step(action)[0]
        assert reward == game.step(pacplan.ACTIONS[action]).points
        board, ghosts = game.board, game.board.ghosts
        assert places(grid[0, : board.height, : board.width]) == board.walls
        assert [places(plane) for plane in grid[1:4]] == [board.pills, board.power_pills, {board.pacman}]
        assert places(grid[4]) == {ghost.position for ghost in ghosts if ghost.dangerous}
        assert places(grid[5]) == {ghost.position for ghost in ghosts if ghost.edible}
        has_hunted |= grid[5].any()
        size = (board.width, board.height)
        assert tuple((vector[:2] * size).round()) == board.pacman
        assert vector[2:6].tolist() == [move in board.moves for move in pacplan.ACTIONS[:4]]
        for ghost, values in zip(ghosts, vector[8:32].reshape(4, 6)):
            assert (tuple((values[:2] * size).round()), *values[4:]) == (
                ghost.position,
                ghost.dangerous,
                ghost.edible,
            )
        assert vector[32:].sum() == len(board.pills) + len(board.power_pills)
    assert has_hunted
    assert game.board.level == 2


def test_the_expert_and_the_pddl_are_there_on_request(small):
    world = {"maze": small, "rules": "berkeley"}
    environment = gymnasium.make(NAME, expert=True, pddl="corridors", **world)
    _, info = environment.reset(seed=7)
    assert info["pddl"] == environment.unwrapped.game.board.export("corridors").problem
    total, terminated = 0, False
    while not terminated:
        assert info["expert_action"] == environment.unwrapped.expert_action()
        _, reward, terminated, _, info = environment.step(info["expert_action"])
        total += reward
    assert total == pacplan.play(avoid="planning", seed=7, **world).score > 500
    with pytest.raises(gymnasium.error.ResetNeeded):
        environment.step(0)

    many = gymnasium.make_vec(NAME, 2, expert=pacplan.Agent("greedy-lookahead"), pddl=True, **world)
    _, info = many.reset(seed=0)
    assert info["expert_action"].tolist() == many.expert_actions().tolist()
    assert info["pddl"][1] == many.game(1).board.export().problem


def test_the_tick_limit_truncates(small):
    environment = gymnasium.make(NAME, maze=small, rules={"ghost_count": 0, "level_ticks_per_tile": 1})
    environment.reset()
    flags = [environment.step(4)[2:4] for _ in range(40)]
    assert flags == [(False, False)] * 39 + [(False, True)]


def test_bad_actions_move_no_game():
    many = gymnasium.make_vec(NAME, 2)
    many.reset()
    for actions, error in [
        ([0, 5], ValueError),
        ([0, -1], ValueError),
        ([0], ValueError),
        ([0.5, 1], TypeError),
    ]:
        with pytest.raises(error):
            many.step(actions)
    assert many.game(0).board.ticks == 0


def test_a_frame_shows_pacman_where_he_is(small):
    environment = gymnasium.make(NAME, maze=[small, "ms-pacman-1"], render_mode="rgb_array")
    environment.reset()
    frame = environment.render()
    assert frame.shape == (31 * 12, 28 * 12, 3)
    assert frame[5 * 12 + 6, 1 * 12 + 6].tolist() == [255, 230, 0]

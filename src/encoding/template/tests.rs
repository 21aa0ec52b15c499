//! With its shortcuts, a template writes what the engine alone writes.

use super::*;
use crate::encoding::{Encoding, Request};
use crate::game::{State, World};
use crate::maze::Exits;

/// Boards with fewer and fewer pills, some of them with a way closed.
fn scenes(encoding: &Encoding) -> Vec<Arc<Scene>> {
    let world = World::paper();
    let mut state = State::new(&world);
    let mut scenes = Vec::new();
    for round in 0..3 {
        let board = world.board(&state);
        let exits = board.maze.exits(state.pacman());
        let closed: Exits = exits.iter().take(round % 2).collect();
        let request = Request { closed, attempt: 0 };
        let scene = Arc::new(Scene::new(board, request, encoding.mapping.clone()));
        for tile in scene.trail(10) {
            let step = scene.board().maze.direction(state.pacman(), tile);
            state.advance(&world, step, None);
        }
        scenes.push(scene);
    }
    scenes
}

fn assert_alike(template: &Template, scenes: &[Arc<Scene>]) {
    for scene in scenes {
        let [quick, slow] = [QUICK_NAME, NAME].map(|name| {
            let written = template.run(name, scene, Limits::of(scene));
            written.map_err(|error| error.kind())
        });
        assert_eq!(quick, slow, "{}", template.source.text);
    }
}

fn template(text: &str) -> Template {
    Template::parse(&Arc::new(Source::new("template", text))).unwrap()
}

#[test]
fn shipped_templates_write_the_same_with_shortcuts() {
    for name in Encoding::shipped() {
        let encoding = Encoding::open(name).unwrap();
        assert_alike(&encoding.template, &scenes(&encoding));
    }
}

#[test]
fn white_space_fares_the_same_with_shortcuts() {
    let scenes = scenes(&Encoding::open("tiles").unwrap());
    let signs = ["", "-", "+"];
    for gap in [
        "",
        " ",
        "\n",
        "  \n  ",
        "\r\n\t",
        " a\n\n",
        "\n {# note #} \n",
    ] {
        for (left, right) in signs
            .iter()
            .flat_map(|left| signs.map(|right| (left, right)))
        {
            let pieces = [
                "",
                "{%< for p in power_pills >%}",
                "{{< p.x >}}",
                "{%< if p.up >%}",
                "{%< else >%}",
                "{%< endif >%}",
                "{%< endfor >%}",
                "{{< ghosts | join(' ') >}}",
                "",
            ];
            let text = pieces.join(gap).replace('<', left).replace('>', right);
            assert_alike(&template(&text), &scenes[..1]);
        }
    }
}

#[test]
fn values_and_faults_are_the_same_with_shortcuts() {
    let scenes = scenes(&Encoding::open("timed").unwrap());
    for body in [
        "{{ t.name }} {{ t.pill }} {{ t.up }} {{ t.to_pill }} {{ heading }} {{ width }} {{ pacman.x }}",
        "{% for t in t.neighbours if not t.pill %}{{ t }}{% endfor %}{{ t }}",
        "{% for line in t.path | batch(3) if line %}{{ line | join(\", \") }};{% endfor %}",
        "{% for leg in legs %}{{ leg.risk }} {{ leg.cut_off }}{% if leg.prey %}!{% endif %}{% endfor %}",
        "{% for n in t.neighbours %}{{ n }}{{ t }}{% endfor %}{{ loop.index }}",
        "{% for n in t.neighbours %}{{ n }}{% else %}-{% endfor %}{{ ghosts | join('') }}",
        "{{ t.neighbours }}",
        "{% for points in ghost_points %}{{ points }}{{ t }}{% endfor %}",
        "{% for ghost in ghosts %}{{ ghost.predicted | join(' ') }}{% endfor %}",
        "{% set pills = t.path %}{% for p in pills %}{{ p }}{% endfor %}",
        "{% macro row(of) %}{{ of | join(' ') }}{% endmacro %}{{ row(t.path) }}{{ row([1, 2]) }}",
        "{{ {'a': {'b': '}} {{ pills | join(\" \") }}'}}.a.b }}{{ ghosts | join(' ') }}",
        "{# {{ pills | join(' ') }} #}{ {{ t }} }",
        "{% for n in [-3, 2.0, 1234567, true] %}{% for g in ghosts %}{{ n }}{% endfor %}{% endfor %}",
        "{% for c in corridors if c.pills %}{{ c.from }} {{ c.to }} {{ c.length }} {{ c.pills }}{% endfor %}",
        "{% for e in edges if e.to %}{{ e.from }}{{ e.to }}{% endfor %}{{ t.power_pill }}",
        "{% for leg in legs if leg.pills %}{{ leg.pills }} {{ leg.power_pill }}{% endfor %}",
        "{% for s in segments %}{{ s.pill }}{% endfor %}",
        "{{ t.length }}",
        "{{ t.colour }}",
        "{{ t.up.up.up.x }}",
        "{% for n in t %}{{ n }}{% endfor %}",
    ] {
        let text = format!("{{% for t in power_pills %}}{body}\n{{% endfor %}}");
        assert_alike(&template(&text), &scenes);
    }
}

#[test]
fn a_plain_loop_needs_almost_none_of_the_engines_fuel() {
    let encoding = Encoding::open("corridors").unwrap();
    let scene = &scenes(&encoding)[0];
    let fuel_used = |name| {
        let mut environment = encoding.template.environment.clone();
        environment.set_fuel(Some(FUEL));
        let root = Variables::new(scene.clone(), FUEL, BYTES as usize).root();
        let template = environment.get_template(name).unwrap();
        let rendered = template.render_captured(root).unwrap();
        rendered.state().fuel_levels().unwrap().0
    };
    assert!(5 * fuel_used(QUICK_NAME) < fuel_used(NAME));
}

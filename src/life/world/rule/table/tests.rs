use super::Table;
use crate::life::Rule;

const HEAD: &str = "@RULE Mine\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";
const TREE: &str = "@RULE Mine\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n";

/// The line, counted from 1, and the problem.
fn refusal(text: &str) -> (usize, String) {
    let mistake = Table::read(text).unwrap_err();
    let before = &text[..mistake.at.as_ptr().addr() - text.as_ptr().addr()];
    (1 + before.matches('\n').count(), mistake.problem)
}

#[test]
fn the_built_in_tables_do_what_their_first_lines_say() {
    let mut random = fastrand::Rng::with_seed(1);
    for name in ["WireWorld", "Immigration", "QuadLife"] {
        let rule: Rule = name.parse().unwrap();
        for _ in 0..20_000 {
            let mut any = || if random.bool() { 0 } else { random.u8(..rule.states() as u8) };
            let (state, around) = (any(), [(); 8].map(|()| any()));
            let count = |state| around.iter().filter(|&&one| one == state).count();
            let wanted = match (name, state, 8 - count(0)) {
                ("WireWorld", 3, _) if matches!(count(1), 1 | 2) => 1,
                ("WireWorld", ..) => [0, 2, 3, 3][usize::from(state)],
                (_, 0, 3) => (1..=4).max_by_key(|&colour| [1, 0, 2, 2][count(colour)]).unwrap(),
                (_, _, 2 | 3) => state,
                _ => 0,
            };
            assert_eq!(rule.next_state(state, around), wanted, "{name}: {state} {around:?}");
        }
    }
}

#[test]
fn the_first_transition_that_fits_wins_and_a_repeated_variable_is_one_state() {
    let lines = "var a={1,2}\nvar b={0,a}\n0,a,a,0,0,a # north and east\n0,a,b,0,0,1\n100002\n";
    let table =
        Table::read(&format!("{HEAD}{lines}@COLORS\n2 9 8 7 grey\n@NAMES\n1 live wire")).unwrap();
    let next = |state, north, east| table.next_state(state, [0, north, 0, 0, east, 0, 0, 0]);
    assert_eq!(
        [next(0, 2, 2), next(0, 2, 1), next(0, 0, 2), next(1, 0, 0), next(2, 0, 0)],
        [2, 1, 0, 2, 2]
    );
    assert_eq!(table.colours, [None, None, Some([9, 8, 7])]);
    assert_eq!([1, 2].map(|state| table.state_in_words(state)), ["live wire", "state 2"]);
}

#[test]
fn a_mistake_is_refused_with_its_line() {
    for (text, line, words) in [
        (format!("{HEAD}0,1,0,0,0,3"), 6, "a state from 0 to 2"),
        (format!("{HEAD}\n0,1,0,0,1"), 7, "4 neighbours"),
        (format!("{HEAD}0,x,0,0,0,1"), 6, "a variable"),
        (format!("{HEAD}var a={{1,2}}\n0,1,0,0,0,a"), 7, "does not stand before it"),
        (format!("{HEAD}var a={{}}"), 6, "a name and states"),
        (format!("{HEAD}0,0,0,0,0,1"), 2, "empty space"),
        (format!("{HEAD}symmetries:permute"), 6, "throughout"),
        (HEAD.replace("none", "rotate8"), 5, "no such symmetry"),
        (HEAD.replace("vonNeumann", "Margolus"), 4, "not Moore"),
        (HEAD.replace(":3", ":257"), 3, "2 to 256"),
        (HEAD.replace("Mine", "../Mine"), 1, "needs a name"),
        (HEAD.replace("@TABLE", "@TABEL"), 1, "starts with @TABLE"),
        (format!("{HEAD}1,{{0,1}},0,0,0,2"), 6, "a `var`"),
        (format!("{HEAD}1,0,0,0,0,0,0,0,0,2"), 6, "4 neighbours"),
        (format!("{HEAD}1000000002"), 6, "4 neighbours"),
        (TREE.replace("3 1 1", "3 1 0"), 8, "no earlier node of level 2"),
        (TREE.replace("1 0 1", "1 0"), 6, "2 numbers"),
        (TREE.replace("5 3 3\n", ""), 9, "its root"),
    ] {
        let (found, problem) = refusal(&text);
        assert!(found == line && problem.contains(words), "{found}: {problem}\n{text}");
    }
}

#[test]
fn a_table_that_would_be_vast_written_out_is_refused() {
    let states: Vec<_> = (0..256).map(|state| state.to_string()).collect();
    let variables =
        ['a', 'b', 'c', 'd', 'e'].map(|name| format!("var {name}={{{}}}\n", states.join(",")));
    for symmetries in ["none", "permute"] {
        let head =
            HEAD.replace(":3", ":256").replace("vonNeumann", "Moore").replace("none", symmetries);
        let (line, problem) = refusal(&format!("{head}{}a,a,b,b,c,c,d,d,e,e", variables.concat()));
        assert!(line == 11 && problem.contains("limit of 131072 transitions"), "{problem}");
    }
}

#[test]
fn no_damaged_table_panics_and_each_that_is_read_reads_back() {
    let mut random = fastrand::Rng::with_seed(2);
    let wires = "WireWorld".parse::<Rule>().unwrap().table().unwrap().text.clone();
    let pieces = [
        "\n",
        ",",
        "0",
        "2",
        "255",
        "256",
        "a",
        "é",
        "@",
        "#",
        ":",
        "{",
        " ",
        "-1",
        "99999999999999999999",
        "@TREE\n",
        "@ICONS\n",
        "var ",
    ];
    let mut accepted = 0;
    for round in 0..6000 {
        let mut text =
            [&wires, TREE, &format!("{HEAD}012011\n@COLORS\n1 2 3 4 5 6")][round % 3].to_owned();
        for _ in 0..random.u8(1..4) {
            let start = text.floor_char_boundary(random.usize(5..text.len().max(6)));
            let end = text.floor_char_boundary(start + random.usize(..4));
            text.replace_range(start..end, pieces[random.usize(..pieces.len())]);
        }
        let Ok(table) = Table::read(&text) else { continue };
        let mut any = || random.u16(..table.states) as u8;
        assert!(u16::from(table.next_state(any(), [(); 8].map(|()| any()))) < table.states);
        assert_eq!(Table::read(&table.text).unwrap(), table);
        accepted += 1;
    }
    assert!((500..5500).contains(&accepted), "{accepted}");
}

use proptest::prelude::*;

use super::*;
use crate::games::othello::notation::{self, position};
use crate::text::Source;

fn lines(tree: &MoveTree<Square>) -> String {
    tree.write(|square| square.to_string())
}

fn only_game(text: &str) -> notation::ParsedGame {
    let source = Source::new("file", text.as_bytes().to_vec());
    let mut games = Vec::from_iter(notation::read(&source).unwrap());
    assert_eq!(games.len(), 1, "{text}");
    games.remove(0)
}

#[test]
fn variations_and_comments_are_read_as_other_programs_write_them() {
    let expected = "0 start Hello\n1 F5 on two lines\n2 D6\n3 C3 last\n2 F6 or this\n3 E6\n3 C4\n";
    for text in [
        "[Event \"x\"]\n{Hello} 1. f5! {on two\nlines} d6 $1 ({or} 1... f6 {this} 2. e6 (2. c4)) 2. c3 ; last\n",
        "(;GM[2]C[Hello];C[on two\nlines]B[fe](;W[df];B[cc]C[la\\\nst])(;W[ff]C[or this](;B[ef])(;B[cd])))",
    ] {
        assert_eq!(lines(&only_game(text).tree.unwrap()), expected, "{text}");
    }
}

/// Comments made of whatever means something in either format.
fn comment() -> impl Strategy<Value = String> {
    let pieces = [
        "{",
        "}",
        "(",
        ")",
        "[",
        "]",
        "\\",
        ";",
        " ",
        "\n",
        "f5",
        "1.",
        "é",
        "#",
        "%",
        "\"",
        "(;GM[2]",
        "[Event \"x\"]",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..5).prop_map(|it| it.concat())
}

proptest! {
    #![proptest_config(crate::testing::seeded(150))]

    #[test]
    fn export_then_import_gives_the_same_tree(
        starts_late: bool,
        steps in prop::collection::vec((0..4_usize, 0..20_usize, comment()), 0..40),
    ) {
        // The late position has White to move, passes and ends.
        let late = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXXXXXOXOXXXXXXOOO-XOOOOO-- O";
        let start = if starts_late { position::read(late).unwrap().0 } else { Position::START };
        let board_at = |tree: &MoveTree<Square>, nodes: &[NodeId]| {
            let mut board = GameState::starting_at(start);
            tree.moves(nodes).into_iter().for_each(|square| board.play(square).unwrap());
            board
        };
        let (mut tree, mut node) = (MoveTree::default(), NodeId::ROOT);
        for (action, choice, text) in steps {
            let legal = Vec::from_iter(board_at(&tree, &tree.path(node)).position.legal_moves());
            if action == 0 || legal.is_empty() {
                tree.set_comment(node, &text);
                node = tree.preorder().nth(choice).unwrap_or(node);
            } else {
                node = tree.add(node, legal[choice % legal.len()]);
            }
        }
        let board = board_at(&tree, &tree.line(NodeId::ROOT));
        let mut details = Details::default();
        details.set_player(Color::Black, "A] (;GM[2] \\ \"b\"");
        for write in [write_pgn, write_sgf] {
            let text = write(&tree, &board, &details);
            let game = only_game(&text);
            prop_assert_eq!(game.replay(), Ok(board.clone()), "{}", text);
            prop_assert_eq!(&game.details, &details, "{}", text);
            let expected = tree.is_annotated().then(|| lines(&tree));
            prop_assert_eq!(game.tree.as_deref().map(lines), expected, "{}", text);
        }
    }
}

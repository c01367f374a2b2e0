//! The searches and the BFS judge against independent implementations.

use std::collections::{HashSet, VecDeque};

use mazegrade::judge::maze::Destination;
use mazegrade::maze::list::Unfair;
use mazegrade::maze::{ListMaze, Location, Order};
use mazegrade::results::Verdict;
use proptest::prelude::*;

use crate::models::*;
use crate::support::*;

fn moves(order: Order) -> [Cell; 4] {
    order.0.map(|direction| (direction.offset().0.into(), direction.offset().1.into()))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_linear_search_finds_the_literal_path(maze in list_mazes()) {
        let literal = literal(&maze, &RIGHT_DOWN_LEFT_UP);
        prop_assert_eq!(cells(&maze.solve().unwrap_or_default()), literal.path);
        prop_assert_eq!(maze.literal_steps(literal.steps), Some(literal.steps));
        if let Some(fewer) = literal.steps.checked_sub(1) {
            prop_assert_eq!(maze.literal_steps(fewer), None);
        }
    }

    #[test]
    fn other_orders_find_their_literal_path(maze in list_mazes(), rank in 0..24_usize) {
        let order = Order::all().nth(rank).unwrap();
        prop_assert_eq!(cells(&maze.first_path(order).unwrap_or_default()), literal(&maze, &moves(order)).path);
    }

    #[test]
    fn the_depth_first_search_agrees_with_pathfinding(maze in list_mazes()) {
        let neighbors = |&at: &Cell| list_neighbors(&maze, at, &RIGHT_DOWN_LEFT_UP);
        let theirs = pathfinding::prelude::dfs(cell(maze.start), neighbors, |&at| at == cell(maze.end));
        prop_assert_eq!(maze.solve().as_deref().map(cells), theirs);
    }

    #[test]
    fn the_breadth_first_search_agrees_with_pathfinding_and_a_queue(maze in grid_mazes(12, 12)) {
        let Some((start, finish)) = maze.ends() else { return Ok(()) };
        let (start, finish) = (cell(start), cell(finish));
        let neighbors = |at| grid_neighbors(maze.grid(), at, &[(-1, 0), (0, -1), (1, 0), (0, 1)]);
        let theirs = pathfinding::prelude::bfs(&start, |&at: &Cell| neighbors(at), |&at| at == finish);
        prop_assert_eq!(maze.distance(), theirs.map(|path| path.len() - 1));
        let (queued, _) = explore((start, finish), neighbors, VecDeque::pop_front);
        prop_assert_eq!(cells(&maze.solve().unwrap_or_default()), queued);
    }

    #[test]
    fn every_neighbor_order_passes_the_bfs_judge(maze in grid_mazes(6, 7)) {
        let Some((start, finish)) = maze.ends() else { return Ok(()) };
        let case = bfs_case("", Destination::File, maze.grid().to_text());
        for order in Order::all() {
            let neighbors = |at| grid_neighbors(maze.grid(), at, &moves(order));
            let (path, _) = explore((cell(start), cell(finish)), neighbors, VecDeque::pop_front);
            prop_assert_eq!(case.on(with_marks(maze.grid(), inner(&path)).to_text()).verdict, Verdict::Pass);
        }
    }

    #[test]
    fn the_bfs_judge_passes_just_the_shortest_paths_among_all_markings(maze in grid_mazes(3, 4)) {
        let Some((start, finish)) = maze.ends() else { return Ok(()) };
        let grid = maze.grid();
        let mut paths = all_paths(grid, vec![cell(start)], cell(finish));
        let shortest = paths.iter().map(Vec::len).min();
        paths.retain(|path| Some(path.len()) == shortest);
        let mut right: HashSet<_> = paths.iter().map(|path| with_marks(grid, inner(path))).collect();
        if right.is_empty() {
            right.insert(grid.clone());
        }

        let case = bfs_case("", Destination::File, grid.to_text());
        let open: Vec<Cell> = grid.find(b'.').map(cell).collect();
        for subset in 0..1 << open.len() {
            let marks: Vec<Cell> = (0..open.len()).filter(|bit| subset >> bit & 1 == 1).map(|bit| open[bit]).collect();
            let answer = with_marks(grid, &marks);
            let verdict = if right.contains(&answer) { Verdict::Pass } else { Verdict::WrongAnswer };
            prop_assert_eq!(case.on(answer.to_text()).verdict, verdict);

            let shared = |path: &[Cell]| path.iter().filter(|at| marks.contains(at)).count();
            let closest = maze.closest_shortest_path(&answer).as_deref().map(cells);
            prop_assert!(closest.as_ref().is_none_or(|path| paths.contains(path)));
            prop_assert_eq!(closest.as_deref().map(shared), paths.iter().map(|path| shared(path)).max());
        }
    }
}

#[test]
fn there_are_24_different_orders() {
    let orders: HashSet<Order> = Order::all().collect();
    assert_eq!(orders.len(), 24);
    assert!(orders.iter().all(|order| HashSet::from(order.0).len() == 4));
}

#[test]
fn coordinates_do_not_wrap_at_the_ends_of_their_range() {
    for (start, end) in [((0, i32::MAX), (0, i32::MIN)), ((i32::MIN, 0), (i32::MAX, 0))] {
        let (start, end) = (Location::new(start.0, start.1), Location::new(end.0, end.1));
        assert_eq!(ListMaze { locations: vec![start, end], start, end }.solve(), None);
    }
}

#[test]
fn a_closed_room_is_fair_up_to_five_by_five() {
    let five = list_maze("S....#F .....## .....## .....## .....##");
    // Five steps for each of the 153,745 self-avoiding walks from a corner.
    assert_eq!(five.literal_steps(u64::MAX), Some(768_725));
    assert_eq!(five.check_fairness(), Ok(()));
    let six = list_maze("S.....#F ......## ......## ......## ......## ......##");
    assert_eq!(six.check_fairness(), Err(Unfair::TooManySteps { limit: 1_000_000 }));
}

#[test]
fn a_long_list_gets_fewer_steps_and_a_far_or_huge_one_is_unfair() {
    let mut maze = list_maze("S....#F .....## .....## .....## .....##");
    maze.locations.resize(1000, Location::new(10_000, -10_000));
    assert_eq!(maze.check_fairness(), Err(Unfair::TooManySteps { limit: 500_000 }));
    maze.locations.push(Location::new(0, -10_001));
    assert_eq!(maze.check_fairness(), Err(Unfair::FarLocation(Location::new(0, -10_001))));
    maze.locations.resize(10_001, maze.start);
    assert_eq!(maze.check_fairness(), Err(Unfair::TooManyCells(10_001)));
}

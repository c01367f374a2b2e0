//! What to tell a student about each fault. The first sentence must do as a headline.

use super::ListFault;
use crate::maze::Direction::{Down, Left, Right, Up};
use crate::maze::Order;

pub fn advice(fault: ListFault, alike: &[ListFault]) -> String {
    let fixed = match fault {
        ListFault::NeighborOrder(_) => {
            let order = |fault: &ListFault| {
                if let ListFault::NeighborOrder(order) = fault { Some(*order) } else { None }
            };
            return on_order(&alike.iter().filter_map(order).collect::<Vec<_>>());
        }
        ListFault::Reversed => {
            "You print the path backward. The start is at the bottom of the stack, so print from the bottom to the top."
        }
        ListFault::SwappedInOutput | ListFault::SwappedInInput => {
            "You swap rows and columns. Each location is the row and then the column, both when you read it and when you print it."
        }
        ListFault::StartLeftOut => {
            "Your path leaves out the start. Check that the start is pushed, and that printing reaches the bottom of the stack."
        }
        ListFault::EndLeftOut => {
            "Your path leaves out the end. Push the end before you stop searching, and check that printing includes the top of the stack."
        }
        ListFault::BothEndsLeftOut => {
            "Your path leaves out the start and the end. Print every location on the stack."
        }
        ListFault::DeadEndsLeftIn(_) => {
            "Your path still holds the dead ends that you explored. Pop a location once it has no direction left, and print only what is on the stack at the end."
        }
        ListFault::AllPushed(..) => {
            "You push all the neighbours of a location at once. Push only one and go on from there; each entry of the stack remembers which direction it tries next."
        }
        ListFault::Shortest => {
            "You find a shortest path, not the first that a depth-first search finds. Use a stack, and follow each direction as far as it goes before trying the next."
        }
        ListFault::GivesUp | ListFault::StopsAtDeadEnd => {
            "Your search stops at the first dead end. Pop that location and try the next direction of the one before, and start every location that you push at its first direction. There is no path only once the stack is empty."
        }
        ListFault::DiagonalsLast | ListFault::DiagonalsClockwise => {
            "Your path takes diagonal steps. A step changes the row or the column, never both."
        }
    };
    fixed.to_owned()
}

/// Says only what holds for all of the `possible` orders.
fn on_order(possible: &[Order]) -> String {
    let right = Order::DFS;
    let pairs = (0..4).flat_map(|early| (early + 1..4).map(move |late| (right.0[late], right.0[early])));
    let mut inverted =
        pairs.filter(|&(late, early)| possible.iter().all(|order| order.tries_before(late, early)));
    let headline = match inverted.next() {
        Some((late, early)) => format!("You try {late} before {early}."),
        None => "You try the neighbours in the wrong order.".to_owned(),
    };
    let [order] = possible else { return format!("{headline} The order must be {right}.") };
    let other_cause = match order.0 {
        [Down, Right, Up, Left] => " Mixing up rows and columns has this effect: right is column + 1.",
        [Up, Left, Down, Right] => {
            " Pushing all four at once has this effect, as the last one pushed is tried first."
        }
        _ => "",
    };
    format!("{headline} Your order is {order}; it must be {right}.{other_cause}")
}

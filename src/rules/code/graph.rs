//! Cycles in a directed graph, found without recursion.

/// The groups of nodes that can all reach one another, each in order. `edges[n]` leave node `n`.
pub fn cycles(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    // Kosaraju's algorithm: in reverse order of finishing, each node gathers those that reach it.
    let mut seen = vec![false; edges.len()];
    let mut finished = Vec::with_capacity(edges.len());
    let mut arrivals = vec![Vec::new(); edges.len()];
    for start in 0..edges.len() {
        let mut path = Vec::new();
        if !std::mem::replace(&mut seen[start], true) {
            path.push((start, edges[start].iter()));
        }
        while let Some((node, rest)) = path.last_mut() {
            let node = *node;
            if let Some(&next) = rest.next() {
                arrivals[next].push(node);
                if !std::mem::replace(&mut seen[next], true) {
                    path.push((next, edges[next].iter()));
                }
            } else {
                finished.push(node);
                path.pop();
            }
        }
    }
    let mut groups = Vec::new();
    for start in finished.into_iter().rev() {
        let (mut group, mut pending) = (Vec::new(), vec![start]);
        while let Some(node) = pending.pop() {
            if std::mem::take(&mut seen[node]) {
                group.push(node);
                pending.extend(&arrivals[node]);
            }
        }
        if group.len() > 1 || group.first().is_some_and(|node| edges[*node].contains(node)) {
            group.sort_unstable();
            groups.push(group);
        }
    }
    groups.sort_unstable();
    groups
}

#[cfg(test)]
mod tests {
    use pathfinding::prelude::strongly_connected_components;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(8), ..Default::default() })]
        #[test]
        fn cycles_agree_with_an_independent_library(
            edges in prop::collection::vec(prop::collection::vec(0..12usize, 0..3), 12)
        ) {
            let nodes: Vec<usize> = (0..12).collect();
            let mut expected = strongly_connected_components(&nodes, |&node| edges[node].clone());
            expected.retain(|group| group.len() > 1 || edges[group[0]].contains(&group[0]));
            expected.iter_mut().for_each(|group| group.sort_unstable());
            expected.sort_unstable();
            prop_assert_eq!(super::cycles(&edges), expected);
        }
    }
}

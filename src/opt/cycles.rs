//! Finds the nodes of a directed graph that lie on a cycle, by Tarjan's search for strongly connected components.

const UNVISITED: usize = usize::MAX;
/// The number of a node whose component is complete. It is above all others, so it lowers no link.
const FINISHED: usize = usize::MAX - 1;

pub fn nodes_on_cycles(successors: &[Vec<usize>]) -> Vec<bool> {
    let mut is_on_cycle = vec![false; successors.len()];
    // A node's number is its index in `open`.
    let mut numbers = vec![UNVISITED; successors.len()];
    let mut open = Vec::new();
    // Each step of the path has a node, its next edge, and the lowest number that it is known to reach.
    let mut path: Vec<(usize, usize, usize)> = Vec::new();
    for root in 0..successors.len() {
        if numbers[root] == UNVISITED {
            path.push((root, 0, FINISHED));
        }
        while let Some((node, edge, lowest)) = path.last_mut() {
            if numbers[*node] == UNVISITED {
                numbers[*node] = open.len();
                open.push(*node);
            }
            if let Some(&next) = successors[*node].get(*edge) {
                *edge += 1;
                match numbers[next] {
                    UNVISITED => path.push((next, 0, FINISHED)),
                    number => *lowest = number.min(*lowest),
                }
                continue;
            }
            let (node, lowest) = (*node, *lowest);
            path.pop();
            is_on_cycle[node] = lowest <= numbers[node];
            if lowest >= numbers[node] {
                for member in open.drain(numbers[node]..) {
                    numbers[member] = FINISHED;
                }
            } else if let Some((_, _, outer)) = path.last_mut() {
                *outer = lowest.min(*outer);
            }
        }
    }
    is_on_cycle
}

#[cfg(test)]
mod tests {
    use super::nodes_on_cycles;

    #[test]
    fn a_node_between_two_cycles_is_on_neither() {
        let graph = [vec![1], vec![2], vec![1, 3], vec![4], vec![4, 5], vec![]];
        assert_eq!(
            nodes_on_cycles(&graph),
            [false, true, true, false, true, false]
        );
    }

    #[test]
    fn a_second_way_round_is_on_the_cycle() {
        let graph = [vec![1, 2], vec![0], vec![1], vec![2]];
        assert_eq!(nodes_on_cycles(&graph), [true, true, true, false]);
    }
}

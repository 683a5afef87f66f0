//! The control-flow graph of a function and its dominator tree. Both describe only the blocks that can be reached.

use super::{Block, Function, Terminator};

const UNREACHED: u32 = u32::MAX;

pub struct ControlFlow {
    /// The blocks in reverse postorder: each comes before its successors, except around a loop.
    pub order: Vec<Block>,
    positions: Vec<u32>,
    predecessor_starts: Vec<u32>,
    predecessors: Vec<(Block, u32)>,
}

impl ControlFlow {
    pub fn new(function: &Function) -> ControlFlow {
        let order = function.reverse_postorder();
        let mut positions = vec![UNREACHED; function.blocks.len()];
        let mut starts = vec![0; function.blocks.len() + 1];
        for (position, &block) in order.iter().enumerate() {
            positions[block.index()] = position as u32;
            function[block]
                .terminator
                .edges()
                .iter()
                .for_each(|edge| starts[edge.block.index()] += 1);
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each entry is now the end of its block's range, and filling the range backwards brings it to the start.
        let mut predecessors = vec![(Block::ENTRY, 0); total as usize];
        for &block in order.iter().rev() {
            for (index, edge) in function[block].terminator.edges().iter().enumerate() {
                starts[edge.block.index()] -= 1;
                predecessors[starts[edge.block.index()] as usize] = (block, index as u32);
            }
        }
        ControlFlow {
            order,
            positions,
            predecessor_starts: starts,
            predecessors,
        }
    }

    /// The edges into `block`, each as its source and its index there, with the sources in reverse postorder.
    pub fn predecessors(&self, block: Block) -> &[(Block, u32)] {
        let starts = &self.predecessor_starts[block.index()..];
        &self.predecessors[starts[0] as usize..starts[1] as usize]
    }

    /// The index of `block` in `order`.
    pub fn position(&self, block: Block) -> usize {
        self.positions[block.index()] as usize
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        self.positions[block.index()] != UNREACHED
    }

    /// Whether an edge comes to `block` from itself or a later block, as one does to the header of every loop.
    pub fn is_back_edge_target(&self, block: Block) -> bool {
        self.predecessors(block)
            .last()
            .is_some_and(|&(source, _)| self.position(source) >= self.position(block))
    }

    pub fn has_cycle(&self) -> bool {
        self.order
            .iter()
            .any(|&block| self.is_back_edge_target(block))
    }

    /// A quick guess at which blocks of `order` are in loops: those from a header down to its last back edge.
    pub fn looping_blocks(&self) -> impl Iterator<Item = bool> {
        self.order
            .iter()
            .enumerate()
            .scan(0, |loop_end, (position, &block)| {
                let last_source = self
                    .predecessors(block)
                    .last()
                    .map_or(0, |&(source, _)| self.position(source) + 1);
                *loop_end = last_source.max(*loop_end);
                Some(position < *loop_end)
            })
    }

    /// Finds the blocks that seldom run: those that follow only a throw or a cold block, or lead only to a dead end.
    pub fn cold_blocks(&self, function: &Function) -> Vec<bool> {
        let mut cold = vec![false; function.blocks.len()];
        for &block in &self.order[1..] {
            let is_cold_edge = |&(source, index): &(Block, u32)| {
                let unwinds =
                    index == 1 && matches!(function[source].terminator, Terminator::Invoke { .. });
                unwinds || cold[source.index()] || self.position(source) >= self.position(block)
            };
            cold[block.index()] =
                function[block].is_cold || self.predecessors(block).iter().all(is_cold_edge);
        }
        for &block in self.order[1..].iter().rev() {
            let terminator = &function[block].terminator;
            let only_cold_follows = terminator
                .edges()
                .iter()
                .all(|edge| cold[edge.block.index()]);
            cold[block.index()] |=
                only_cold_follows && !matches!(terminator, Terminator::Return(_));
        }
        cold
    }
}

impl Function {
    pub fn reverse_postorder(&self) -> Vec<Block> {
        let mut order = Vec::with_capacity(self.blocks.len());
        if self[Block::ENTRY].terminator.edges().is_empty() {
            order.push(Block::ENTRY);
            return order;
        }
        let mut seen = vec![false; self.blocks.len()];
        let mut stack = Vec::with_capacity(16);
        stack.push((Block::ENTRY, self[Block::ENTRY].terminator.edges()));
        while let Some((block, edges)) = stack.last_mut() {
            // The last edge is followed first, so that the first one's target comes first in the result.
            let Some((edge, rest)) = edges.split_last() else {
                order.push(*block);
                stack.pop();
                continue;
            };
            *edges = rest;
            if !std::mem::replace(&mut seen[edge.block.index()], true) {
                stack.push((edge.block, self[edge.block].terminator.edges()));
            }
        }
        order.reverse();
        order
    }
}

/// A block dominates another if every path from the entry to the other passes through it.
pub struct Dominators {
    parents: Vec<Block>,
    /// Numbers the tree in preorder: a block's descendants have the numbers from its first to below its second.
    intervals: Vec<(u32, u32)>,
}

impl Dominators {
    /// A block's parent is the nearest common ancestor of the sources of its forward edges. Back edges change nothing,
    /// unless a `goto` enters a loop from the side.
    pub fn new(flow: &ControlFlow) -> Dominators {
        let mut tree = GrowingTree::new(flow.positions.len());
        for &block in &flow.order[1..] {
            let sources = flow.predecessors(block).iter().map(|&(source, _)| source);
            let earlier =
                sources.take_while(|&source| flow.position(source) < flow.position(block));
            let parent = earlier.reduce(|first, second| tree.common_ancestor(first, second));
            tree.add(block, parent.expect("an earlier block reaches it"));
        }
        let dominators =
            Dominators::numbered(flow, tree.0.iter().map(|node| node.parent).collect());
        let is_settled = |&block: &Block| {
            !flow.is_back_edge_target(block)
                || flow
                    .predecessors(block)
                    .iter()
                    .all(|&(source, _)| dominators.dominates(dominators.parent(block), source))
        };
        if flow.order.iter().all(is_settled) {
            return dominators;
        }
        Dominators::numbered(flow, settle(flow, dominators.parents))
    }

    fn numbered(flow: &ControlFlow, parents: Vec<Block>) -> Dominators {
        let mut sizes = vec![1; parents.len()];
        for &block in flow.order[1..].iter().rev() {
            sizes[parents[block.index()].index()] += sizes[block.index()];
        }
        // The second number of an interval is the next free one, until every descendant has taken its share.
        let mut intervals = vec![(0, 1); parents.len()];
        for &block in &flow.order[1..] {
            let next = &mut intervals[parents[block.index()].index()].1;
            let first = std::mem::replace(next, *next + sizes[block.index()]);
            intervals[block.index()] = (first, first + 1);
        }
        Dominators { parents, intervals }
    }

    /// The immediate dominator. That of the entry is the entry.
    pub fn parent(&self, block: Block) -> Block {
        self.parents[block.index()]
    }

    pub fn dominates(&self, ancestor: Block, block: Block) -> bool {
        let (first, end) = self.intervals[ancestor.index()];
        (first..end).contains(&self.intervals[block.index()].0)
    }

    /// The blocks in preorder of the tree, with siblings in reverse postorder. Like `flow.order`, it puts every block
    /// after the sources of its forward edges, unless a `goto` has entered a loop from the side.
    pub fn preorder(&self, flow: &ControlFlow) -> Vec<Block> {
        let mut preorder = flow.order.clone();
        flow.order
            .iter()
            .for_each(|&block| preorder[self.intervals[block.index()].0 as usize] = block);
        preorder
    }
}

/// Raises parents until every edge agrees with them, as Cooper, Harvey and Kennedy do.
fn settle(flow: &ControlFlow, mut parents: Vec<Block>) -> Vec<Block> {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &block in &flow.order[1..] {
            let mut parent = parents[block.index()];
            for &(mut source, _) in flow.predecessors(block) {
                while source != parent {
                    let later = if flow.position(source) > flow.position(parent) {
                        &mut source
                    } else {
                        &mut parent
                    };
                    *later = parents[later.index()];
                }
            }
            changed |= std::mem::replace(&mut parents[block.index()], parent) != parent;
        }
    }
    parents
}

/// A tree that grows by leaves, in which any ancestor is a logarithmic number of steps away.
struct GrowingTree(Vec<TreeNode>);

#[derive(Clone, Copy)]
struct TreeNode {
    parent: Block,
    /// An ancestor 1, 3, 7, 15... levels up. How far depends on the depth alone.
    leap: Block,
    depth: u32,
}

impl GrowingTree {
    fn new(size: usize) -> GrowingTree {
        let root = TreeNode {
            parent: Block::ENTRY,
            leap: Block::ENTRY,
            depth: 0,
        };
        GrowingTree(vec![root; size])
    }

    fn node(&self, block: Block) -> TreeNode {
        self.0[block.index()]
    }

    fn add(&mut self, block: Block, parent: Block) {
        let near = self.node(parent);
        let middle = self.node(near.leap);
        let joins_two_leaps =
            near.depth - middle.depth == middle.depth - self.node(middle.leap).depth;
        let leap = if joins_two_leaps { middle.leap } else { parent };
        self.0[block.index()] = TreeNode {
            parent,
            leap,
            depth: near.depth + 1,
        };
    }

    fn common_ancestor(&self, first: Block, second: Block) -> Block {
        let depth = self.node(first).depth.min(self.node(second).depth);
        let [mut first, mut second] = [first, second].map(|block| self.ancestor_at(depth, block));
        while first != second {
            let (left, right) = (self.node(first), self.node(second));
            (first, second) = if left.leap == right.leap {
                (left.parent, right.parent)
            } else {
                (left.leap, right.leap)
            };
        }
        first
    }

    fn ancestor_at(&self, depth: u32, mut block: Block) -> Block {
        while self.node(block).depth > depth {
            let TreeNode { parent, leap, .. } = self.node(block);
            block = if self.node(leap).depth >= depth {
                leap
            } else {
                parent
            };
        }
        block
    }
}

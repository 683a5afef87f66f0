//! The ways through one iteration of an innermost loop, from its header to the block that jumps back.

use crate::ir::{Block, Function};

/// A set of the loop's blocks, by their indices.
type BlockSet = u32;

pub(super) struct Paths {
    blocks: Vec<Block>,
    /// Without the edges that leave the loop or go round again.
    successors: Vec<BlockSet>,
    /// A block other than the last can leave the loop.
    pub has_early_exit: bool,
}

impl Paths {
    /// `blocks` are in reverse postorder.
    pub fn new(function: &Function, blocks: &[Block]) -> Paths {
        let mut paths = Paths {
            blocks: blocks.to_vec(),
            successors: Vec::new(),
            has_early_exit: false,
        };
        for (index, &block) in blocks.iter().enumerate() {
            let targets = || {
                function[block]
                    .terminator
                    .edges()
                    .iter()
                    .map(|edge| edge.block)
            };
            paths.successors.push(paths.set_of(targets()) & !1);
            paths.has_early_exit |=
                index + 1 < blocks.len() && !targets().all(|target| blocks.contains(&target));
        }
        paths
    }

    /// Whether an iteration that goes round again must have run one of these blocks.
    pub fn all_pass_one_of(&self, blocks: impl IntoIterator<Item = Block>) -> bool {
        let last = 1 << (self.blocks.len() - 1);
        self.reached(1, self.set_of(blocks)) & last == 0
    }

    /// Whether one iteration can run `first` and also, in the same block or later, `second`.
    pub fn leads_to(&self, first: Block, second: Block) -> bool {
        self.reached(self.set_of([first]), 0) & self.set_of([second]) != 0
    }

    fn reached(&self, start: BlockSet, avoided: BlockSet) -> BlockSet {
        let mut reached = start & !avoided;
        for (index, &successors) in self.successors.iter().enumerate() {
            if reached >> index & 1 == 1 {
                reached |= successors & !avoided;
            }
        }
        reached
    }

    fn set_of(&self, blocks: impl IntoIterator<Item = Block>) -> BlockSet {
        let indices = blocks
            .into_iter()
            .filter_map(|block| self.blocks.iter().position(|&own| own == block));
        indices.fold(0, |set, index| set | 1 << index)
    }
}

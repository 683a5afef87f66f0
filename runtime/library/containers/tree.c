/* Red-black balancing for std::map and std::set: see include/bits/tree.h.
 *
 * No red node has a red child, and every path from the root down to a null passes equally many black nodes. Each
 * case is written once, for a `side` and its mirror image `!side`. */
#include "ring.h"
#include "runtime.h"

enum { LEFT, RIGHT };

typedef struct Node {
    RingLink ring;
    struct Node *parent;
    bool red;
    struct Node *child[2];
} Node;

typedef struct Tree {
    RingLink end;
    Node *root;
    size_t size;
} Tree;

static bool is_red(const Node *node) { return node && node->red; }

static int side_of(const Node *node) { return node == node->parent->child[RIGHT]; }

/* Hangs `replacement`, which may be null, where `node` hangs. */
static void replace(Tree *tree, Node *node, Node *replacement) {
    if (node->parent) node->parent->child[side_of(node)] = replacement;
    else tree->root = replacement;
    if (replacement) replacement->parent = node->parent;
}

static void set_child(Node *parent, int side, Node *child) {
    parent->child[side] = child;
    if (child) child->parent = parent;
}

/* Moves `node` down towards `side`. Its other child takes its place. */
static void rotate(Tree *tree, Node *node, int side) {
    Node *rising = node->child[!side];
    replace(tree, node, rising);
    set_child(node, !side, rising->child[side]);
    set_child(rising, side, node);
}

/* `node` is red, and so may its parent be. */
static void repair_red_pair(Tree *tree, Node *node) {
    while (is_red(node->parent)) {
        Node *parent = node->parent;
        Node *grandparent = parent->parent;
        int side = side_of(parent);
        Node *uncle = grandparent->child[!side];
        grandparent->red = true;
        if (is_red(uncle)) {
            parent->red = uncle->red = false;
            node = grandparent;
            continue;
        }
        if (side_of(node) != side) {
            rotate(tree, parent, side);
            parent = node;
        }
        parent->red = false;
        rotate(tree, grandparent, !side);
        break;
    }
    tree->root->red = false;
}

/* Paths through the child on `side` of `parent` have one black node too few. */
static void repair_missing_black(Tree *tree, Node *parent, int side) {
    for (;;) {
        Node *sibling = parent->child[!side];
        if (sibling->red) {
            sibling->red = false;
            parent->red = true;
            rotate(tree, parent, side);
            sibling = parent->child[!side];
        }
        if (is_red(sibling->child[LEFT]) || is_red(sibling->child[RIGHT])) {
            /* A rotation, or two if only the near nephew is red, brings a node over to the short side. */
            if (!is_red(sibling->child[!side])) rotate(tree, sibling, !side);
            Node *top = parent->child[!side];
            top->red = parent->red;
            parent->red = top->child[!side]->red = false;
            rotate(tree, parent, side);
            return;
        }
        /* Shorten the sibling's paths too, and let the parent make up for both. */
        sibling->red = true;
        if (parent->red || !parent->parent) {
            parent->red = false;
            return;
        }
        side = side_of(parent);
        parent = parent->parent;
    }
}

void __minicpp_tree_insert(Tree *tree, RingLink *following, Node *node) {
    RingLink *preceding = following->previous;
    *node = (Node){.red = true};
    /* Of two neighbours in sorted order, exactly one has a free slot that faces the other. */
    if (!tree->root) tree->root = node;
    else if (following != &tree->end && !((Node *)following)->child[LEFT]) set_child((Node *)following, LEFT, node);
    else set_child((Node *)preceding, RIGHT, node);

    ring_join(preceding, &node->ring);
    ring_join(&node->ring, following);
    tree->size++;
    repair_red_pair(tree, node);
}

/* Takes out a node that has at most one child. */
static void unhook(Tree *tree, Node *node) {
    Node *child = node->child[LEFT] ? node->child[LEFT] : node->child[RIGHT];
    Node *parent = node->parent;
    int side = parent && side_of(node);
    replace(tree, node, child);
    if (child) child->red = false;
    else if (parent && !node->red) repair_missing_black(tree, parent, side);
}

void __minicpp_tree_remove(Tree *tree, Node *node) {
    if (node->child[LEFT] && node->child[RIGHT]) {
        /* The successor has no left child, so it can leave its own place and take this one. */
        Node *successor = (Node *)node->ring.next;
        unhook(tree, successor);
        replace(tree, node, successor);
        set_child(successor, LEFT, node->child[LEFT]);
        set_child(successor, RIGHT, node->child[RIGHT]);
        successor->red = node->red;
    } else {
        unhook(tree, node);
    }
    ring_join(node->ring.previous, node->ring.next);
    tree->size--;
}

void __minicpp_tree_swap(Tree *a, Tree *b) {
    __minicpp_ring_swap(&a->end, &b->end);
    Tree saved = *a;
    a->root = b->root;
    a->size = b->size;
    b->root = saved.root;
    b->size = saved.size;
}

/* Where a node has its parent, the end has the root, and it is no child of that. */
bool __minicpp_tree_is_end(const RingLink *link) {
    const Node *node = (const Node *)link;
    if (!node->parent) return node->ring.next == &node->ring;
    return node->parent->child[LEFT] != node && node->parent->child[RIGHT] != node;
}

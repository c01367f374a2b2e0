// Example submission: traces the path back even when the finish was never reached, and follows a null pointer.
#include <stdio.h>
#include <stdlib.h>

struct node {
    char mark;
    struct node *parent, *next_in_queue;
};

static struct node *tail;

static void visit(struct node *node, struct node *parent) {
    if (node->mark == '#' || node->parent) return;
    node->parent = parent;
    tail = tail->next_in_queue = node;
}

int main(int argc, char **argv) {
    int rows, cols;
    if (argc < 3 || !freopen(argv[1], "r", stdin) || scanf("%d%d", &rows, &cols) < 2) return 1;
    struct node *nodes = calloc(rows * cols, sizeof *nodes), *end = nodes + rows * cols, *start = NULL, *finish = NULL;
    for (struct node *node = nodes; node < end && scanf(" %c", &node->mark) == 1; node++) {
        if (node->mark == 'S') start = node;
        if (node->mark == 'F') finish = node;
    }

    if (start && finish) {
        tail = start->parent = start;
        for (struct node *node = start; node; node = node->next_in_queue) {
            const int row = (node - nodes) / cols, col = (node - nodes) % cols;
            if (row > 0) visit(node - cols, node);
            if (col > 0) visit(node - 1, node);
            if (row < rows - 1) visit(node + cols, node);
            if (col < cols - 1) visit(node + 1, node);
        }
        for (struct node *node = finish->parent; node != start; node = node->parent) node->mark = '*';

        if (!freopen(argv[2], "w", stdout)) return 1;
        printf("%d %d", rows, cols);
        for (int i = 0; i < rows * cols; i++) printf(i % cols ? "%c" : "\n%c", nodes[i].mark);
        putchar('\n');
    }
    free(nodes);
    return 0;
}

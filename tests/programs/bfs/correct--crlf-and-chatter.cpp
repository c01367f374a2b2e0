#include <cstdio>
struct Node { char c; Node *link[4], *back, *next; };
int main(int, char **argv) {
    printf("Welcome to the maze solver!\n");
    FILE *f = fopen(argv[1], "r");
    int h, w;
    fscanf(f, "%d %d", &h, &w);
    Node *all = new Node[h * w](), *s = nullptr, *e = nullptr;
    for (int i = 0; i < h * w; i++) {
        Node *n = all + i;
        fscanf(f, " %c", &n->c);
        if (i % w) n->link[3] = n - 1, n[-1].link[0] = n;
        if (i >= w) n->link[1] = n - w, n[-w].link[2] = n;
        if (n->c == 'S') s = n;
        if (n->c == 'F') e = n;
    }
    if (!s || !e) return puts("That maze is not valid."), 0;
    Node *last = e->back = e;
    for (Node *n = e; n; n = n->next)
        for (Node *o : n->link)
            if (o && o->c != '#' && !o->back) o->back = n, last = last->next = o;
    if (!s->back) return puts("Sorry, no way through."), 0;
    for (Node *n = s->back; n != e; n = n->back) n->c = '*';
    f = fopen(argv[2], "wb");
    fprintf(f, "%d %d\r\n", h, w);
    for (int i = 0; i < h * w; i++) fprintf(f, (i + 1) % w ? "%c" : "%c\r\n", all[i].c);
}

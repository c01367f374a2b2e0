#include <cstdio>
#include <set>
typedef std::pair<int, int> Loc;
struct Link { Loc at; Link *next; };
void show(Link *l) {
    if (l->next == nullptr) return;
    show(l->next);
    printf("%d %d\n", l->at.first, l->at.second);
}
int main() {
    int count;
    Loc l, end;
    std::set<Loc> valid, seen;
    scanf("%d", &count);
    while (count-- && scanf("%d%d", &l.first, &l.second)) valid.insert(l);
    scanf("%d%d%d%d", &l.first, &l.second, &end.first, &end.second);
    Link *head = new Link{l, nullptr};
    seen.insert(l);
    while (head && head->at != end) {
        auto [r, c] = head->at;
        Link *was = head;
        for (Loc n : {Loc(r, c + 1), Loc(r + 1, c), Loc(r, c - 1), Loc(r - 1, c)})
            if (valid.count(n) && seen.insert(n).second) { head = new Link{n, head}; break; }
        if (head == was) head = head->next;
    }
    if (head) { puts("Solution found:"); show(head); }
    else puts("No solution found");
}

#include <cstdio>
#include <set>
struct Node { int r, c, d; Node *below; };
int main() {
    std::set<long long> fresh;
    int n, r, c, er, ec;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) { scanf("%d %d", &r, &c); fresh.insert(r * 100000LL + c); }
    scanf("%d %d %d %d", &r, &c, &er, &ec);
    Node *top = new Node{r, c, 0, nullptr};
    fresh.erase(r * 100000LL + c);
    while (top && (top->r != er || top->c != ec)) {
        r = top->r, c = top->c;
        switch (top->d++) {
            case 0: c++; break;
            case 1: r++; break;
            case 2: c--; break;
            case 3: r--; break;
            default: top = top->below; continue;
        }
        if (fresh.erase(r * 100000LL + c)) top = new Node{r, c, 0, top};
    }
    puts(top ? "Solution found:" : "No solution found");
    for (Node *p = top; p; p = p->below) printf("%d %d\n", p->r, p->c);
}

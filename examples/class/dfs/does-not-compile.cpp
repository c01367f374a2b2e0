// Example submission: a missing semicolon stops the build.
#include <iostream>

int main() {
    int count = 0
    std::cin >> count;
    return 0;
}

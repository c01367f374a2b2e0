// Test driver for LocationStack and its nodes. A case is a list of commands; `stack` sets up the stack that the
// later ones use, from the bottom to the top.
#include "dfs-support.h"

#include "stack-proj1.h"

using namespace milestone;

namespace {

struct NodeFields : LocationStackNode {
    static constexpr auto LOCATION = &NodeFields::location;
    static constexpr auto NEXT = &NodeFields::nextNode;
};

// Sets the members again, so that a faulty constructor does not fail the other methods' cases.
LocationStackNode *make_node(const Location &location, LocationStackNode *next) {
    LocationStackNode *node = new LocationStackNode(location, next);
    node->*NodeFields::LOCATION = location;
    node->*NodeFields::NEXT = next;
    return node;
}

struct OpenStack : LocationStack {
    // Null, unless the student keeps a sentinel node under the entries.
    LocationStackNode *const bottom = top;

    void fill() {
        int count = 0;
        cin >> count;
        for (top = bottom; count > 0; count--) top = make_node(read_location(), top);
    }

    string contents() const {
        // No case has this many entries, so more means that the nodes form a loop.
        int allowed = 100;
        string text;
        for (LocationStackNode *node = top; node != bottom && node != nullptr; node = node->*NodeFields::NEXT) {
            if (allowed-- == 0) return "[an endless chain]";
            text = coordinates(node->*NodeFields::LOCATION) + (text.empty() ? "" : " ") + text;
        }
        return "[" + text + "]";
    }

    const Location &newest() const { return top->*NodeFields::LOCATION; }
};

void report_construction() {
    LocationStackNode *untouched;
    memset(&untouched, static_cast<int>(Memory::Dirty), sizeof untouched);
    cout << "LocationStack() sets top: " << truth(construct<OpenStack>(Memory::Dirty).bottom != untouched) << endl;
}

void report_destruction() {
    const long before = live_blocks;
    OpenStack &stack = construct<OpenStack>(Memory::Zeroed);
    stack.fill();
    stack.~OpenStack();
    cout << "~LocationStack() leaves " << live_blocks - before << " nodes unfreed" << endl;
}

void report_node(const string &method) {
    const Location location = read_facing();
    LocationStackNode *other = make_node(Location(), nullptr);
    if (method == "LocationStackNode") {
        LocationStackNode *node = new LocationStackNode(location, other);
        cout << "LocationStackNode() stores " << facing(node->*NodeFields::LOCATION) << endl;
        cout << "LocationStackNode() stores the next node: " << truth(node->*NodeFields::NEXT == other) << endl;
    } else if (method == "getLocation") {
        cout << "getLocation() returns " << facing(make_node(location, other)->getLocation()) << endl;
    } else if (method == "getNextNode") {
        cout << "getNextNode() returns the next node: " << truth(make_node(location, other)->getNextNode() == other)
             << endl;
    } else {
        LocationStackNode *node = make_node(location, nullptr);
        node->setNextNode(other);
        cout << "setNextNode() stores a node: " << truth(node->*NodeFields::NEXT == other) << endl;
        node->setNextNode(nullptr);
        cout << "setNextNode() stores null: " << truth(node->*NodeFields::NEXT == nullptr) << endl;
    }
}

}  // namespace

int main() {
    OpenStack &stack = construct<OpenStack>(Memory::Zeroed);
    for (string command; cin >> command;) {
        const string before = stack.contents();
        if (command == "stack") {
            stack.fill();
        } else if (command == "push") {
            const Location location = read_facing();
            stack.push(location);
            cout << "push" << coordinates(location) << " on " << before << " leaves " << stack.contents() << endl;
            cout << "push" << coordinates(location) << " puts on top " << facing(stack.newest()) << endl;
        } else if (command == "pop") {
            stack.pop();
            cout << "pop() on " << before << " leaves " << stack.contents() << endl;
        } else if (command == "pop-frees") {
            const long live = live_blocks;
            stack.pop();
            const long freed = live - live_blocks;
            cout << "pop() on " << before << " frees " << freed << " node" << endl;
        } else if (command == "getTop") {
            cout << "getTop() on " << before << " returns " << coordinates(stack.getTop()) << endl;
        } else if (command == "isEmpty") {
            cout << "isEmpty() on " << before << " returns " << truth(stack.isEmpty()) << endl;
        } else if (command == "isOn") {
            const Location location = read_location();
            cout << "isOn" << coordinates(location) << " on " << before << " returns " << truth(stack.isOn(location))
                 << endl;
        } else if (command == "operator<<") {
            cout << "operator<< on " << before << " writes \"" << words(written<LocationStack>(stack)) << '"' << endl;
            cout << "operator<< leaves " << stack.contents() << endl;
        } else if (command == "operator<<result") {
            report_output_result<LocationStack>(stack);
        } else if (command == "LocationStack") {
            report_construction();
        } else if (command == "~LocationStack") {
            report_destruction();
        } else if (command == "LocationStackNode" || command == "getLocation" || command == "getNextNode" ||
                   command == "setNextNode") {
            report_node(command);
        } else {
            return unknown_command(command);
        }
    }
    return 0;
}

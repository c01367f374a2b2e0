// Example submission: a correct LocationStack class, in the course's four-file layout.
#include "stack-proj1.h"

LocationStack::LocationStack() : top(NULL) {}

LocationStack::~LocationStack() { delete top; }

void LocationStack::push(const Location &loc) { top = new LocationStackNode(loc, top); }

void LocationStack::pop() {
    LocationStackNode *removed = top;
    top = removed->getNextNode();
    removed->setNextNode(NULL);
    delete removed;
}

const Location &LocationStack::getTop() const { return top->getLocation(); }

bool LocationStack::isEmpty() const { return top == NULL; }

bool LocationStack::isOn(const Location &loc) const {
    for (LocationStackNode *node = top; node != NULL; node = node->getNextNode()) {
        if (node->getLocation() == loc) {
            return true;
        }
    }
    return false;
}

ostream &operator<<(ostream &os, const LocationStack &s) {
    LocationStack reversed;
    for (LocationStackNode *node = s.top; node != NULL; node = node->getNextNode()) {
        reversed.push(node->getLocation());
    }
    for (; !reversed.isEmpty(); reversed.pop()) {
        os << reversed.getTop() << '\n';
    }
    return os;
}

LocationStackNode::LocationStackNode(const Location &loc, LocationStackNode *next) : location(loc), nextNode(next) {}

LocationStackNode::~LocationStackNode() { delete nextNode; }

const Location &LocationStackNode::getLocation() const { return location; }

LocationStackNode *LocationStackNode::getNextNode() const { return nextNode; }

void LocationStackNode::setNextNode(LocationStackNode *next) { nextNode = next; }

// Provided by the course. Do not change this file: grading uses the course's copy.
#ifndef STACK_PROJ1_H
#define STACK_PROJ1_H

#include <iostream>
#include <cassert>
#include "location-proj1.h"

using namespace std;

class LocationStackNode;

// A stack of locations, kept as a singly linked list from the top down.
class LocationStack {
public:
    LocationStack();
    ~LocationStack();

    void push(const Location &loc);
    // The stack must not be empty.
    void pop();
    // The stack must not be empty.
    const Location &getTop() const;

    bool isEmpty() const;
    // Whether any entry has the coordinates of loc.
    bool isOn(const Location &loc) const;

    // Writes one location a line, from the bottom to the top.
    friend ostream &operator<<(ostream &os, const LocationStack &s);

protected:
    // A stack owns its nodes, so it must not be copied.
    LocationStack(const LocationStack &) { assert(false); }
    const LocationStack &operator=(const LocationStack &) { assert(false); return *this; }

    // The newest entry. Each node leads to the one below it.
    LocationStackNode *top;
};

// One link of a LocationStack.
class LocationStackNode {
public:
    LocationStackNode(const Location &loc, LocationStackNode *next = NULL);
    // Frees the rest of the chain too.
    ~LocationStackNode();

    const Location &getLocation() const;
    LocationStackNode *getNextNode() const;
    void setNextNode(LocationStackNode *next);

protected:
    // A node owns the nodes after it, so it must not be copied.
    LocationStackNode(const LocationStackNode &) { assert(false); }
    const LocationStackNode &operator=(const LocationStackNode &) { assert(false); return *this; }

    Location location;
    LocationStackNode *nextNode;
};

#endif

// Test driver for Location. A case is a list of commands, each the name of a method and its operands.
#include "dfs-support.h"

using namespace milestone;

int main() {
    for (string command; cin >> command;) {
        if (command == "iterationBegin" || command == "iterationAdvance") {
            Location location = read_facing();
            const string before = facing(location);
            command == "iterationBegin" ? location.iterationBegin() : location.iterationAdvance();
            cout << command << "() on " << before << " leaves " << facing(location) << endl;
        } else if (command == "iterationCurrent") {
            const Location location = read_facing();
            cout << "iterationCurrent() on " << facing(location) << " returns "
                 << coordinates(location.iterationCurrent()) << endl;
        } else if (command == "iterationDone") {
            const Location location = read_facing();
            cout << "iterationDone() on " << facing(location) << " returns " << truth(location.iterationDone()) << endl;
        } else if (command == "operator==") {
            const Location left = read_facing(), right = read_facing();
            cout << "operator== on " << facing(left) << " and " << facing(right) << " returns " << truth(left == right)
                 << endl;
        } else if (command == "operator<<") {
            const Location location = read_location();
            const string text = written(location);
            cout << "operator<< on " << coordinates(location) << " writes \"" << words(text) << "\" "
                 << (text.find('\n') == string::npos ? "and no newline" : "and a newline") << endl;
        } else if (command == "operator<<result") {
            report_output_result(read_location());
        } else if (command == "operator>>") {
            const string text = rest_of_line();
            istringstream in(text);
            Location location;
            in >> location;
            string rest;
            getline(in, rest);
            cout << "operator>> on \"" << text << "\" reads " << coordinates(location) << " and leaves \""
                 << words(rest) << '"' << endl;
        } else if (command == "operator>>result") {
            Location location;
            report_input_result(location);
        } else {
            return unknown_command(command);
        }
    }
    return 0;
}

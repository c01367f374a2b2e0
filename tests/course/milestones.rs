//! The four milestones, tried on edited copies of the correct course layouts.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use mazegrade::results::Results;

use crate::class::{Class, assert_score, example, failed_groups, submission};
use crate::common::shipped;

/// Old text and new text.
type Edit = (&'static str, &'static str);

struct Milestone {
    name: &'static str,
    files: &'static [&'static str],
    /// Changes that the handout allows. Each leaves a `main` in the student's files.
    other_style: &'static [Edit],
    /// A fault, and the group that names it.
    faults: &'static [(&'static str, Edit)],
    /// Files that do no work. `ANSWER` in them stands for each of `answers` in turn.
    stubs: &'static [(&'static str, &'static str)],
    answers: &'static [&'static str],
}

const OWN_MAIN: Edit = ("Location::Location()", "int main() { cout << \"my tests\"; }\nLocation::Location()");

const LOCATION: Milestone = Milestone {
    name: "dfs-location",
    files: &["location-proj1.cpp"],
    other_style: &[
        OWN_MAIN,
        ("row(0), col(0), nextDirection(DONE)", "row(-1), col(-1), nextDirection(RIGHT)"),
        ("return neighbor;", "neighbor.iterationBegin(); return neighbor;"),
        ("<< loc.col;", "<< loc.col << ' ';"),
    ],
    faults: &[
        ("iterationBegin", ("nextDirection = RIGHT", "nextDirection = DOWN")),
        ("iterationCurrent", ("neighbor.row--", "neighbor.row++")),
        ("iterationAdvance", ("nextDirection++;", "*this = iterationCurrent(); nextDirection++;")),
        ("iterationDone", (">= DONE", ">= UP")),
        ("operator-equals", ("col == loc.col", "col == loc.col && nextDirection == loc.nextDirection")),
        ("operator-output", ("<< loc.col;", "<< loc.col << endl;")),
        ("operator-input", ("loc.row >> loc.col", "loc.col >> loc.row")),
    ],
    stubs: &[(
        "location-proj1.cpp",
        r#"#include "location-proj1.h"
            Location::Location() : row(0), col(0), nextDirection(RIGHT) {}
            void Location::iterationBegin() {}
            Location Location::iterationCurrent() const { return *this; }
            void Location::iterationAdvance() {}
            bool Location::iterationDone() const { return ANSWER; }
            bool Location::operator==(const Location &) const { return ANSWER; }
            ostream &operator<<(ostream &os, const Location &) { return os; }
            istream &operator>>(istream &is, Location &) { return is; }"#,
    )],
    answers: &["true", "false"],
};

const MAZE: Milestone = Milestone {
    name: "dfs-maze",
    files: &["location-proj1.cpp", "maze-proj1.cpp"],
    other_style: &[
        OWN_MAIN,
        ("is >> m.validLocations[i];", "is >> m.validLocations[m.validLocationCount - 1 - i];"),
    ],
    faults: &[
        ("getStartLocation", ("return startLocation", "return validLocations[0]")),
        ("isValidLocation", ("i < validLocationCount", "i < validLocationCount - 1")),
        ("isEndLocation", ("endLocation == loc", "validLocations[validLocationCount - 1] == loc")),
        ("operator-input", ("m.startLocation >> m.endLocation", "m.endLocation >> m.startLocation")),
        ("constructor-destructor", ("{ delete[] validLocations; }", "{}")),
        ("constructor-destructor", (", validLocations(NULL)", "")),
    ],
    stubs: &[(
        "maze-proj1.cpp",
        r#"#include "maze-proj1.h"
            Maze::Maze() {}
            Maze::~Maze() {}
            Location Maze::getStartLocation() const { return Location(); }
            bool Maze::isValidLocation(const Location &) const { return ANSWER; }
            bool Maze::isEndLocation(const Location &) const { return ANSWER; }
            istream &operator>>(istream &is, Maze &) { return is; }"#,
    )],
    answers: &["true", "false"],
};

const STACK: Milestone = Milestone {
    name: "dfs-stack",
    files: &["location-proj1.cpp", "stack-proj1.cpp"],
    other_style: &[
        OWN_MAIN,
        ("{ delete top; }", "{ while (!isEmpty()) pop(); }"),
        ("{ delete nextNode; }", "{}"),
        ("<< '\\n'", "<< ' '"),
    ],
    faults: &[
        (
            "push",
            (
                "top = new LocationStackNode(loc, top);",
                "top = new LocationStackNode(loc, top); const_cast<Location &>(getTop()).iterationBegin();",
            ),
        ),
        ("pop", ("delete removed;", "")),
        ("isOn", ("node = top; node != NULL;", "node = top; node != NULL && node->getNextNode() != NULL;")),
        ("operator-output", ("os << reversed.getTop()", "cout << reversed.getTop()")),
        ("constructor-destructor", ("{ delete top; }", "{}")),
    ],
    stubs: &[(
        "stack-proj1.cpp",
        r#"#include "stack-proj1.h"
            static Location nowhere;
            LocationStack::LocationStack() {}
            LocationStack::~LocationStack() {}
            void LocationStack::push(const Location &) {}
            void LocationStack::pop() {}
            const Location &LocationStack::getTop() const { return nowhere; }
            bool LocationStack::isEmpty() const { return ANSWER; }
            bool LocationStack::isOn(const Location &) const { return ANSWER; }
            ostream &operator<<(ostream &os, const LocationStack &) { return os; }
            LocationStackNode::LocationStackNode(const Location &, LocationStackNode *) {}
            LocationStackNode::~LocationStackNode() {}
            const Location &LocationStackNode::getLocation() const { return nowhere; }
            LocationStackNode *LocationStackNode::getNextNode() const { return NULL; }
            void LocationStackNode::setNextNode(LocationStackNode *) {}"#,
    )],
    answers: &["true", "false"],
};

const FUNCTIONS: Milestone = Milestone {
    name: "bfs-functions",
    files: &["maze_io.h", "maze_io.cpp", "maze.cpp"],
    other_style: &[
        ("#include <fstream>", "#include <cstdio>\n#include <fstream>"),
        (
            "put_maze(std::cout, maze, rows, cols);",
            r#"puts("Maze:"); for (int i = 0; i < rows * cols; i++) printf((i + 1) % cols ? "%c " : "%c\n", maze[i]);"#,
        ),
        ("int head = 0,", "std::cout << \"searching\\n\"; int head = 0,"),
        ("{0, -1, 0, 1}", "{0, 1, 0, -1}"),
    ],
    faults: &[
        ("read_maze", ("in >> *rows >> *cols", "in >> *cols >> *rows")),
        (
            "print_maze",
            ("put_maze(std::cout, maze, rows, cols)", "put_maze(std::cout, maze, rows - 1, cols)"),
        ),
        ("write_maze", ("out << rows << ' ' << cols << '\\n';", "")),
        ("maze_search-found", ("{-1, 0, 1, 0}", "{1, 0, 1, 0}")),
        ("maze_search-no-path", ("found ? 1 : 0", "found ? 1 : -1")),
        ("maze_search-error", ("return -1;", "return 0;")),
    ],
    stubs: &[
        ("maze.cpp", "int maze_search(char *, int, int) { return ANSWER; }"),
        (
            "maze_io.cpp",
            "char *read_maze(char *, int *, int *) { return nullptr; }
            void print_maze(char *, int, int) {}
            void write_maze(char *, char *, int, int) {}",
        ),
    ],
    answers: &["1", "0", "-1"],
};

impl Milestone {
    fn layout(&self) -> String {
        format!("{}/correct-course-layout", &self.name[..3])
    }

    fn correct(&self, file: &str) -> String {
        example(&format!("{}/{file}", self.layout()))
    }

    /// Hands in this milestone's files and no others. Each edit applies to the last file with its old text.
    fn hand_in(&self, class: &Class, id: &str, edits: &[Edit]) {
        let mut texts: Vec<String> = self.files.iter().map(|file| self.correct(file)).collect();
        for (old, new) in edits {
            let text = texts.iter_mut().rfind(|text| text.contains(old)).expect(old);
            *text = text.replace(old, new);
        }
        for (file, text) in self.files.iter().zip(&texts) {
            class.write(&format!("{id}/{file}"), text);
        }
    }

    fn grade_every_variant(&self) -> Results {
        let class = Class::new();
        for entry in shipped("examples/class").join(self.layout()).read_dir().unwrap() {
            let file = entry.unwrap().file_name().into_string().unwrap();
            class.write(&format!("whole/{file}"), &self.correct(&file));
        }
        self.hand_in(&class, "no-later-files", &[]);
        self.hand_in(&class, "other-style", self.other_style);
        for (number, (_, edit)) in self.faults.iter().enumerate() {
            self.hand_in(&class, &format!("fault-{number}"), &[*edit]);
        }
        for (number, answer) in self.answers.iter().enumerate() {
            self.hand_in(&class, &format!("stubs-{number}"), &[]);
            for (file, text) in self.stubs {
                class.write(&format!("stubs-{number}/{file}"), &text.replace("ANSWER", answer));
            }
        }
        if self.name == FUNCTIONS.name {
            for file in ["maze_io.h", "maze_io.cpp"] {
                class.write(&format!("io-only/{file}"), &self.correct(file));
            }
        }
        class.grade(self.name)
    }
}

/// One class for each milestone, so that its driver is compiled once.
static GRADED: LazyLock<[(Milestone, Results); 4]> = LazyLock::new(|| {
    [LOCATION, MAZE, STACK, FUNCTIONS].map(|milestone| {
        let results = milestone.grade_every_variant();
        (milestone, results)
    })
});

fn assert_full_marks(id: &str) {
    for (_, results) in &*GRADED {
        assert_score(results, id, 100.0);
    }
}

#[test]
fn the_finished_program_passes_every_milestone() {
    assert_full_marks("whole");
}

#[test]
fn a_milestone_works_before_the_later_files_exist() {
    assert_full_marks("no-later-files");
}

#[test]
fn a_main_of_the_students_own_and_choices_left_open_cost_nothing() {
    assert_full_marks("other-style");
}

#[test]
fn the_io_functions_earn_their_points_before_the_search_exists() {
    let [.., (_, functions)] = &*GRADED;
    assert_score(functions, "io-only", 50.0);
}

#[test]
fn a_faulty_method_fails_only_the_cases_that_name_it() {
    for (milestone, results) in &*GRADED {
        for (number, (group, edit)) in milestone.faults.iter().enumerate() {
            let graded = submission(results, &format!("fault-{number}"));
            assert_eq!(failed_groups(graded), BTreeSet::from([*group]), "{edit:?}: {:?}", graded.build);
        }
    }
}

#[test]
fn stubs_build_and_earn_nothing() {
    for (milestone, results) in &*GRADED {
        for id in (0..milestone.answers.len()).map(|number| format!("stubs-{number}")) {
            assert_score(results, &id, 0.0);
        }
    }
}

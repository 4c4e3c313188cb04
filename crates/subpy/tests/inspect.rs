//! What a debugger reads from a traced program. `.ci/debugger` compares much more with CPython.

use subpy::{Event, Host, Library, Machine, Program, Settings, Variables, Watch};

/// Notes all variables at the first chance after each line that is marked `# look` begins.
struct Looker {
    marked: Vec<u32>,
    is_due: bool,
    seen: Vec<String>,
}

impl Host for Looker {
    fn print(&mut self, _text: &str) -> bool {
        true
    }

    fn watching(&self) -> Watch {
        Watch::Values
    }

    fn trace(&mut self, event: Event<'_>) {
        self.is_due |= matches!(event, Event::Line { line, .. } if self.marked.contains(&line));
    }

    fn inspect(&mut self, variables: Variables<'_>) {
        if std::mem::take(&mut self.is_due) {
            let show = |(name, value)| format!("{name}={}", variables.show(value));
            let calls = variables.calls().skip(1).map(|call| {
                format!(
                    "{}({})",
                    call.function(),
                    Vec::from_iter(call.locals().map(show)).join(" ")
                )
            });
            self.seen.push(Vec::from_iter(variables.globals().map(show).chain(calls)).join(" "));
        }
    }
}

fn looks(source: &str) -> Vec<String> {
    let marked = source.lines().zip(1..).filter(|(line, _)| line.ends_with("# look"));
    let marked = marked.map(|(_, number)| number).collect();
    let program = Program::compile_traced(source, &Library::SCRIPT).unwrap();
    let looker = Looker { marked, is_due: false, seen: Vec::new() };
    let mut machine = Machine::new(&program, Settings::default(), looker);
    machine.run(100_000).unwrap();
    assert_eq!(machine.variables().calls().count(), 0);
    machine.host::<Looker>().seen.clone()
}

#[test]
fn changes_by_calls_aliases_and_inner_functions_are_seen() {
    let source = "from heapq import heappush
count = 0
def main():
    heap, total = [7], 0
    alias = heap
    def add(n):
        global count
        nonlocal total
        count += 1
        total += n
        heappush(alias, n)  # look
    add(5)
mode = main
main()";
    let all = "count=1 mode=<function main> \
        main(heap=[5, 7] total=5 alias=[5, 7] add=<function add>) add(n=5 total=5 alias=[5, 7])";
    assert_eq!(looks(source), [all]);
}

#[test]
fn each_call_of_a_recursion_has_its_own_values() {
    let source = "def down(n):
    if n == 0:
        return 0  # look
    half = n / 2
    return [down(n - 1) for half in 'x']
down(2)";
    assert_eq!(looks(source), ["down(n=2 half=1.0) down(n=1 half=0.5) down(n=0)"]);
}

#[test]
fn a_loop_variable_changes_only_when_its_round_begins() {
    let source = "for n in range(2):  # look\n    m = n  # look";
    assert_eq!(looks(source), ["", "n=0", "n=0 m=0", "n=1 m=0", "n=1 m=1"]);
}

#[test]
fn a_variable_assigned_earlier_in_the_calling_statement_is_seen() {
    let source = "def key():\n    return 0  # look\ndef main():\n    x = [0][key()] = 5\nmain()";
    assert_eq!(looks(source), ["main(x=5) key()"]);
}

/// Frames share registers, so each distance between two functions is tried.
#[test]
fn frames_in_between_lend_no_values_to_their_callers() {
    for between in 0..17 {
        let padding: String = (0..between).map(|n| format!("def pad{n}(a): pass\n")).collect();
        let source = format!(
            "def main():\n    late = next(items) + through(2)\n{padding}\
             items = (leaf(a) for a in [1])\nthrough = lambda b: leaf(b)\n{padding}\
             def leaf(c):\n    return c  # look\nmain()"
        );
        let calls = Vec::from_iter(
            looks(&source).iter().map(|all| all[all.find("main(").unwrap()..].to_owned()),
        );
        assert_eq!(calls, ["main() leaf(c=1)", "main() leaf(c=2)"], "{source}");
    }
}

#[test]
fn variables_without_a_register_are_seen() {
    let assignments: String = (0..140).map(|n| format!("    v{n} = n + {n}\n")).collect();
    let source = format!(
        "def wide(n):\n{assignments}    if n:\n        return 0  # look\n    wide(1000)\nwide(0)"
    );
    let call = |n: u32| {
        format!("wide(n={n}{})", String::from_iter((0..140).map(|v| format!(" v{v}={}", n + v))))
    };
    assert_eq!(looks(&source), [format!("{} {}", call(0), call(1000))]);
}

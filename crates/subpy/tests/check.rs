//! What the checker says of scripts, and what it must not say.

use subpy::{Library, Machine, Program, Settings, check};

fn report(source: &str) -> String {
    subpy::syntax::render(&check::script(source), "script.py", source, false)
}

#[test]
fn mistakes() {
    insta::glob!("check/*.py", |path| {
        let source = std::fs::read_to_string(path).unwrap();
        insta::assert_snapshot!(report(&source));
    });
}

#[test]
fn a_line_that_would_raise_is_still_compiled() {
    for source in
        ["len(1, 2)", "[].push(1)", "import math\nmath.sqr(2)", "x = 1\nx()", "print(x)\nx = 1"]
    {
        assert!(Program::compile(source, &Library::SCRIPT).is_ok(), "{source}");
        assert!(report(source).starts_with("warning["), "{source}");
    }
}

#[test]
fn running_gives_the_same_advice_as_the_checker() {
    let sources = [
        "[].push(1)",
        "[].apend(1)",
        "set().fire()",
        "name = 'a'\nname.encode()",
        "import math\nmath.sqr(2)",
        "speed = 2\nspeed(3)",
        "n = 0\ndef f():\n    n += 1\nf()",
    ];
    for source in sources {
        let program = Program::compile(source, &Library::SCRIPT).unwrap();
        let error =
            Machine::new(&program, Settings::default(), String::new()).run(1_000).unwrap_err();
        assert_eq!(error.hint.as_ref(), Some(&check::script(source)[0].help), "{source}");
    }
}

#[test]
fn correct_scripts_get_no_diagnostics() {
    let scripts = [
        "x = None\nx = []\nx.append(1)",
        "x = 'a'\nx = [x]\nx.append(1)",
        "def f(x):\n    return x.pop()\nf([1])\nf({1})",
        "def f(x):\n    return x.upper()\nif False:\n    f(1)\nlist(map(f, 'a'))",
        "def f(a, b=1, *c):\n    return a\nf(*[1])\nf(b=2, a=1)\nf(1, 2, 3)",
        "for i in range(2):\n    if i:\n        print(last)\n    last = i",
        "def set_up():\n    global n\n    n = 1\nset_up()\nprint(n)\nn = 2",
        "def f():\n    return later\nlater = 1",
        "max = max(1, 2)",
        "print(str.lower('A'), dict.fromkeys('a'), {}.fromkeys('a'), list[int], __name__)",
        "from collections import namedtuple\nP = namedtuple('P', 'x')\np = P(1)\nprint(p.x)",
        "x = 1\nclass A:\n    x = x + 1\n    y = x\nx = 'a'",
        "x = []\nclass A:\n    x.append(1)\n    x = 1",
        "try:\n    [].push(1)\n    len()\n    n\nexcept (AttributeError, TypeError, NameError):\n    n = 1",
        "def f(x):\n    match x:\n        case str():\n            return x.upper()\nf(1)",
        "def f(x):\n    if hasattr(x, 'hp'):\n        return x.hp\nf(1)",
        "x = 1\nmatch 'a':\n    case x:\n        x.upper()",
        "x = 1\nif x := 'a':\n    x.upper()",
        "print([last if n else (last := 0) for n in range(2)])",
        "max = 1\ndel max\nmax(1, 2)",
        "def one(f):\n    return lambda: 1\n@one\ndef f(a):\n    pass\nf()",
        "def f(a, /, *, b, **c):\n    pass\nf(1, a=1, b=2)\nf(1, **{'b': 1})",
        "def f():\n    return 1\n    yield\nnext(f(), None)",
        "class A:\n    def f(self):\n        return self.step, self.g(1)\n    def g(self): pass\n    steps = 1\n\
         class B(A):\n    step = 1\n    def g(self, n): pass",
        "class A:\n    names = 1\na = A()\nsetattr(a, 'na' + 'me', 1)\nprint(a.name)",
        "class A:\n    names = 1\na = A()\na.name = 1\nprint(a.name)",
        "class A:\n    names = 1\n    def f(self):\n        return self.name\nclass B:\n    name = 1\nA.f(B())",
        "class A:\n    def f():\n        pass\n    @staticmethod\n    def g():\n        pass\nA.f()\nA().g()",
        "def f(self):\n    pass\nclass A:\n    g = f\nA().g()",
        "class A:\n    def f(self):\n        pass\na = A()\na.f = len\na.f('')",
        "class A:\n    def __abs__(self):\n        return 'a'\nabs(A()).upper()",
        "from dataclasses import dataclass\n@dataclass\nclass A:\n    x: object = 0\nA('a').x.upper()",
    ];
    for source in scripts {
        assert_eq!(report(source), "", "{source}");
    }
}

#[test]
fn long_chains_of_variables_and_many_undefined_names_are_checked() {
    let chain: String = (1..5_000).map(|n| format!("v{n} = v{}\n", n - 1)).collect();
    assert_eq!(report(&format!("def f():\n    return v4999.upper()\nv0 = 'a'\n{chain}")), "");
    assert!(!report("class A:\n    x = A.x if A else A.x\nprint(A.x.y)").contains("attribute"));
    let undefined: String = (0..5_000).map(|n| format!("value{n} = other{n}\n")).collect();
    assert_eq!(check::script(&undefined).len(), subpy::syntax::limits::DIAGNOSTICS);
}

//! Memory is counted exactly, whenever garbage happens to be collected.

use subpy::price::UPKEEP;
use subpy::{ErrorKind, Library, Machine, Program, Settings};

use crate::{FUEL, MEMORY, call, end, end_within, machine};

#[test]
fn random_changes_to_old_containers_lose_nothing() {
    // Beside the ballast all is counted every time, and without it most counts are tallies.
    const LIMIT: u64 = 256 << 10;
    for (seed, ballast) in [(1, 0), (2, 0), (3, 0), (4, LIMIT * 3 / 4)] {
        let changes = include_str!("collector.py");
        let source = format!("LIMIT, ballast = {LIMIT}, 'a' * {ballast}\n{changes}");
        let program = Program::compile(&source, &Library::SCRIPT).unwrap();
        let [plain, stressed] = [false, true].map(|stress_collector| {
            let settings = Settings { memory: LIMIT, seed, stress_collector };
            let mut machine = Machine::new(&program, settings, String::new());
            machine.run(FUEL).unwrap_or_else(|error| panic!("{}", error.render("changes", false)));
            (machine.host::<String>().clone(), machine.fuel_used())
        });
        assert_eq!((plain.0.as_str(), &plain), ("kept\n", &stressed));
    }
}

#[test]
fn what_old_containers_gain_and_lose_is_counted() {
    let setup = "xs, d, q = [0] * 99, dict.fromkeys(range(99)), deque(range(99))\n\
                 def churn():\n    for _ in range(60): 'a' * 10000\nchurn()";
    let growing = |count| {
        [
            format!("for n in range({count}): xs.append(n)\nchurn()"),
            format!("for n in range({count} // 4): d[n] = n\nchurn()"),
            format!("for n in range({count}): q.appendleft(n)\nchurn()"),
            format!("for n in range(99): xs[n] = 'a' * ({count} * 16 // 99)\nchurn()"),
        ]
    };
    // The limit is 65,536 slots.
    growing(66_000).iter().for_each(|statement| end(setup, "MemoryError", &[statement]));
    growing(64_000).iter().for_each(|statement| end(setup, "ok", &[statement]));
    end(setup, "ok", &["for _ in range(9): xs.extend(range(40000)); churn(); del xs[:]"]);
}

#[test]
fn data_that_died_after_it_was_counted_leaves_all_the_room() {
    let statement = "keep = 'a' * 700000\nfor _ in range(60): 'a' * 10000\nkeep = None\n\
                     for _ in range(60): 'a' * 10000\n'a' * 900000; 'a' * 900000";
    end_within(FUEL, MEMORY, "", "ok", &[statement]);
}

/// A machine with a limit of 8 MiB, and the fuel that `many` takes there to make 8 MB of garbage.
fn beside(data: &str) -> (u64, Machine) {
    let source = format!(
        "keep = {data}\ndef one(): 'a' * 40000\n\
         def many():\n    for _ in range(200): one()\ndef idle(): pass"
    );
    let mut machine = machine(&source, 8 << 20);
    machine.run(FUEL).unwrap();
    (0..2).for_each(|_| call(&mut machine, "many", FUEL).unwrap());
    (machine.fuel_used(), machine)
}

/// The garbage of `many` is 3.8 quarters of the limit.
#[track_caller]
fn assert_upkeep(paid: u64, for_each_count: u64) {
    assert!((37..=38).contains(&(paid * 10 / for_each_count)), "{paid}");
}

#[test]
fn held_data_costs_no_fuel_until_it_nears_the_limit() {
    let alone = beside("0").0;
    for data in ["[[] for _ in range(95_000)]", "[0] * 390_000", "'a' * 8_000_000"] {
        assert_eq!(beside(data).0, alone, "{data}");
    }
    assert_upkeep(beside("[0] * 500_000").0 - alone, 5_900_000 / 64);
}

const CROWD: &str = "[[] for _ in range(52_768)], 'a' * 4_000_000";

#[test]
fn new_data_costs_more_beside_very_many_objects_near_the_limit() {
    let ((alone, _), (many, mut machine)) = (beside("0"), beside(CROWD));
    assert_upkeep(many - alone, 20_000 * UPKEEP + 1_280_000 / 64);

    // It is spread evenly, and what a call leaves unpaid is owed by the next.
    for _ in 0..100 {
        call(&mut machine, "one", many / 150).unwrap();
        call(&mut machine, "idle", many / 350).unwrap();
    }
    call(&mut machine, "one", FUEL).unwrap();
    assert_eq!(call(&mut machine, "idle", 1000), Err(ErrorKind::OutOfFuel));
    assert_eq!(call(&mut machine, "idle", 1000), Err(ErrorKind::OutOfFuel));
    assert!((0..5).any(|_| call(&mut machine, "idle", 1000).is_ok()));
}

#[test]
fn a_refused_request_pays_for_the_count_that_it_brings_nearer() {
    let source = "keep = [[] for _ in range(100_000)]\nfor _ in range(600): 'a' * 10000\n\
                  def grow(): keep.append('a' * 5_000_000)\ndef idle(): pass";
    let mut machine = machine(source, 8 << 20);
    machine.run(10 * FUEL).unwrap();
    assert_eq!(call(&mut machine, "grow", FUEL), Ok(()));
    assert_eq!(call(&mut machine, "idle", FUEL), Err(ErrorKind::MemoryError));
    assert_eq!(call(&mut machine, "grow", FUEL), Ok(()));
    assert_eq!(call(&mut machine, "idle", FUEL), Err(ErrorKind::MemoryError));
    assert_eq!(call(&mut machine, "grow", FUEL), Err(ErrorKind::MemoryError));
    assert_eq!(call(&mut machine, "idle", FUEL), Ok(()));
    assert_eq!(machine.fuel_used() / (67_000 * UPKEEP / 16), 1);
}

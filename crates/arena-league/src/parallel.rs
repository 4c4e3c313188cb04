//! Work on many threads whose results arrive as if from one.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::thread;

struct Queue<I, R, F, B> {
    tasks: I,
    /// Results that wait for an earlier one, by the number of their task.
    early: BTreeMap<usize, R>,
    taken: usize,
    take: F,
    flow: ControlFlow<B>,
}

/// Does `work` on each task on up to `jobs` threads, and gives the results to `take` in the order
/// of the tasks, until it breaks. No thread ever waits for another's task.
pub(crate) fn in_order<T, R: Send, B: Send>(
    tasks: impl Iterator<Item = T> + Send,
    jobs: usize,
    work: impl Fn(T) -> R + Sync,
    take: impl FnMut(R) -> ControlFlow<B> + Send,
) -> ControlFlow<B> {
    let jobs = jobs.min(tasks.size_hint().1.unwrap_or(jobs));
    let (tasks, flow) = (tasks.enumerate().fuse(), ControlFlow::Continue(()));
    let queue = Mutex::new(Queue { tasks, early: BTreeMap::new(), taken: 0, take, flow });
    let exchange = |done: Option<(usize, R)>| {
        // A poisoned lock means that another worker has panicked, which the scope passes on.
        let queue = &mut *queue.lock().ok()?;
        queue.early.extend(done);
        while queue.flow.is_continue()
            && let Some(result) = queue.early.remove(&queue.taken)
        {
            queue.taken += 1;
            queue.flow = (queue.take)(result);
        }
        if queue.flow.is_continue() { queue.tasks.next() } else { None }
    };
    let worker = || {
        subpy::with_stack(|| {
            let mut done = None;
            while let Some((number, task)) = exchange(done) {
                done = Some((number, work(task)));
            }
        });
    };
    thread::scope(|scope| {
        // If the system allows no more threads, those that there are do all the work.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
        (1..jobs).map_while(spawn).for_each(drop);
        worker();
    });
    queue.into_inner().expect("no worker has panicked").flow
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_and_stop_at_a_break() {
        for jobs in [1, 2, 7] {
            let mut seen = Vec::new();
            let uneven_work =
                |n: u64| (0..n % 7 * 500).fold(n, |kept, _| std::hint::black_box(kept));
            let flow = in_order(0.., jobs, uneven_work, |n| {
                seen.push(n);
                if n == 300 { ControlFlow::Break("enough") } else { ControlFlow::Continue(()) }
            });
            assert_eq!((flow, seen), (ControlFlow::Break("enough"), (0..=300).collect()));
        }
    }
}

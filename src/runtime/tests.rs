use std::time::Duration;

use proptest::prelude::*;

use super::protocol::{Delivery, Exit, Request, Resources, Status, Task, TimedCall};

fn task() -> impl Strategy<Value = Task> {
    let call = prop_oneof![
        Just(TimedCall::Solution),
        Just(TimedCall::DropInput),
        Just(TimedCall::KeepInput)
    ];
    prop_oneof![
        Just(Task::Answer(Delivery::Buffered)),
        Just(Task::Answer(Delivery::Immediate)),
        Just(Task::AnswerAndStay),
        (call, any::<usize>()).prop_map(|(call, batch)| Task::Time { call, batch }),
        Just(Task::Heap),
    ]
}

fn cpu_time() -> impl Strategy<Value = Duration> {
    any::<u64>().prop_map(Duration::from_micros)
}

fn resources() -> impl Strategy<Value = Resources> {
    (cpu_time(), any::<u64>()).prop_map(|(cpu, peak_kib)| Resources { cpu, peak_kib })
}

fn status() -> impl Strategy<Value = Status> {
    prop_oneof![
        (any::<i32>(), resources())
            .prop_map(|(wait_status, resources)| Status::Ended(Exit { wait_status, resources })),
        resources().prop_map(Status::Stayed),
        (any::<i32>(), cpu_time()).prop_map(|(pid, set_up)| Status::Ready { pid, set_up }),
        any::<i32>().prop_map(|errno| Status::NotStarted { errno }),
    ]
}

proptest! {
    #[test]
    fn a_request_survives_the_wire(task in task(), inputs: usize, bytes: usize) {
        let request = Request { task, inputs, bytes };
        prop_assert_eq!(Request::decode(request.encode()), Some(request));
    }

    #[test]
    fn a_status_survives_the_wire(status in status()) {
        prop_assert_eq!(Status::decode(status.encode()), Some(status));
    }
}

/// The workers of other languages have these numbers written into them.
#[test]
fn the_words_on_the_wire_are_fixed() {
    let bytes = |words: [u64; 4]| words.map(u64::to_le_bytes).concat();

    let tasks = [
        (Task::Answer(Delivery::Buffered), [0, 7, 8, 0]),
        (Task::Answer(Delivery::Immediate), [0, 7, 8, 1]),
        (Task::AnswerAndStay, [1, 7, 8, 0]),
        (Task::Time { call: TimedCall::Solution, batch: 9 }, [2, 7, 8, 9]),
        (Task::Time { call: TimedCall::DropInput, batch: 9 }, [3, 7, 8, 9]),
        (Task::Time { call: TimedCall::KeepInput, batch: 9 }, [4, 7, 8, 9]),
        (Task::Heap, [5, 7, 8, 0]),
    ];
    for (task, words) in tasks {
        assert_eq!(Request { task, inputs: 7, bytes: 8 }.encode()[..], bytes(words));
    }

    let resources = Resources { cpu: Duration::from_micros(8), peak_kib: 9 };
    let statuses = [
        (Status::Ended(Exit { wait_status: 7, resources }), [0, 7, 8, 9]),
        (Status::Stayed(resources), [1, 0, 8, 9]),
        (Status::Ready { pid: 7, set_up: resources.cpu }, [2, 7, 8, 0]),
        (Status::NotStarted { errno: 7 }, [3, 7, 0, 0]),
    ];
    for (status, words) in statuses {
        assert_eq!(status.encode()[..], bytes(words));
    }
}

#[test]
fn a_packet_of_no_known_kind_is_refused() {
    assert_eq!(Request::decode([b'x'; 32]), None);
    assert_eq!(Status::decode([b'x'; 32]), None);
}

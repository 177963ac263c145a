use palmetto::Runner;
use palmetto_os::Device;
use tally::{MANIFEST, Tally};

/// Switches a device on with this saved data, opens Tally and runs the script.
/// Gives the count, and what is then saved.
fn switch_on(saved: Option<&[u8]>, script: &[&str]) -> (u64, Vec<u8>) {
    let mut tally = Tally;
    let mut device = Device::new(0);
    device.install(&MANIFEST, &mut tally).unwrap();
    if let Some(saved) = saved {
        device.merge(saved).unwrap();
    }
    let mut runner = Runner::new(device);
    for line in [r#"tap "Tally""#].iter().chain(script) {
        runner.run_line(line).unwrap();
    }
    let count = runner.dump()["state"]["count"].as_u64().unwrap();
    (count, runner.device().saved_data().to_vec())
}

#[test]
fn count_is_kept_until_a_reset_is_confirmed() {
    let (count, saved) = switch_on(None, &[r#"tap "Count""#, "press action"]);
    assert_eq!(count, 2);
    for (answer, expected) in [(r#"tap "Cancel""#, 2), (r#"tap "Reset""#, 0)] {
        let script = ["press menu", r#"tap "Reset""#, answer];
        assert_eq!(switch_on(Some(&saved), &script).0, expected);
    }
}

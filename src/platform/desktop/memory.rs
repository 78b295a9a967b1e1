//! How much memory there is to be had.

use std::{fs, path::Path};

/// The bytes that this process could still use, by the lowest of the figures that can be trusted.
pub fn available_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // Other systems count memory that they would readily give up as in use.
    let machine = if cfg!(target_os = "linux") {
        system.available_memory() + system.free_swap()
    } else {
        system.total_memory() + system.total_swap()
    };
    let machine = Some(machine).filter(|_| system.total_memory() > 0);
    let read = |path: &Path| fs::read_to_string(path).ok();
    [machine, cgroup_limit(read, system.free_swap()), address_space()].into_iter().flatten().min()
}

/// The lowest limit on this process's control group and those above it. What they use now is left
/// out, since much of it is cache.
fn cgroup_limit(read: impl Fn(&Path) -> Option<String>, free_swap: u64) -> Option<u64> {
    let number = |path: &Path| read(path)?.trim().parse::<u64>().ok();
    let groups = read("/proc/self/cgroup".as_ref())?;
    let limits = groups.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (root, limit) = match controllers {
            "" => ("/sys/fs/cgroup", "memory.max"),
            "memory" => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes"),
            _ => return None,
        };
        let folders = || Path::new(group).ancestors().map(|group| Path::new(root).join(group));
        let lowest = |file: &str| folders().filter_map(|folder| number(&folder.join(file))).min();
        let swap = lowest("memory.swap.max").unwrap_or(u64::MAX).min(free_swap);
        Some(lowest(limit)?.saturating_add(swap))
    });
    limits.min()
}

/// What `ulimit -v` and `ulimit -d` leave.
#[cfg(target_os = "linux")]
fn address_space() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let used = |key: &str| {
        let kibibytes = status.lines().find_map(|line| line.strip_prefix(key))?;
        Some(kibibytes.trim().strip_suffix(" kB")?.parse::<u64>().ok()? << 10)
    };
    let left =
        |(limit, key)| Some(getrlimit(limit).current?.saturating_sub(used(key).unwrap_or(0)));
    [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].into_iter().filter_map(left).min()
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> Option<u64> {
    None
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn limit(files: &[(&str, &str)], free_swap: u64) -> Option<u64> {
        let read = |path: &Path| {
            files.iter().find(|(name, _)| path == Path::new(name)).map(|(_, text)| text.to_string())
        };
        cgroup_limit(read, free_swap)
    }

    #[test]
    fn the_lowest_limit_of_nested_groups_counts() {
        let nested = [
            ("/proc/self/cgroup", "0::/user/session/job\n"),
            ("/sys/fs/cgroup/user/memory.max", "9000\n"),
            ("/sys/fs/cgroup/user/session/memory.max", "5000\n"),
            ("/sys/fs/cgroup/user/session/memory.swap.max", "300\n"),
            ("/sys/fs/cgroup/user/session/job/memory.max", "max\n"),
        ];
        assert_eq!([0, 100, 999].map(|swap| limit(&nested, swap)), [5000, 5100, 5300].map(Some));
        let older = [
            ("/proc/self/cgroup", "5:cpu:/other\n4:memory:/job\n0::/\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("/sys/fs/cgroup/memory/job/memory.limit_in_bytes", "7000\n"),
        ];
        assert_eq!(limit(&older, 0), Some(7000));
    }

    #[test]
    fn a_figure_that_cannot_be_read_is_no_limit() {
        assert_eq!(limit(&[], 0), None);
        let unreadable = [("/proc/self/cgroup", "0::/\n"), ("/sys/fs/cgroup/memory.max", "")];
        assert_eq!(limit(&unreadable, 0), None);
    }
}

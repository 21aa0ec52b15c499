//! Windows: a child runs in a job object, which the system empties when our handle to it is closed.

use std::io::{self, PipeReader};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::ptr::{null, null_mut};
use std::thread;
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOB_OBJECT_LIMIT_PROCESS_MEMORY,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Pipes::PeekNamedPipe;
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

/// An anonymous pipe cannot be waited on, only looked at.
const PEEK_INTERVAL: Duration = Duration::from_millis(1);

// The standard library keeps the handle of a child's thread to itself, so the process is resumed whole.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// A child and all that it starts. They are killed when this is dropped, and also when our process dies.
pub(super) struct Tree {
    leader: Child,
    job: OwnedHandle,
}

impl Tree {
    /// If our process is killed, the folder stays among the system's temporary files.
    pub fn spawn(
        mut command: Command,
        memory: Option<u64>,
        _folder: Option<&Path>,
    ) -> io::Result<Self> {
        let job = job_object(memory)?;
        // Suspended, so that it starts nothing before it is in the job. Its own group keeps Ctrl-C from it.
        command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
        let tree = Self {
            leader: command.spawn()?,
            job,
        };
        let process = tree.leader.as_raw_handle();
        // SAFETY: both handles are open for as long as `tree` lives.
        check(unsafe { AssignProcessToJobObject(tree.job.as_raw_handle(), process) })?;
        // SAFETY: as above.
        match unsafe { NtResumeProcess(process) } {
            0.. => Ok(tree),
            status => Err(io::Error::other(format!(
                "status {status:#x} on starting it"
            ))),
        }
    }

    pub fn try_wait(&mut self) -> io::Result<Option<ExitStatus>> {
        self.leader.try_wait()
    }

    /// Asks the processes to end. True if that can be asked on this system.
    pub fn ask_to_end(&self) -> bool {
        false
    }
}

impl Drop for Tree {
    fn drop(&mut self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        let _ = self.leader.kill();
        let _ = self.leader.wait();
    }
}

fn job_object(memory: Option<u64>) -> io::Result<OwnedHandle> {
    // SAFETY: null asks for no name and the default security.
    let job = unsafe { CreateJobObjectW(null(), null()) };
    if job.is_null() {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle is new, and nothing else closes it.
    let job = unsafe { OwnedHandle::from_raw_handle(job) };
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    // A planner that crashes must not wait behind a dialog.
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    if let Some(bytes) = memory {
        limits.BasicLimitInformation.LimitFlags |= JOB_OBJECT_LIMIT_PROCESS_MEMORY;
        limits.ProcessMemoryLimit = usize::try_from(bytes).unwrap_or(usize::MAX);
    }
    // SAFETY: the pointer and the size are those of `limits`, which is the type that the class names.
    check(unsafe {
        SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size_of_val(&limits) as u32,
        )
    })?;
    Ok(job)
}

fn check(succeeded: i32) -> io::Result<()> {
    match succeeded {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Whether, within the time, the pipe gets data or is closed.
pub(super) fn wait_until_readable(pipe: &PipeReader, time: Duration) -> bool {
    let start = Instant::now();
    while bytes_waiting(pipe) == Some(0) {
        if start.elapsed() >= time {
            return false;
        }
        thread::sleep(PEEK_INTERVAL);
    }
    true
}

/// A pipe with data in it does not show that it is closed, so this only waits for more.
pub(super) fn pause_unless_closed(pipe: &PipeReader, time: Duration) {
    wait_until_readable(pipe, time);
}

/// `None` if the pipe is closed.
fn bytes_waiting(pipe: &PipeReader) -> Option<u32> {
    let mut waiting = 0;
    let handle = pipe.as_raw_handle();
    // SAFETY: the handle is open, and the one pointer that is not null is to a live number.
    let peeked =
        unsafe { PeekNamedPipe(handle, null_mut(), 0, null_mut(), &mut waiting, null_mut()) };
    check(peeked).ok().map(|()| waiting)
}

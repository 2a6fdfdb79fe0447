package warm

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/mlirtest/mlirtest/internal/access"
	"github.com/mlirtest/mlirtest/internal/ptrace"
)

// atSyscall lets the process make a system call if its forks can share the outcome.
// Otherwise it postpones the call, and says what it is.
func (s *startup) atSyscall(call ptrace.Call) (reason string, err error) {
	p := s.process
	if reason, err = s.judge(call); err != nil {
		return "", err
	}
	if reason != "" {
		return reason, p.Postpone()
	}
	if err := p.ResumeToSyscall(); err != nil {
		return "", err
	}
	switch call.Number {
	case unix.SYS_OPEN, unix.SYS_OPENAT:
		regs, err := p.Registers()
		if err == nil && int64(regs.Rax) >= 0 {
			s.open[regs.Rax] = true
		}
		return "", err
	case unix.SYS_FUTEX:
		if s.restoreWake == nil {
			s.restoreWake, err = skipWakeUps(p)
		}
	case unix.SYS_CLOSE:
		delete(s.open, call.Args[0])
	case unix.SYS_SET_ROBUST_LIST:
		s.robustList = [2]uint64(call.Args[:2])
	case unix.SYS_SET_TID_ADDRESS:
		s.tidAddress = call.Args[0]
		// The loader does this once it has its settings, and before it binds anything.
		s.restoreLazy, err = bindEagerly(p, s.loader)
	}
	return "", err
}

// judge says how a system call depends on the command, or returns "" if it does not.
// A call that is not listed here is taken to depend on it.
func (s *startup) judge(call ptrace.Call) (reason string, err error) {
	const futexWakePrivate = 129
	args, shared := call.Args, false
	switch call.Number {
	case unix.SYS_BRK, unix.SYS_MPROTECT, unix.SYS_MUNMAP, unix.SYS_MREMAP,
		unix.SYS_ARCH_PRCTL, unix.SYS_SET_TID_ADDRESS, unix.SYS_SET_ROBUST_LIST, unix.SYS_RSEQ,
		unix.SYS_RT_SIGACTION, unix.SYS_RT_SIGPROCMASK, unix.SYS_SIGALTSTACK,
		unix.SYS_GETUID, unix.SYS_GETEUID, unix.SYS_GETGID, unix.SYS_GETEGID, unix.SYS_UNAME, unix.SYS_SCHED_GETAFFINITY:
		shared = true
	case unix.SYS_PRLIMIT64:
		shared = args[0] == 0
	case unix.SYS_MMAP:
		shared = args[3]&unix.MAP_TYPE == unix.MAP_PRIVATE && (args[3]&unix.MAP_ANONYMOUS != 0 || s.open[args[4]])
	case unix.SYS_MADVISE:
		shared = slices.Contains([]uint64{unix.MADV_DONTNEED, unix.MADV_FREE, unix.MADV_HUGEPAGE, unix.MADV_NOHUGEPAGE}, args[2])
	case unix.SYS_FUTEX:
		shared = args[1] == futexWakePrivate
	case unix.SYS_READ, unix.SYS_PREAD64, unix.SYS_CLOSE:
		shared = s.open[args[0]]
	case unix.SYS_LSEEK:
		shared = s.open[args[0]] || args[1] == 0 && args[2] == io.SeekCurrent && s.asksAboutStream(args[0])
	case unix.SYS_FSTAT:
		shared = s.open[args[0]] || s.asksAboutStream(args[0])
	case unix.SYS_GETRANDOM:
		// glibc's malloc takes eight bytes, to recognise a double free.
		if s.seeded || args[1] != 8 || args[2] != unix.GRND_NONBLOCK {
			return "takes a random number", nil
		}
		s.seeded, shared = true, true
	case unix.SYS_OPEN, unix.SYS_OPENAT, unix.SYS_STAT, unix.SYS_LSTAT, unix.SYS_NEWFSTATAT, unix.SYS_STATX,
		unix.SYS_ACCESS, unix.SYS_FACCESSAT, unix.SYS_FACCESSAT2, unix.SYS_READLINK, unix.SYS_READLINKAT:
		return s.judgeFile(call)
	case unix.SYS_CLONE, unix.SYS_CLONE3, unix.SYS_FORK, unix.SYS_VFORK:
		return "starts a thread or a process", nil
	case unix.SYS_GETCWD:
		return "reads its directory", nil
	case unix.SYS_WRITE, unix.SYS_WRITEV:
		return "prints something", nil
	}
	if !shared {
		return fmt.Sprintf("makes system call %d", call.Number), nil
	}
	return "", nil
}

// asksAboutStream notes that the process learns what a standard stream is, if fd is one.
// LLVM's libraries ask that of standard error.
func (s *startup) asksAboutStream(fd uint64) bool {
	if fd >= uint64(len(s.streams)) {
		return false
	}
	s.streams[fd] = new(s.command.streams[fd])
	return true
}

// judgeFile allows a look at a file that can be checked again for each command.
func (s *startup) judgeFile(call ptrace.Call) (reason string, err error) {
	uses, err := access.Uses(call, s.process.Memory())
	if err != nil {
		return "reads its arguments", nil // the name is one of them
	}
	use := uses[0]
	loading := s.tidAddress == 0 // the loader has its libraries before it sets the thread up
	stamp := access.StampOf(access.Within(s.command.dir, use.Name))
	switch name := filepath.Clean(use.Name); {
	case use.Name == "" && (s.open[uint64(use.Dir)] || s.asksAboutStream(uint64(use.Dir))):
		return "", nil
	case s.pastMain:
		return "looks for a file", nil
	case len(use.Kinds) > 1 || use.Kinds[0] != access.Look && use.Kinds[0] != access.Read:
		return "writes " + name, nil
	case name == "/proc/self/exe":
		return "", nil
	// The loader tries the directory when a search path has an empty entry, as CMake's often have.
	case !filepath.IsAbs(name) && (use.Dir != unix.AT_FDCWD || stamp.Exists() || !loading):
		return "reads its directory", nil
	case strings.HasPrefix(name, "/proc/") && !strings.HasPrefix(name, "/proc/sys/vm/"), strings.HasPrefix(name, "/dev/"),
		stamp.Exists() && !stamp.Mode.IsRegular() && !stamp.Mode.IsDir():
		return "reads " + name, nil
	case strings.HasPrefix(name, "/proc/"), strings.HasPrefix(name, "/sys/"): // the machine's settings, which allocators read
		return "", nil
	}
	return "", s.addInput(use.Kinds[0], use.Name)
}

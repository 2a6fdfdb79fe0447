package access

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/mlirtest/mlirtest/internal/ptrace"
)

// Start is [syscall.ForkExec] for a process that is watched, with all its descendants.
// If it cannot be watched, the observer is told so and the process starts all the same.
func Start(path string, argv []string, attr *syscall.ProcAttr, observer Observer) (pid int, err error) {
	observer.Observe(Access{Kind: Look, Path: attr.Dir})
	observer.Observe(Access{Kind: Execute, Path: Within(attr.Dir, path)})
	ptrace.OnOwnThread(func() {
		var p *ptrace.Process
		if p, err = ptrace.Start(path, argv, attr); err != nil {
			return
		}
		defer p.Close()
		if err = Watch(p, observer); err == nil {
			err = p.Release()
		}
		if err != nil {
			p.Kill()
		}
		pid = p.Pid
	})
	if err == nil {
		return pid, nil
	}
	cause := err
	if pid, err = syscall.ForkExec(path, argv, attr); err == nil {
		observer.Lost(fmt.Sprintf("%s could not be traced: %v", path, cause))
	}
	return pid, err
}

// CanWatch returns the reason why processes cannot be watched here, or nil.
func CanWatch() (err error) {
	ptrace.OnOwnThread(func() { err = tryWatching() })
	return err
}

// tryWatching puts the filter on a copy of this program, which is killed before it runs.
func tryWatching() error {
	p, err := ptrace.Start("/proc/self/exe", []string{"probe"}, &syscall.ProcAttr{Sys: &syscall.SysProcAttr{}})
	if err != nil {
		return fmt.Errorf("ptrace: %w", err)
	}
	defer p.Close()
	listener, err := installFilter(p)
	p.Kill()
	if err != nil {
		return fmt.Errorf("seccomp: %w", err)
	}
	defer func() { _ = unix.Close(listener) }()
	if pollNow(listener)&unix.POLLHUP == 0 {
		return errors.New("it needs Linux 5.8")
	}
	return nil
}

// Watch reports what a stopped process and its descendants do from now on, until the last has ended.
//
// A seccomp filter holds each system call that matters until we have looked at it. The process
// is not traced meanwhile, so that debuggers and LeakSanitizer, which trace it themselves, still work.
func Watch(p *ptrace.Process, observer Observer) error {
	listener, err := installFilter(p)
	if err != nil {
		return err
	}
	// This saves waking another CPU for each call. Kernels before 6.6 lack it.
	_ = unix.IoctlSetInt(listener, unix.SECCOMP_IOCTL_NOTIF_SET_FLAGS, unix.SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP)
	_ = unix.SetNonblock(listener, true) // so that it waits in Go's poller
	file := os.NewFile(uintptr(listener), "seccomp")
	conn, err := file.SyscallConn()
	if err != nil {
		return errors.Join(err, file.Close())
	}
	go func() {
		err := conn.Read(func(fd uintptr) (done bool) { return answerAll(int(fd), observer) })
		if err != nil {
			observer.Lost("tracing failed: " + err.Error())
		}
		_ = file.Close()
	}()
	return nil
}

func installFilter(p *ptrace.Process) (listener int, err error) {
	if _, err := p.Syscall(unix.SYS_PRCTL, unix.PR_SET_NO_NEW_PRIVS, 1); err != nil {
		return 0, err
	}
	program, err := p.Lend(func(address uint64) []byte {
		code := filter()
		return append(ptrace.Words(uint64(len(code)/unix.SizeofSockFilter), address+unix.SizeofSockFprog), code...)
	})
	if err != nil {
		return 0, err
	}
	const flags = unix.SECCOMP_FILTER_FLAG_NEW_LISTENER | unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW
	// From Linux 5.19, a signal need not interrupt a call that we are looking at.
	fd, err := p.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags|unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV, program)
	if errors.Is(err, unix.EINVAL) {
		fd, err = p.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, program)
	}
	if err != nil {
		return 0, err
	}
	return p.TakeFile(fd)
}

// filter returns a BPF program that picks out the system calls that matter.
var filter = sync.OnceValue(func() []byte {
	const (
		load, give            = unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, unix.BPF_RET | unix.BPF_K
		ifEqual, ifGreater    = unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, unix.BPF_JMP | unix.BPF_JGT | unix.BPF_K
		numberField, abiField = 0, 4
	)
	var watched []uint32
	for number := range uint64(lastKnownSyscall + 1) {
		if operands(ptrace.Call{Number: number}) != nil || hidesInputs(number) != "" {
			watched = append(watched, uint32(number))
		}
	}
	// Every jump goes to the last instruction.
	code := []unix.SockFilter{
		{Code: load, K: abiField},
		{Code: ifEqual, K: unix.AUDIT_ARCH_X86_64, Jf: uint8(len(watched) + 3)},
		{Code: load, K: numberField},
		{Code: ifGreater, K: lastKnownSyscall, Jt: uint8(len(watched) + 1)},
	}
	for i, number := range watched {
		code = append(code, unix.SockFilter{Code: ifEqual, K: number, Jt: uint8(len(watched) - i)})
	}
	code = append(code, unix.SockFilter{Code: give, K: unix.SECCOMP_RET_ALLOW}, unix.SockFilter{Code: give, K: unix.SECCOMP_RET_USER_NOTIF})
	data, _ := binary.Append(nil, binary.LittleEndian, code) // the type has a fixed size
	return data
})

// notification is the kernel's struct seccomp_notif.
type notification struct {
	id          uint64
	thread, _   uint32
	number, abi uint32
	_           uint64
	args        [6]uint64
}

// response is the kernel's struct seccomp_notif_resp.
type response struct {
	id, _    uint64
	_, flags uint32
}

// answerAll deals with the calls that are waiting, and reports whether no more can come.
func answerAll(listener int, observer Observer) (done bool) {
	for {
		if events := pollNow(listener); events&unix.POLLIN == 0 {
			return events&unix.POLLHUP != 0
		}
		// Either request fails if the caller has been killed or interrupted.
		var n notification
		if ioctl(listener, unix.SECCOMP_IOCTL_NOTIF_RECV, unsafe.Pointer(&n)) == 0 {
			n.report(observer)
			r := response{id: n.id, flags: unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE}
			_ = ioctl(listener, unix.SECCOMP_IOCTL_NOTIF_SEND, unsafe.Pointer(&r))
		}
	}
}

func pollNow(fd int) int16 {
	fds := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}
	for {
		// The listener gives POLLERR if a signal arrives while it waits for its lock.
		if _, err := unix.Poll(fds, 0); err != unix.EINTR && fds[0].Revents&unix.POLLERR == 0 {
			return fds[0].Revents
		}
	}
}

func ioctl(fd int, request uintptr, argument unsafe.Pointer) syscall.Errno {
	for {
		if _, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(fd), request, uintptr(argument)); errno != unix.EINTR {
			return errno
		}
	}
}

func (n *notification) report(observer Observer) {
	call, memory := ptrace.Call{Number: uint64(n.number), Args: n.args}, ptrace.Memory(n.thread)
	switch {
	case n.abi != unix.AUDIT_ARCH_X86_64:
		observer.Lost("it ran a 32-bit program")
		return
	case call.Number == unix.SYS_SOCKET && call.Args[0] == unix.AF_UNIX && call.Args[1]&socketTypeMask == unix.SOCK_STREAM:
		return // it is of no use until it is connected or bound
	case call.Number == unix.SYS_CONNECT:
		if name, err := missingSocket(call, memory); err == nil {
			observer.Observe(Access{Kind: Look, Path: name})
			return
		}
	}
	if reason := hidesInputs(call.Number); reason != "" {
		observer.Lost(reason)
		return
	}
	uses, err := Uses(call, memory)
	if err != nil {
		observer.Lost("a file's name could not be read: " + err.Error())
	}
	for _, use := range uses {
		if use.Name == "" && use.Kinds[0] == Look {
			continue // the file was seen when it was opened
		}
		path, err := use.path(n.thread)
		if err != nil {
			observer.Lost("a file's directory could not be found: " + err.Error())
			continue
		}
		for _, kind := range use.Kinds {
			observer.Observe(Access{Kind: kind, Path: path, Process: int(n.thread)})
		}
	}
}

const socketTypeMask = 0xf

// path returns the absolute name of the file, as a thread sees it.
func (u Use) path(thread uint32) (string, error) {
	if u.Name != "" && u.Name[0] == '/' {
		return u.Name, nil
	}
	link := fmt.Sprintf("/proc/%d/fd/%d", thread, u.Dir)
	if u.Dir == unix.AT_FDCWD {
		link = fmt.Sprintf("/proc/%d/cwd", thread)
	}
	dir, err := os.Readlink(link)
	if u.Name == "" {
		return dir, err
	}
	return Within(dir, u.Name), err
}

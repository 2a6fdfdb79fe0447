package access

import (
	"errors"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/mlirtest/mlirtest/internal/ptrace"
)

// Use is a file that a system call names.
type Use struct {
	Kinds []Kind
	Dir   int32  // the descriptor that Name is relative to, or unix.AT_FDCWD
	Name  string // empty if the call is about Dir itself
}

// operand says which arguments of a system call name a file.
type operand struct {
	dir, name int // or none
	kinds     []Kind
}

const none = -1

func plain(name int, kinds ...Kind) operand { return operand{none, name, kinds} }
func at(dir int, kinds ...Kind) operand     { return operand{dir, dir + 1, kinds} }

// operands lists the files of a system call that names any.
func operands(call ptrace.Call) []operand {
	switch call.Number {
	case unix.SYS_OPEN:
		return []operand{plain(0, ofRawOpen(call.Args[1])...)}
	case unix.SYS_OPENAT:
		return []operand{at(0, ofRawOpen(call.Args[2])...)}
	case unix.SYS_OPENAT2: // its flags are in memory, so assume the most
		return []operand{at(0, Read)}
	case unix.SYS_CREAT:
		return []operand{plain(0, Write)}
	case unix.SYS_STAT, unix.SYS_LSTAT, unix.SYS_ACCESS, unix.SYS_READLINK, unix.SYS_CHDIR, unix.SYS_STATFS,
		unix.SYS_CHMOD, unix.SYS_CHOWN, unix.SYS_LCHOWN, unix.SYS_UTIME, unix.SYS_UTIMES,
		unix.SYS_GETXATTR, unix.SYS_LGETXATTR, unix.SYS_LISTXATTR, unix.SYS_LLISTXATTR:
		return []operand{plain(0, Look)}
	case unix.SYS_NEWFSTATAT, unix.SYS_STATX, unix.SYS_FACCESSAT, unix.SYS_FACCESSAT2, unix.SYS_READLINKAT,
		unix.SYS_FCHMODAT, unix.SYS_FCHMODAT2, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT, unix.SYS_FUTIMESAT:
		return []operand{at(0, Look)}
	case unix.SYS_GETDENTS, unix.SYS_GETDENTS64:
		return []operand{{0, none, []Kind{List}}}
	case unix.SYS_EXECVE:
		return []operand{plain(0, Execute)}
	case unix.SYS_EXECVEAT:
		return []operand{at(0, Execute)}
	case unix.SYS_TRUNCATE:
		return []operand{plain(0, Read, Write)}
	case unix.SYS_MKDIR, unix.SYS_MKNOD:
		return []operand{plain(0, Create)}
	case unix.SYS_MKDIRAT, unix.SYS_MKNODAT:
		return []operand{at(0, Create)}
	case unix.SYS_SYMLINK:
		return []operand{plain(1, Create)}
	case unix.SYS_SYMLINKAT:
		return []operand{at(1, Create)}
	case unix.SYS_LINK:
		return []operand{plain(0, Read), plain(1, Create)}
	case unix.SYS_LINKAT:
		return []operand{at(0, Read), at(2, Create)}
	case unix.SYS_UNLINK, unix.SYS_RMDIR: // a directory goes only if it is empty
		return []operand{plain(0, List, Write)}
	case unix.SYS_UNLINKAT:
		return []operand{at(0, List, Write)}
	case unix.SYS_RENAME:
		return []operand{plain(0, Move), plain(1, Write)}
	case unix.SYS_RENAMEAT, unix.SYS_RENAMEAT2:
		if call.Number == unix.SYS_RENAMEAT2 && call.Args[4]&unix.RENAME_EXCHANGE != 0 {
			return []operand{at(0, Move), at(2, Move)}
		}
		return []operand{at(0, Move), at(2, Look, Write)}
	}
	return nil
}

func ofRawOpen(flags uint64) []Kind {
	if flags&(unix.O_PATH|unix.O_DIRECTORY) != 0 {
		return []Kind{Look}
	}
	return OfOpen(int(flags))
}

// Uses returns the files that a system call names.
func Uses(call ptrace.Call, memory ptrace.Memory) ([]Use, error) {
	var uses []Use
	for _, o := range operands(call) {
		use := Use{Kinds: o.kinds, Dir: unix.AT_FDCWD}
		if o.dir != none {
			use.Dir = int32(call.Args[o.dir])
		}
		if o.name != none && call.Args[o.name] != 0 {
			var err error
			if use.Name, err = memory.Path(call.Args[o.name]); err != nil {
				return nil, err
			}
		}
		uses = append(uses, use)
	}
	return uses, nil
}

// lastKnownSyscall is the newest system call that this file has considered.
const lastKnownSyscall = unix.SYS_MSEAL

// hidesInputs says how a system call takes a process out of sight, or returns "".
func hidesInputs(number uint64) string {
	switch number {
	case unix.SYS_SOCKET, unix.SYS_CONNECT, unix.SYS_BIND:
		return "it used a socket"
	case unix.SYS_IO_URING_SETUP:
		return "it used io_uring"
	case unix.SYS_SHMGET, unix.SYS_MSGGET, unix.SYS_SEMGET, unix.SYS_MQ_OPEN:
		return "it used the system's message queues or shared memory"
	case unix.SYS_MOUNT, unix.SYS_MOVE_MOUNT, unix.SYS_OPEN_TREE, unix.SYS_CHROOT, unix.SYS_PIVOT_ROOT, unix.SYS_SETNS,
		unix.SYS_OPEN_BY_HANDLE_AT:
		return "it has its own view of the file system"
	}
	if number > lastKnownSyscall {
		return "it made a system call that is not known"
	}
	return ""
}

// missingSocket returns the name of the local socket that a call connects to, if there is none
// by that name. The C library tries one whenever it looks a user up.
func missingSocket(call ptrace.Call, memory ptrace.Memory) (string, error) {
	const familySize = 2
	address := make([]byte, min(max(call.Args[2], familySize), unix.SizeofSockaddrUnix))
	if err := memory.Read(call.Args[1], address); err != nil {
		return "", err
	}
	name, _, _ := strings.Cut(string(address[familySize:]), "\x00")
	if !slices.Equal(address[:familySize], []byte{unix.AF_UNIX, 0}) || !strings.HasPrefix(name, "/") || StampOf(name).Exists() {
		return "", errors.New("the socket may exist")
	}
	return name, nil
}

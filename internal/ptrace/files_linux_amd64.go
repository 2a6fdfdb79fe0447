package ptrace

import (
	"errors"

	"golang.org/x/sys/unix"
)

// GiveFiles copies our descriptors to the lowest that are free in the process.
func (p *Process) GiveFiles(fds ...int) error {
	rights := unix.UnixRights(fds...)
	if err := unix.Sendmsg(p.socket, nil, rights, nil, 0); err != nil {
		return err
	}
	return p.passRights(unix.SYS_RECVMSG, rights)
}

// TakeFile moves a descriptor from the process to us.
func (p *Process) TakeFile(fd uint64) (int, error) {
	rights := unix.UnixRights(int(fd))
	if err := p.passRights(unix.SYS_SENDMSG, rights); err != nil {
		return 0, err
	}
	if _, err := p.Syscall(unix.SYS_CLOSE, fd); err != nil {
		return 0, err
	}
	_, n, _, _, err := unix.Recvmsg(p.socket, nil, rights, unix.MSG_CMSG_CLOEXEC)
	if err != nil {
		return 0, err
	}
	messages, err := unix.ParseSocketControlMessage(rights[:n])
	if err != nil || len(messages) != 1 {
		return 0, errors.New("the descriptor did not arrive")
	}
	fds, err := unix.ParseUnixRights(&messages[0])
	if err != nil {
		return 0, err
	}
	return fds[0], nil
}

// passRights has the process send or receive a message that holds only descriptors.
func (p *Process) passRights(number uint64, rights []byte) error {
	message, err := p.Lend(func(address uint64) []byte {
		header := Words(0, 0, 0, 0, address+unix.SizeofMsghdr, uint64(len(rights)), 0)
		return append(header, rights...)
	})
	if err != nil {
		return err
	}
	_, err = p.Syscall(number, uint64(p.theirSocket), message, 0)
	return err
}

package ptrace

import (
	"bytes"
	"encoding/binary"
	"io"

	"golang.org/x/sys/unix"
)

// PageSize is the unit in which memory is mapped.
const PageSize = 4096

// Memory is the memory of the process or thread with this ID, which need not be stopped.
// It obeys the protection of the pages, and any goroutine may use it.
type Memory int

// Memory returns the process's memory.
func (p *Process) Memory() Memory { return Memory(p.Pid) }

// Read fills data from an address.
func (m Memory) Read(address uint64, data []byte) error {
	return m.transfer(unix.ProcessVMReadv, address, data)
}

// Write copies data to an address.
func (m Memory) Write(address uint64, data []byte) error {
	return m.transfer(unix.ProcessVMWritev, address, data)
}

func (m Memory) transfer(call func(int, []unix.Iovec, []unix.RemoteIovec, uint) (int, error), address uint64, data []byte) error {
	local := []unix.Iovec{{Base: &data[0], Len: uint64(len(data))}}
	n, err := call(int(m), local, []unix.RemoteIovec{{Base: uintptr(address), Len: len(data)}}, 0)
	if err == nil && n < len(data) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// Word reads eight bytes as a number.
func (m Memory) Word(address uint64) (uint64, error) {
	var data [8]byte
	err := m.Read(address, data[:])
	return binary.LittleEndian.Uint64(data[:]), err
}

// Path reads a file name that ends with a zero byte.
func (m Memory) Path(address uint64) (string, error) {
	var path []byte
	for len(path) < unix.PathMax {
		// The page after the name's last may not be mapped.
		chunk := make([]byte, min(256, PageSize-address%PageSize))
		if err := m.Read(address, chunk); err != nil {
			return "", err
		}
		text, _, ended := bytes.Cut(chunk, []byte{0})
		path = append(path, text...)
		if ended {
			return string(path), nil
		}
		address += uint64(len(chunk))
	}
	return "", unix.ENAMETOOLONG
}

// Words lays numbers out as an array, or as a structure of eight-byte fields.
func Words(words ...uint64) []byte {
	data := make([]byte, 0, 8*len(words))
	for _, word := range words {
		data = binary.LittleEndian.AppendUint64(data, word)
	}
	return data
}

// Lend puts the argument of a system call in the unused part of the process's stack, where it
// stays until the next is lent. The function gets the address, and returns a few kilobytes at most.
func (p *Process) Lend(build func(address uint64) []byte) (uint64, error) {
	const room = 2 * PageSize // which is far more than the 128 bytes that a function may use below the stack pointer
	regs, err := p.Registers()
	if err != nil {
		return 0, err
	}
	address := (regs.Rsp - room) &^ 15
	return address, p.Memory().Write(address, build(address))
}

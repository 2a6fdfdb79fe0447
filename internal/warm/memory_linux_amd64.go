package warm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/mlirtest/mlirtest/internal/ptrace"
)

// mapping is a range of a process's addresses.
type mapping struct {
	start, end  uint64
	permissions string // such as "r-xp"
	name        string // a file, or a word such as "[heap]"
}

func (m mapping) holds(address uint64) bool { return m.start <= address && address < m.end }
func (m mapping) size() uint64              { return m.end - m.start }
func (m mapping) writable() bool            { return m.permissions[1] == 'w' }

func (m mapping) protect(p *ptrace.Process, protection uint64) error {
	_, err := p.Syscall(unix.SYS_MPROTECT, m.start, m.size(), protection)
	return err
}

func readMappings(pid int) ([]mapping, error) {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/maps", pid))
	if err != nil {
		return nil, err
	}
	var mappings []mapping
	for line := range strings.Lines(string(text)) {
		// The kernel writes "start-end permissions offset device inode name".
		fields := strings.SplitN(line, " ", 6)
		start, end, _ := strings.Cut(fields[0], "-")
		m := mapping{permissions: fields[1], name: strings.TrimSpace(fields[len(fields)-1])}
		m.start, _ = strconv.ParseUint(start, 16, 64)
		m.end, _ = strconv.ParseUint(end, 16, 64)
		mappings = append(mappings, m)
	}
	return mappings, nil
}

// memoryLayout is the start of struct prctl_mm_map. The kernel lets a process move its arguments
// only if it restates where its code, data, heap and stack are.
type memoryLayout [7]uint64

func readLayout(p *ptrace.Process) (layout memoryLayout, err error) {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.Pid))
	if err != nil {
		return layout, err
	}
	heapEnd, err := p.Syscall(unix.SYS_BRK, 0)
	if err != nil {
		return layout, err
	}
	// The second field is the program's name in brackets, and may have spaces.
	fields := strings.Fields(string(text[bytes.LastIndexByte(text, ')')+1:]))
	field := func(number int) uint64 { // as proc(5) counts them
		if number-3 >= len(fields) {
			return 0 // which the kernel will refuse
		}
		value, _ := strconv.ParseUint(fields[number-3], 10, 64)
		return value
	}
	return memoryLayout{field(26), field(27), field(45), field(46), field(47), heapEnd, field(28)}, nil
}

// scanWritable shows a function all the memory that a process can write, in pieces that overlap.
func scanWritable(p *ptrace.Process, visit func(m mapping, address uint64, data []byte) error) error {
	const chunk, overlap, maxTotal = 64 << 10, 64, 256 << 20
	mappings, err := readMappings(p.Pid)
	if err != nil {
		return err
	}
	buffer, total := make([]byte, chunk+overlap), uint64(0)
	for _, m := range mappings {
		if !m.writable() {
			continue
		}
		total += m.size()
		if total > maxTotal {
			return errors.New("it takes a great deal of memory as it starts")
		}
		for address := m.start; address < m.end; address += chunk {
			data := buffer[:min(uint64(len(buffer)), m.end-address)]
			if err := p.Memory().Read(address, data); err != nil {
				return err
			}
			if err := visit(m, address, data); err != nil {
				return err
			}
		}
	}
	return nil
}

// alignedMatches yields the offsets of a value in data that are multiples of its size.
func alignedMatches(data, value []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		for offset := 0; ; offset++ {
			found := bytes.Index(data[offset:], value)
			offset += found
			if found < 0 || offset%len(value) == 0 && !yield(offset) {
				return
			}
		}
	}
}

// hasLockOf looks for a lock of glibc's that only a certain thread may release: a pthread_rwlock_t,
// or a pthread_mutex_t of any kind but the plain one. A fork has another ID, and would hold it for ever.
func hasLockOf(thread uint32, data []byte) bool {
	const writeLocked, kindLimit = 3, 1024
	for offset := range alignedMatches(data, binary.LittleEndian.AppendUint32(nil, thread)) {
		// field returns the nth 32-bit field after the owner's.
		field := func(n int) uint32 {
			if at := offset + 4*n; at >= 0 && at+4 <= len(data) {
				return binary.LittleEndian.Uint32(data[at:])
			}
			return 0
		}
		lock, users, kind := field(-2), field(1), field(2)
		if (lock == 1 || lock == thread) && users == 1 && kind != 0 && kind < kindLimit {
			return true
		}
		if readers, writePhase := field(-6), field(-4); readers == writeLocked && writePhase == 1 {
			return true
		}
	}
	return false
}

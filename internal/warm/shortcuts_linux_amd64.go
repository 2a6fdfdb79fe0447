package warm

import (
	"bytes"
	"encoding/binary"

	"github.com/mlirtest/mlirtest/internal/ptrace"
)

// Each function here saves time by changing glibc for a while, and returns a function that undoes
// the change. That is nil if it does not recognise the library, which then only takes longer.

// bindEagerly has the loader bind every symbol now, so that each fork need not.
//
// LD_BIND_NOW sets the same thing, but the program would see it in its environment, and it would
// also apply to plugins, which fail to load that way if they name a function that is missing.
func bindEagerly(p *ptrace.Process, loader mapping) (undo func() error, err error) {
	// These neighbours in _rtld_global_ro are the clock's rate, verbosity, the debugging descriptor and laziness.
	settings, _ := binary.Append(nil, binary.LittleEndian, []int32{100, 0, 2, 1})
	const lazyOffset = 12
	mappings, err := readMappings(p.Pid)
	if err != nil {
		return nil, err
	}
	for _, m := range mappings {
		if loader.name == "" || m.name != loader.name || !m.writable() {
			continue
		}
		data := make([]byte, m.size())
		if err := p.Memory().Read(m.start, data); err != nil {
			return nil, err
		}
		if bytes.Count(data, settings) == 1 {
			return p.Patch(m.start+uint64(bytes.Index(data, settings))+lazyOffset, []byte{0})
		}
	}
	return nil, nil
}

// skipWakeUps removes the system call that the process has just made, if that place only ever
// wakes other threads, of which there are none. pthread_once does so for each of the hundreds of
// passes that LLVM registers, and every call would stop the process twice.
func skipWakeUps(p *ptrace.Process) (undo func() error, err error) {
	const (
		loadFutex  = "\xb8\xca\x00\x00\x00" // mov $SYS_futex, %eax
		loadWake   = "\xbe\x81\x00\x00\x00" // mov $FUTEX_WAKE_PRIVATE, %esi
		returnZero = "\x31\xc0"             // xor %eax, %eax, which is as long as the system call
	)
	regs, err := p.Registers()
	if err != nil {
		return nil, err
	}
	before := make([]byte, 32)
	if err := p.Memory().Read(regs.Rip-uint64(len(before)), before); err != nil {
		return nil, err
	}
	if !bytes.Contains(before, []byte(loadFutex)) || !bytes.Contains(before, []byte(loadWake)) {
		return nil, nil
	}
	return p.Patch(regs.Rip-uint64(len(returnZero)), []byte(returnZero))
}

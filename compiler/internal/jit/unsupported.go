//go:build !((amd64 || arm64) && (linux || darwin))

package jit

var intRegisters, floatRegisters [1]int16

// Supported reports whether this processor and system can run the code.
func Supported() bool { return false }

func assemble([]instruction, Label, *allocation) ([]byte, []int32, error) {
	return nil, nil, ErrRefused
}

func install(*Code, []byte) ([]byte, error) { return nil, ErrRefused }

func resume(*Thread) int { panic("jit: there is no code to run on this system") }

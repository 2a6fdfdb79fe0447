//go:build !linux

package worker

import (
	"io"
	"math"
	"os"
)

func executable() (string, error) { return os.Executable() }

func prepareToServe() {}

func readPromptly(pipe *os.File) io.Reader { return pipe }

// Here only the system limits a worker's memory.

func residentSize(int) int64 { return 0 }
func memoryCapacity() int64  { return math.MaxInt64 }

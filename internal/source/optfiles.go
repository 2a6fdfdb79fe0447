package source

import (
	"fmt"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// OpenInput is [ReadInput] with mlir-opt's name for standard input, which "" means too, and its error.
func OpenInput(call *tool.Call, name string) (*File, error) {
	file := &File{Name: name}
	if name == "-" || name == "" {
		name, file.Name = "-", "<stdin>"
	}
	var err error
	if file.Data, err = ReadInput(call, name); err != nil {
		return nil, fmt.Errorf("cannot open input file '%s': %s", file.Name, Strerror(err))
	}
	return file, nil
}

// WriteResult is [WriteOutput] with mlir-opt's error. An empty name means standard output too.
func WriteResult(call *tool.Call, name string, output ...[]byte) error {
	if name == "-" || name == "" {
		return WriteOutput(call, "-", output...)
	}
	if err := WriteOutput(call, name, output...); err != nil {
		return fmt.Errorf("cannot open output file '%s': %s", name, Strerror(err))
	}
	return nil
}

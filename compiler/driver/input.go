package driver

import (
	"bytes"
	"fmt"
	"os"
	"sync"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/source"
)

// Input is a tool's source text. It is safe for concurrent use.
type Input struct {
	Name string // what locations call it
	Text []byte

	call  tool.Call // finds the other files that locations name
	mu    sync.Mutex
	files map[string]*source.File
}

// ReadInput reads the file that a command line names, or standard input for "-" or "".
func ReadInput(call *tool.Call, name string) (*Input, error) {
	file, err := source.OpenInput(call, name)
	if err != nil {
		return nil, err
	}
	in := &Input{Name: file.Name, Text: file.Data, call: *call}
	if bytes.HasPrefix(in.Text, []byte("ML\xefR")) {
		return nil, fmt.Errorf("%s: error: MLIR bytecode is not supported; turn it into text with LLVM's mlir-opt", in.Name)
	}
	return in, nil
}

// file returns the text that a location names, or nil.
func (in *Input) file(name string) *source.File {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.files == nil {
		in.files = map[string]*source.File{in.Name: {Name: in.Name, Data: in.Text}}
	}
	file, known := in.files[name]
	if !known {
		if text, err := in.readOther(name); err == nil {
			file = &source.File{Name: name, Data: text}
		}
		in.files[name] = file
	}
	return file
}

// readOther reads a file that a location names. A device or a pipe might never end.
func (in *Input) readOther(name string) ([]byte, error) {
	path := in.call.Path(name)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, os.ErrNotExist
	}
	return source.ReadFile(path)
}

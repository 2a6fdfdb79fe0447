package driver

import (
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/compiler/pass"
	"github.com/mlirtest/mlirtest/compiler/syntax"
)

// Compiler is the dialects, passes and translations that a tool offers. It always has the builtin dialect.
type Compiler struct {
	Dialects     []*ir.Dialect
	Passes       pass.Registry
	Translations []Translation
}

// Registry returns the compiler's dialects in the form that the parser and passes take.
func (c Compiler) Registry() *ir.Registry { return ir.NewRegistry(c.Dialects...) }

// Load parses and verifies a whole input. [Input.Report] shows the error.
func (c Compiler) Load(in *Input, allowUnregistered bool) (*syntax.File, error) {
	return load(in.Text, syntax.Config{Name: in.Name, Registry: c.Registry(), AllowUnregistered: allowUnregistered})
}

func load(text []byte, config syntax.Config) (*syntax.File, error) {
	file, err := syntax.Parse(text, config)
	if err == nil {
		err = ir.Verify(file.Op)
	}
	return file, err
}

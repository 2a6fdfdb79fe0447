package driver_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/compiler/driver"
	"github.com/mlirtest/mlirtest/compiler/ir"
	"github.com/mlirtest/mlirtest/harness/tool"
)

func TestOwnTranslation(t *testing.T) {
	name := func(module *ir.Op) ([]byte, error) { return fmt.Appendln(nil, module.SymbolName()), nil }
	compiler := driver.Compiler{Translations: []driver.Translation{{Flag: "to-name", Help: "Write the module's name", Export: name}}}
	var out strings.Builder
	status := compiler.Translate(t.Context(), &tool.Call{
		Name: "my-translate", Args: []string{"--to-name"}, Stdin: strings.NewReader("module @kernels {}"), Stdout: &out, Stderr: &out,
	})
	if status != 0 || out.String() != "kernels\n" {
		t.Errorf("exit status %d, output %q", status, out.String())
	}
}

package driver

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mlirtest/mlirtest/compiler/ir"
)

// A dumpTree keeps IR dumps as files, with a folder for each operation.
type dumpTree struct {
	root   string
	counts map[*ir.Op]int // the number of each operation's latest dump
}

// write saves a dump under a name that sorts in the order of the passes. It counts the dumps of
// the operation and of those around it: "1_0_cse.mlir".
func (t *dumpTree) write(op *ir.Op, pass string, text []byte) error {
	if n, seen := t.counts[op]; seen {
		t.counts[op] = n + 1
	}
	folders, name := []string{}, []string{pass + ".mlir"}
	for ; op != nil; op = op.Parent() {
		t.counts[op] += 0 // from now on it has been seen
		symbol := "no-symbol-name"
		if attr, ok := op.FindAttr(ir.SymbolNameAttr).(*ir.StringAttr); ok {
			symbol = attr.Value
		}
		folders = append(folders, fileSafe(strings.ReplaceAll(op.Name(), ".", "_")+"_"+symbol))
		name = append(name, strconv.Itoa(t.counts[op]))
	}
	slices.Reverse(folders)
	slices.Reverse(name)
	dir := filepath.Join(t.root, filepath.Join(folders...))
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, strings.Join(name, "_")), text, 0o666)
}

// fileSafe replaces the characters that some system does not allow in a file's name.
func fileSafe(name string) string {
	return strings.Map(func(c rune) rune {
		if c < ' ' || strings.ContainsRune(`/\:*?"<>|`, c) {
			return '_'
		}
		return c
	}, name)
}

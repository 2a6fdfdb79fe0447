package audit

import (
	"bytes"
	"debug/elf"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/internal/outcome"
	"github.com/mlirtest/mlirtest/internal/python"
	"github.com/mlirtest/mlirtest/internal/shell"
	"github.com/mlirtest/mlirtest/internal/source"
)

// A CHECK-NOT may name only the start of an operation, as in vector.transfer. No MLIR tool lists its
// operations, but their names are among the constant strings of its program and libraries.

// namesIn returns the strings of a stage's program that start with a dialect's name and a dot. The
// result is empty if the program is a script, or keeps that dialect where it cannot be found.
func (t *Tools) namesIn(stage *shell.Stage, dialect string) []string {
	program := stage.Path
	if program == "" {
		program, _ = os.Executable() // without it there are no names
	}
	return once(&t.names, []string{program, dialect}, func() (names []string) {
		libraryPath := filepath.SplitList(outcome.CallOf(stage).Getenv("LD_LIBRARY_PATH"))
		files := []string{python.RealPath(program)}
		for i := 0; i < len(files); i++ {
			constants, libraries := readProgram(files[i], libraryPath)
			names = append(names, namesStartingWith(constants, dialect+".")...)
			files = append(files, slices.DeleteFunc(libraries, func(file string) bool { return slices.Contains(files, file) })...)
		}
		slices.Sort(names)
		return slices.Compact(names)
	})
}

// readProgram returns the constant data of a program or a library, and the libraries that it loads
// from folders other than the system's.
func readProgram(path string, libraryPath []string) (constants []byte, libraries []string) {
	file, err := elf.Open(path)
	if err != nil { // on other systems, all of the program will do
		if data, err := source.ReadFile(path); err == nil && !bytes.HasPrefix(data, []byte("#!")) {
			return data, nil
		}
		return nil, nil
	}
	defer func() { _ = file.Close() }() // it was only read
	// A part that cannot be read adds no names, which the caller allows for.
	if section := file.Section(".rodata"); section != nil {
		constants, _ = section.Data()
	}
	runPath, _ := file.DynString(elf.DT_RUNPATH)
	oldRunPath, _ := file.DynString(elf.DT_RPATH)
	dirs := append(slices.Clone(libraryPath), strings.Split(strings.Join(append(runPath, oldRunPath...), ":"), ":")...)
	needed, _ := file.ImportedLibraries()
	for _, name := range needed {
		for _, dir := range dirs {
			library := filepath.Join(strings.ReplaceAll(dir, "$ORIGIN", filepath.Dir(path)), name)
			if _, err := os.Stat(library); err == nil && dir != "" {
				libraries = append(libraries, python.RealPath(library))
				break
			}
		}
	}
	return constants, libraries
}

func namesStartingWith(data []byte, prefix string) (names []string) {
	const longest = 100 // Go's strings run into each other
	for {
		i := bytes.Index(data, []byte(prefix))
		if i < 0 {
			return names
		}
		text := string(data[i:min(len(data), i+longest)])
		if i == 0 || data[i-1] != '.' { // or else it is in the middle of another dialect's name
			names = append(names, text[:nameLength(text)])
		}
		data = data[i+len(prefix):]
	}
}

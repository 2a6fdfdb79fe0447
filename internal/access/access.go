// Package access describes what a program does with files, and on Linux for amd64 watches
// processes do it.
package access

import (
	"os"
	"path/filepath"
)

// Kind is what is done with a file. Each is reported before it happens, and may then fail.
type Kind uint8

// The kinds that learn something about a file, and those that change it.
const (
	Look    Kind = iota // learns whether it exists, its type, size and permissions, and where a link leads
	Read                // learns that, and a regular file's contents
	Execute             // reads it, and the interpreter that it names
	List                // learns the names in a directory
	Create              // makes it, if there is nothing by that name
	Write               // replaces or removes it, whatever it held
	Move                // gives it another name, with all that is under it
)

// Access is one use of a file.
type Access struct {
	Kind    Kind
	Path    string // absolute, and not cleaned
	Process int    // who does it; zero for the runner's own tools
}

// Observer is told what programs do, from many goroutines.
type Observer interface {
	Observe(Access)
	// Lost reports something whose inputs cannot be known, as a clause such as "it used a socket".
	Lost(reason string)
}

// OfOpen returns what opening a file with the flags of [os.OpenFile] amounts to, in order.
func OfOpen(flags int) []Kind {
	switch {
	case flags&os.O_CREATE != 0 && flags&os.O_EXCL != 0:
		return []Kind{Create}
	case flags&os.O_CREATE != 0 && flags&os.O_TRUNC != 0:
		return []Kind{Write}
	case flags&os.O_TRUNC != 0:
		return []Kind{Look, Write}
	case flags&(os.O_WRONLY|os.O_RDWR|os.O_CREATE) != 0:
		return []Kind{Read, Write}
	}
	return []Kind{Read}
}

// Within resolves a name against a directory. It keeps "..", whose meaning depends on symbolic links.
func Within(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return dir + string(filepath.Separator) + name
}

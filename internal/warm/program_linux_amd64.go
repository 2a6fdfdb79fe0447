package warm

import (
	"bytes"
	"debug/elf"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/mlirtest/mlirtest/internal/access"
)

// errUnknownKind is the verdict on scripts, and on programs that have nothing to do with LLVM.
var errUnknownKind = errors.New("it is not built on LLVM")

// checkProgram says why an executable file must start cold, as far as the file itself shows.
func checkProgram(path string, stamp access.Stamp, runStart time.Time) error {
	if !filepath.IsAbs(path) || !stamp.Mode.IsRegular() {
		return errUnknownKind
	}
	file, err := elf.Open(path)
	if err != nil {
		return errUnknownKind
	}
	defer func() { _ = file.Close() }()
	libraries, _ := file.ImportedLibraries() // a damaged program is left for the loader to report
	links := func(prefixes ...string) bool {
		return slices.ContainsFunc(libraries, func(library string) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(library, prefix) })
		})
	}
	const commandLineLibrary = "CommandLine Error: Option '" // a message of llvm::cl
	switch {
	case !strings.HasSuffix(path, "-opt") && !links("libLLVM", "libMLIR") && !holds(file, ".rodata", commandLineLibrary):
		return errUnknownKind
	case links("libasan", "libhwasan", "liblsan", "libtsan", "libubsan", "libclang_rt"),
		holds(file, ".dynstr", "__sanitizer_set_report_path", "__asan_init", "__msan_init", "__tsan_init", "__ubsan_handle"):
		return errors.New("it has a sanitizer")
	case file.Section("__llvm_prf_cnts") != nil || holds(file, ".rodata", "GCOV_PREFIX"):
		return errors.New("it measures coverage")
	case stamp.Mode&(fs.ModeSetuid|fs.ModeSetgid) != 0:
		return errors.New("it runs as another user")
	case stamp.Changed >= runStart.UnixNano():
		return errors.New("it was built during the run")
	}
	return nil
}

// holds reports whether a section has any of some short texts. A section may be a hundred megabytes.
func holds(file *elf.File, name string, texts ...string) bool {
	const chunk, overlap = 256 << 10, 64
	section := file.Section(name)
	if section == nil || section.ReaderAt == nil {
		return false
	}
	buffer := make([]byte, min(chunk, section.Size)+overlap)
	for offset := int64(0); ; offset += chunk {
		n, err := section.ReadAt(buffer, offset)
		if slices.ContainsFunc(texts, func(text string) bool { return bytes.Contains(buffer[:n], []byte(text)) }) {
			return true
		}
		if err != nil {
			return false
		}
	}
}

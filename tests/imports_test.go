package tests

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/mlirtest/mlirtest/"

// compilerLayers lists the folders of compiler/. Each imports only its own line and those above.
var compilerLayers = [][]string{
	{"num", "internal/describe", "internal/jit", "internal/parallel", "internal/sidetable"},
	{"ir"},
	{"affinemap", "internal/alias"},
	{"syntax", "layout"},
	{"record", "analysis", "rewrite", "pass", "interp"},
	{"convert", "transform", "internal/execute"},
	{"compare"},
	{"driver"},
	{"dialect", "internal/dialect", "internal/shaped"},
	{"lower", "internal/lower"},
	{"export", "internal/export"},
	{"generate", "fuzz"},
	{"tools"},
}

func within(pkg string, dirs ...string) bool {
	return slices.ContainsFunc(dirs, func(dir string) bool { return pkg == dir || strings.HasPrefix(pkg, dir+"/") })
}

func layer(pkg string) int {
	return slices.IndexFunc(compilerLayers, func(line []string) bool { return within(strings.TrimPrefix(pkg, "compiler/"), line...) })
}

// forbidden returns the rule that an import breaks, or "".
func forbidden(pkg, imported string) string {
	first, _, _ := strings.Cut(imported, "/")
	target, ours := strings.CutPrefix(imported, module)
	switch {
	case pkg == "harness/tool" && strings.Contains(first, "."):
		return "harness/tool imports only the standard library"
	case target == "internal/testenv":
		return "only tests use internal/testenv"
	case !ours || within(pkg, "cmd", "tests"):
		return ""
	case !within(pkg, "compiler") && within(target, "compiler"):
		return "the test tools must be usable without the compiler"
	case !within(pkg, "harness") && within(target, "harness") && target != "harness/tool":
		return "tools know the harness only through harness/tool"
	case !within(pkg, "compiler"):
		return ""
	case within(target, "filecheck"):
		return "the compiler does not depend on FileCheck"
	case layer(pkg) < 0:
		return "its folder is not among the compiler's layers"
	case within(target, "compiler") && layer(target) > layer(pkg):
		return "a layer of the compiler imports only those above it"
	}
	return ""
}

// isModule reports whether a folder is an example that is built as a user's module would be.
func isModule(root fs.FS, dir string) bool {
	_, err := fs.Stat(root, path.Join(dir, "go.mod"))
	return err == nil
}

func TestImportDirection(t *testing.T) {
	root, files := os.DirFS(".."), 0
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && name != "." && (entry.Name() == "testdata" || entry.Name()[0] == '.' || isModule(root, name)) {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../"+name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		files++
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			if rule := forbidden(path.Dir(name), imported); rule != "" {
				t.Errorf("%s imports %s, but %s", name, imported, rule)
			}
		}
		return nil
	})
	if err != nil || files == 0 {
		t.Fatalf("read %d files: %v", files, err)
	}
}

func TestImportRulesBite(t *testing.T) {
	for _, bad := range [][2]string{
		{"harness", module + "compiler/ir"},
		{"internal/source", module + "compiler/num"},
		{"harness/tool", "golang.org/x/term"},
		{"compiler/ir", module + "compiler/syntax"},
		{"compiler/dialect/arith", module + "compiler/lower/tollvm"},
		{"compiler/tools", module + "harness"},
	} {
		if forbidden(bad[0], bad[1]) == "" {
			t.Errorf("%s may import %s", bad[0], bad[1])
		}
	}
}

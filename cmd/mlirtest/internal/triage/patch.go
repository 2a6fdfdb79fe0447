package triage

import (
	"path"
	"regexp"
	"strings"
)

// A patchedFile is the part of a unified diff that is about one file.
type patchedFile struct {
	name  string
	line  int
	hunks [][]string // each line has its mark: '+' or ' '
}

// cutPatches returns a snippet for each MLIR test that a diff adds to, and the text with blank
// lines in place of every diff. readFile returns a patched file if it is at hand, or else "".
func cutPatches(text string, readFile func(path string) string) (snippets []snippet, rest string) {
	lines := strings.Split(text, "\n")
	var files []*patchedFile
	inHunk := false
	for i, line := range lines {
		next := lines[min(i+1, len(lines)-1)]
		switch {
		case strings.HasPrefix(line, "+++ ") && strings.HasPrefix(next, "@@"):
			name, _, _ := strings.Cut(line[len("+++ "):], "\t")
			files, inHunk = append(files, &patchedFile{name: strings.TrimPrefix(name, "b/"), line: i + 1}), false
		case strings.HasPrefix(line, "@@") && files != nil:
			file := files[len(files)-1]
			file.hunks, inHunk = append(file.hunks, nil), true
		case !inHunk:
			continue
		case line == "" || line[0] == '+' || line[0] == ' ':
			file := files[len(files)-1]
			file.hunks[len(file.hunks)-1] = append(file.hunks[len(file.hunks)-1], line+" "[min(1, len(line)):])
		case line[0] != '-' && line[0] != '\\':
			inHunk = false
			continue
		}
		lines[i] = ""
	}
	for _, file := range files {
		if path.Ext(file.name) == ".mlir" {
			if s := file.snippet(readFile); s.text != "" {
				snippets = append(snippets, s)
			}
		}
	}
	return snippets, strings.Join(lines, "\n")
}

func (f *patchedFile) snippet(readFile func(string) string) snippet {
	var added []string
	var shown strings.Builder
	for _, hunk := range f.hunks {
		if text := addedItems(hunk); text != "" {
			added = append(added, text)
		}
		for _, line := range hunk {
			shown.WriteString(line[1:] + "\n")
		}
	}
	s := snippet{text: withoutDirectives(strings.Join(added, "\n// -----\n\n")), line: f.line, label: f.name}
	s.own = runLineCommands(shown.String())
	if s.own == nil {
		s.own = runLineCommands(readFile(f.name))
	}
	return s
}

// addedItems returns the whole top-level operations of a hunk that have a new line, with their
// comments and aliases. A diff often starts its addition within the operation before.
func addedItems(hunk []string) string {
	var items, item strings.Builder
	shapes := newIRLines()
	depth, isNew, broken := 0, false, false
	for i, marked := range hunk {
		line := marked[1:]
		text := strings.TrimSpace(line)
		isComment := text == "" || strings.HasPrefix(text, "//")
		if depth == 0 && !isComment {
			// The hunk has begun inside an operation, and this is a line of it.
			continuing := broken || items.Len() == 0 && marked[0] == ' ' || nestingChange(line) < 0
			broken = continuing && (line[0] == ' ' || !shapes.starts.MatchString(line))
			if broken {
				item.Reset()
				isNew = false
				continue
			}
		}
		item.WriteString(line + "\n")
		isAlias := depth == 0 && !isComment && strings.ContainsAny(text[:1], "#!")
		isNew = isNew || marked[0] == '+' && text != "" && text != "}" && text != "// -----" || isAlias && hasNewLine(hunk[i:])
		depth += nestingChange(line)
		if depth == 0 && !isComment {
			if isNew {
				items.WriteString(item.String())
			}
			item.Reset()
			isNew = false
		} else if depth == 0 && marked[0] == '+' && items.Len() > 0 && !hasNewCode(hunk[i:]) && !strings.Contains(line, "-----") {
			items.WriteString(item.String()) // checks that follow the last operation
			item.Reset()
			isNew = false
		}
	}
	return strings.TrimPrefix(strings.TrimLeft(items.String(), "\n"), "// -----\n")
}

func hasNewLine(hunk []string) bool {
	for _, marked := range hunk {
		if marked[0] == '+' {
			return true
		}
	}
	return false
}

func hasNewCode(hunk []string) bool {
	for _, marked := range hunk {
		if text := strings.TrimSpace(marked[1:]); marked[0] == '+' && text != "" && !strings.HasPrefix(text, "//") {
			return true
		}
	}
	return false
}

// passesForFile returns the names that the pass tested in a file is likely to have, by the
// customs of MLIR's and CIRCT's trees.
func passesForFile(name string) (passes []string) {
	if path.Ext(name) != ".mlir" || strings.Contains(name, " ") {
		return nil
	}
	stem, folder := strings.TrimSuffix(path.Base(name), ".mlir"), path.Base(path.Dir(name))
	dashed := strings.ToLower(regexp.MustCompile(`([a-zA-Z])To([A-Z])`).ReplaceAllString(folder, "$1-to-$2"))
	dashed = strings.NewReplacer("controlflow", "cf", "standard", "std").Replace(dashed)
	for _, word := range []string{"canonicalize", "cse", "sccp", "inlin", "mem2reg"} {
		if strings.Contains(stem, word) ||
			word == "canonicalize" && (strings.Contains(stem, "canonical") || strings.Contains(stem, "fold")) {
			passes = append(passes, currentName(word))
		}
	}
	guesses := []string{
		stem, dashed + "-" + stem, currentName("convert-" + stem), currentName("convert-" + dashed), "lower-" + dashed,
	}
	return append(guesses, passes...)
}

// currentName returns today's name for a pass that MLIR or CIRCT has renamed, or that people
// call by another.
func currentName(pass string) string {
	switch pass {
	case "canonicalizer", "canonicalization":
		return "canonicalize"
	case "inlin", "inliner", "inlining":
		return "inline"
	case "licm":
		return "loop-invariant-code-motion"
	case "convert-memref-to-llvm":
		return "finalize-memref-to-llvm"
	case "convert-std-to-llvm":
		return "convert-to-llvm"
	case "convert-scf-to-std":
		return "convert-scf-to-cf"
	case "convert-affine-to-std", "convert-affine-to-standard":
		return "lower-affine"
	case "lower-std-to-handshake", "create-dataflow":
		return "lower-cf-to-handshake"
	}
	return pass
}

package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/internal/testenv"
)

// root is the top of the repository.
const root = "../.."

func readFile(t *testing.T, name string) string {
	t.Helper()
	return strings.ReplaceAll(testenv.ReadFile(t, filepath.Join(root, name)), "\r\n", "\n")
}

func pages(t *testing.T) []string {
	names, err := fs.Glob(os.DirFS(root), "docs/*.md")
	testenv.Check(t, err)
	return append(names, "README.md", "CONTRIBUTING.md", "CHANGELOG.md")
}

// A section is the code under one top-level heading of a page.
type section struct {
	title  string
	blocks []block
}

// A block is fenced or indented code. An indented one is taken for shell commands.
type block struct {
	language, file string // the words after the opening fence
	text           string
}

var headingOrBlock = regexp.MustCompile("(?m)^## (.*)$|^( *)```(\\w*) ?(.*)\n((?s:.*?))^ *```$|^\n((?:    .*\n)+)")

func sections(page string) []section {
	all := []section{{title: "top"}}
	for _, match := range headingOrBlock.FindAllStringSubmatch(page, -1) {
		title, indent, language, file, fenced, indented := match[1], match[2], match[3], match[4], match[5], match[6]
		last := &all[len(all)-1]
		switch {
		case title != "":
			all = append(all, section{title: title})
		case indented != "":
			last.blocks = append(last.blocks, block{language: "sh", text: dedent(indented, "    ")})
		default:
			last.blocks = append(last.blocks, block{language, file, dedent(fenced, indent)})
		}
	}
	return all
}

func dedent(text, indent string) string {
	return strings.ReplaceAll("\n"+text, "\n"+indent, "\n")[1:]
}

// Every link between the pages leads to a file, and to a heading that it has.
func TestLinks(t *testing.T) {
	for _, page := range pages(t) {
		for _, link := range regexp.MustCompile(`\w\W*\]\(([\w./-]*)(#[\w-]+)?\)`).FindAllStringSubmatch(readFile(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if link[1] != "" && !strings.ContainsAny(link[1], "./") || link[1]+link[2] == "" {
				continue // such as the (d0)[s0](x) of an affine map
			}
			if _, err := os.Stat(filepath.Join(root, target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, target)
			} else if link[2] != "" && !hasHeading(readFile(t, target), link[2][1:]) {
				t.Errorf("%s links to %s%s, which is no heading", page, target, link[2])
			}
		}
	}
}

func hasHeading(page, anchor string) bool {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(page, -1) {
		words := regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		if strings.ReplaceAll(words, " ", "-") == anchor {
			return true
		}
	}
	return false
}

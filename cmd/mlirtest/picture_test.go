package main

import (
	"flag"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/internal/testenv"
)

var redraw = flag.Bool("redraw", false, "write the README's picture anew")

// The README's picture is what a terminal shows for the README's test.
func TestPicture(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the command is written for a POSIX shell")
	}
	const file, command = "docs/failure.svg", "mlirtest sub.mlir"
	r := newReader(t, "README")
	for _, section := range sections(readFile(t, "README.md")) {
		for _, b := range section.blocks {
			if b.file == "sub.mlir" {
				r.follow(b)
			}
		}
	}
	shown, _, _ := r.run("FORCE_COLOR=1 " + command)
	picture := drawTerminal("$ " + command + "\n" + strings.TrimSpace(shown))
	if *redraw {
		testenv.Check(t, os.WriteFile(filepath.Join(root, file), []byte(picture), 0o666))
	}
	r.compare(file+", which -redraw writes,", readFile(t, file), picture)
}

// drawTerminal returns an SVG picture of text with the escape sequences of [source.Style].
func drawTerminal(text string) string {
	const width, lineHeight, margin = 740, 18, 14
	styles := map[source.Style]string{
		source.Bold:  ` font-weight="bold" fill="#fff"`,
		source.Red:   ` font-weight="bold" fill="#ff7b72"`,
		source.Green: ` font-weight="bold" fill="#7ee787"`,
	}
	lines := strings.Split(text, "\n")
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="monospace" font-size="14" fill="#c9d1d9">`,
		width, len(lines)*lineHeight+2*margin)
	svg.WriteString("\n" + `<rect width="100%" height="100%" rx="6" fill="#161b22"/>` + "\n")
	escapeOrText := regexp.MustCompile("\x1b\\[[0-9;]*m|[^\x1b]+")
	style := ""
	for i, line := range lines {
		fmt.Fprintf(&svg, `<text x="%d" y="%d" xml:space="preserve">`, margin, margin+(i+1)*lineHeight-4)
		for _, piece := range escapeOrText.FindAllString(line, -1) {
			if strings.HasPrefix(piece, "\x1b") {
				style = styles[source.Style(piece)]
			} else {
				fmt.Fprintf(&svg, "<tspan%s>%s</tspan>", style, html.EscapeString(piece))
			}
		}
		svg.WriteString("</text>\n")
	}
	return svg.String() + "</svg>\n"
}

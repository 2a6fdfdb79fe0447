package filecheck

import (
	"strings"

	"github.com/mlirtest/mlirtest/internal/ascii"
	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/internal/suggest"
)

// Part is a piece of the text that a failed directive asked for.
type Part struct {
	Text    string // with the values of variables filled in
	Wild    bool   // Text is a regular expression or a definition, as written
	Defines string // the variable that it would have defined
}

// spell spells out the pattern of a search.
func (c *Checks) spell(e *event) (parts []Part) {
	text, pieces := c.textOf(e.directive), c.piecesOf(e.directive)
	if len(pieces) == 0 {
		return []Part{{Text: e.directive.pattern.in(text)}}
	}
	opened := 0
	for _, p := range pieces {
		name := p.text.in(text)
		switch p.kind {
		case pieceLiteral:
			parts = append(parts, Part{Text: name})
		case pieceOpen:
			opened = len(parts)
		case pieceRegex:
			expr := c.regexes[p.index].text
			if brackets := strings.ReplaceAll(expr, `\[`, "["); strings.Trim(brackets, "[") == "" {
				parts = append(parts, Part{Text: brackets})
			} else if strings.Trim(expr, "^$ *(\n)") != "" { // an anchor stands for no text
				parts = append(parts, Part{Text: "{{" + expr + "}}", Wild: true})
			}
		case pieceDefineString, pieceDefineNumber:
			parts = append(parts[:opened], Part{Text: "[[" + name + "]]", Wild: true, Defines: name})
		case pieceBackref:
			parts = append(parts, Part{Text: "{{.*}}", Wild: true})
		case pieceUseString, pieceUseNumber:
			part := Part{Text: "[[" + name + "]]", Wild: true}
			for _, s := range e.substitutions {
				if s.Name == name {
					part = Part{Text: s.Value}
				}
			}
			parts = append(parts, part)
		}
	}
	return parts
}

// Intended returns the line of the input that a directive that was not found most likely meant,
// and the share of its text, from 0 to 1, that is on that line. The line is 0 if there is none.
// Unlike [Failure.Nearest] it goes by words in any order, so it sees through swapped operands.
func (f *Failure) Intended(input *source.File) (line int, likeness float64) {
	first, last := f.Searched.Start.Line, f.Searched.End.Line
	switch {
	case f.Directive.Kind == Same:
		last = first
	case f.Directive.Kind == Next || f.Directive.Kind == Empty:
		first, last = first+1, min(first+1, last)
	case f.Searched.Start.Column > len(input.Line(first)):
		first++
	}
	wanted, total := map[string]int{}, 0
	for _, part := range f.Expected {
		if !part.Wild {
			total += len(part.Text) - strings.Count(part.Text, " ")
		}
	}
	for _, word := range Words(f.literalText()) {
		wanted[word]++
	}
	seen := map[string]int{}
	mostNearMisses := 0
	for candidate := first; candidate <= last; candidate++ {
		clear(seen)
		shared := 0
		for _, word := range Words(string(input.Line(candidate))) {
			seen[word]++
			if seen[word] <= wanted[word] && word[0] != ' ' {
				shared += len(word)
			}
		}
		share := float64(shared) / float64(max(total, 1))
		if first != last && (share < likeness || shared == 0) {
			continue
		}
		// Many lines share just a dialect's name. Of those, "arith.divui" is the likeliest for "arith.divsi".
		nearMisses := countNearMisses(wanted, seen)
		if first == last || share > likeness || nearMisses > mostNearMisses {
			line, likeness, mostNearMisses = candidate, share, nearMisses
		}
	}
	return line, likeness
}

// countNearMisses counts the wanted names that were not seen, but are one letter away from one that was.
func countNearMisses(wanted, seen map[string]int) (count int) {
	const (
		shortestName = 4
		maxPairs     = 1024 // of words to compare, so that long lines do not take quadratic time
	)
	if len(wanted)*len(seen) > maxPairs {
		return 0
	}
	for name := range wanted {
		if len(name) < shortestName || seen[name] > 0 {
			continue
		}
		for word := range seen {
			if suggest.Distance(name, word, 1) == 1 {
				count++
				break
			}
		}
	}
	return count
}

func (f *Failure) literalText() string {
	var text strings.Builder
	for _, part := range f.Expected {
		if part.Wild {
			part.Text = " "
		}
		text.WriteString(part.Text)
	}
	return text.String()
}

// Words cuts a line into the units in which a person compares it with another: names and numbers,
// and every other character by itself.
func Words(line string) (words []string) {
	inWord := func(c byte) bool { return ascii.IsWord(c) || c >= 0x80 }
	for line != "" {
		end := 1
		for end < len(line) && inWord(line[0]) && inWord(line[end]) {
			end++
		}
		words, line = append(words, line[:end]), line[end:]
	}
	return words
}

package pass

import (
	"fmt"
	"slices"
	"strings"
)

// A Mention is a pass as a pipeline's text names it. It may be another compiler's pass.
type Mention struct {
	Anchors       []string // the pipelines around it, outermost first
	Name, Options string
}

// Outline returns the passes in a pipeline's text in order, without looking any of them up.
func Outline(text string) ([]Mention, error) {
	if nesting(text) > maxNesting {
		return nil, fmt.Errorf("pipelines are nested more than %d deep", maxNesting)
	}
	p := parser{text: text}
	elements, err := p.elements(0)
	return appendMentions(nil, nil, elements), err
}

func appendMentions(to []Mention, anchors []string, elements []element) []Mention {
	for _, e := range elements {
		if e.inner != nil {
			to = appendMentions(to, append(slices.Clip(anchors), e.name), e.inner)
		} else if e.name != "" {
			to = append(to, Mention{anchors, e.name, e.options})
		}
	}
	return to
}

// Join is the inverse of [Outline]. Neighbours share the pipelines that they have in common.
func Join(mentions []Mention) string {
	var text strings.Builder
	var open []string
	for i, m := range mentions {
		shared := 0
		for shared < min(len(open), len(m.Anchors)) && open[shared] == m.Anchors[shared] {
			shared++
		}
		text.WriteString(strings.Repeat(")", len(open)-shared))
		if i > 0 {
			text.WriteString(",")
		}
		for _, anchor := range m.Anchors[shared:] {
			text.WriteString(anchor + "(")
		}
		text.WriteString(m.Name)
		if m.Options != "" {
			text.WriteString("{" + m.Options + "}")
		}
		open = m.Anchors
	}
	return text.String() + strings.Repeat(")", len(open))
}

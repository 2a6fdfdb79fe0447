package lsp

import (
	"fmt"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/mlirtest/mlirtest/filecheck"
	"github.com/mlirtest/mlirtest/internal/checkpattern"
)

// A mention is one place where a directive defines or uses a variable.
type mention struct {
	checkpattern.Variable // with an offset in the file
	line                  int
}

func (m mention) end() int { return m.Offset + len(m.Name) }

// mentionsIn returns a directive's variables in the order in which they take effect.
func mentionsIn(d *filecheck.Directive) (mentions []mention) {
	if d.Literal {
		return nil
	}
	for _, v := range checkpattern.Variables(d.Pattern) {
		v.Offset += d.PatternPos.Offset
		mentions = append(mentions, mention{v, d.Pos.Line})
	}
	return mentions
}

// A binding is a mention, and the definition whose value it has for one FileCheck command. That is
// itself if it defines the variable, or if it is the first use of one that only -D could define.
type binding struct{ mention, definition mention }

// bindings returns those of every command. Names, if not nil, renames some mentions by their offsets.
func (a *analysis) bindings(names map[int]string) (all []binding) {
	for _, c := range a.checkers {
		latest := map[string]mention{}
		for i := range c.directives {
			for _, m := range mentionsIn(&c.directives[i]) {
				name := m.Name
				if renamed, ok := names[m.Offset]; ok {
					name = renamed
				}
				if _, known := latest[name]; m.Defines || !known {
					latest[name] = m
				}
				all = append(all, binding{m, latest[name]})
			}
		}
	}
	return all
}

// mentionAt returns the variable at a position, if there is one.
func (a *analysis) mentionAt(at protocol.Position) (mention, bool) {
	if d := a.directiveAt(int(at.Line) + 1); d != nil {
		offset := a.offset(at)
		for _, m := range mentionsIn(d) {
			if m.Offset <= offset && offset <= m.end() {
				return m, true
			}
		}
	}
	return mention{}, false
}

// definitionsOf returns where a mention gets its value. Each FileCheck command may have another place.
func (a *analysis) definitionsOf(m mention) (definitions []mention) {
	for _, b := range a.bindings(nil) {
		if b.mention == m && b.definition.Defines && !slices.Contains(definitions, b.definition) {
			definitions = append(definitions, b.definition)
		}
	}
	return definitions
}

// sameVariable returns, in order, all the mentions that must have the same name as one. A name that
// is defined again, as for the next function, is another variable.
func (a *analysis) sameVariable(m mention) []mention {
	linked := map[mention][]mention{}
	for _, b := range a.bindings(nil) {
		if b.mention.Name == m.Name {
			linked[b.mention] = append(linked[b.mention], b.definition)
			linked[b.definition] = append(linked[b.definition], b.mention)
		}
	}
	found, seen := []mention{m}, map[mention]bool{m: true}
	for i := 0; i < len(found); i++ {
		for _, other := range linked[found[i]] {
			if !seen[other] {
				seen[other] = true
				found = append(found, other)
			}
		}
	}
	slices.SortFunc(found, func(a, b mention) int { return a.Offset - b.Offset })
	return found
}

// variableAt returns the analysis of a document and the variable at a position, if there is one.
func (s *server) variableAt(params protocol.TextDocumentPositionParams) (*analysis, mention, bool) {
	now, _ := s.at(params.TextDocument.URI)
	if now == nil {
		return nil, mention{}, false
	}
	m, ok := now.analysis().mentionAt(params.Position)
	return now.analysis(), m, ok
}

func (a *analysis) locations(uri string, mentions []mention) (locations []protocol.Location) {
	for _, m := range mentions {
		locations = append(locations, protocol.Location{URI: uri, Range: a.between(m.Offset, m.end())})
	}
	return locations
}

func (s *server) definition(params *protocol.TextDocumentPositionParams) ([]protocol.Location, error) {
	a, m, ok := s.variableAt(*params)
	if !ok {
		return nil, nil
	}
	return a.locations(params.TextDocument.URI, a.definitionsOf(m)), nil
}

func (s *server) references(params *protocol.ReferenceParams) ([]protocol.Location, error) {
	a, m, ok := s.variableAt(params.TextDocumentPositionParams)
	if !ok {
		return nil, nil
	}
	isLeftOut := func(m mention) bool { return m.Defines && !params.Context.IncludeDeclaration }
	return a.locations(params.TextDocument.URI, slices.DeleteFunc(a.sameVariable(m), isLeftOut)), nil
}

func (s *server) prepareRename(params *protocol.TextDocumentPositionParams) (*protocol.Range, error) {
	a, m, ok := s.variableAt(*params)
	if !ok {
		return nil, nil
	}
	return new(a.between(m.Offset, m.end())), nil
}

func (s *server) rename(params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	a, m, ok := s.variableAt(params.TextDocumentPositionParams)
	if !ok {
		return nil, nil
	}
	name, mentions := params.NewName, a.sameVariable(m)
	switch {
	case !checkpattern.IsName(name):
		return nil, fmt.Errorf("'%s' is not a name for a variable", name)
	case !slices.ContainsFunc(mentions, func(m mention) bool { return m.Defines }):
		return nil, fmt.Errorf("no directive defines %s, so a -D flag may", m.Name)
	case strings.HasPrefix(m.Name, "$") && !strings.HasPrefix(name, "$"):
		return nil, fmt.Errorf("without its $, --enable-var-scope would forget %s at each label", name)
	}
	names := map[int]string{}
	var edits []protocol.TextEdit
	for _, each := range mentions {
		names[each.Offset] = name
		edits = append(edits, protocol.TextEdit{Range: a.between(each.Offset, each.end()), NewText: name})
	}
	if !slices.Equal(a.bindings(nil), a.bindings(names)) {
		return nil, fmt.Errorf("another variable is called %s, and the two would be mixed up", name)
	}
	return &protocol.WorkspaceEdit{Changes: map[string][]protocol.TextEdit{params.TextDocument.URI: edits}}, nil
}

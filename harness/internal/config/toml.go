package config

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/mlirtest/mlirtest/internal/script"
	"github.com/mlirtest/mlirtest/internal/source"
	"github.com/mlirtest/mlirtest/internal/suggest"
)

// settingsFile is a mlirtest.toml.
type settingsFile struct {
	Name          string
	Suffixes      []string
	Excludes      []string
	Unsupported   bool
	Timeout       *uint32
	Path          []string
	Inherit       []string `toml:"inherit-environment"`
	Features      struct{ Available, Known []string }
	Substitutions map[string]string
	Environment   map[string]string
	Tools         map[string]string

	text *source.File
	keys []key // in the file's order
}

// key is a setting or a table as it is written.
type key struct {
	path  []string
	where source.Range // of the last part of its name
	kind  string
}

// The kinds of value, worded to end the sentence "x must be ...".
const (
	kindString  = "a string"
	kindList    = "a list of strings"
	kindBool    = "true or false"
	kindSeconds = "a whole number of seconds"
	kindTable   = "a table"
)

// schema returns the kind of each key of a table. The name "*" stands for any.
func schema(table []string) map[string]string {
	switch strings.Join(table, ".") {
	case "features":
		return map[string]string{"available": kindList, "known": kindList}
	case "substitutions", "environment", "tools":
		return map[string]string{"*": kindString}
	}
	return map[string]string{
		"name": kindString, "suffixes": kindList, "excludes": kindList, "unsupported": kindBool,
		"timeout": kindSeconds, "path": kindList, "inherit-environment": kindList,
		"features": kindTable, "substitutions": kindTable, "environment": kindTable, "tools": kindTable,
	}
}

func readSettingsFile(path string) (*settingsFile, error) {
	data, err := source.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: error: %w", path, err)
	}
	s := &settingsFile{text: &source.File{Name: path, Data: data}}
	s.readKeys()
	// The decoder's own complaints about keys and types speak of Go, so ours come first.
	for _, k := range s.keys {
		if err := s.check(k); err != nil {
			return nil, err
		}
	}
	err = toml.Unmarshal(data, s)
	if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
		offset, _ := s.text.Offset(decodeErr.Position())
		return nil, s.errorAt(key{where: source.Range{Start: offset}}, "%s", syntaxFault(decodeErr, data[offset:]))
	} else if err != nil {
		return nil, fmt.Errorf("%s: error: %w", path, err)
	}
	return s, nil
}

// syntaxFault words the decoder's error, given the text from its position on. The decoder names only
// the first byte of a character, and so the wrong character.
func syntaxFault(err *toml.DecodeError, rest []byte) string {
	switch r, size := utf8.DecodeRune(rest); {
	case r == '\r' && !bytes.HasPrefix(rest, []byte("\r\n")):
		return "this line ends in a carriage return alone; " + script.LineEndingsFix
	case size > 1 && unicode.IsSpace(r):
		return fmt.Sprintf("%U only looks like a space; type a space in its place", r)
	case size > 1:
		return fmt.Sprintf("%#U is allowed only in a comment, or between the quotes \" or '", r)
	}
	return strings.TrimPrefix(err.Error(), "toml: ")
}

// readKeys records the keys up to the first syntax error, which it leaves to the decoder.
func (s *settingsFile) readKeys() {
	var parser unstable.Parser
	var table []string
	for parser.Reset(s.text.Data); parser.NextExpression(); {
		switch node := parser.Expression(); node.Kind {
		case unstable.Table:
			table = s.addKey(nil, node, kindTable)
		case unstable.ArrayTable:
			table = s.addKey(nil, node, "")
		case unstable.KeyValue:
			s.addSetting(table, node)
		}
	}
}

func (s *settingsFile) addSetting(table []string, node *unstable.Node) {
	value := node.Value()
	path := s.addKey(table, node, kindOf(value))
	for entries := value.Children(); value.Kind == unstable.InlineTable && entries.Next(); {
		s.addSetting(path, entries.Node())
	}
}

// addKey records each part of a dotted key, and returns the whole path.
func (s *settingsFile) addKey(path []string, node *unstable.Node, kind string) []string {
	for parts := node.Key(); parts.Next(); {
		part := parts.Node()
		path = append(slices.Clip(path), string(part.Data))
		k := key{path, source.Range{Start: int(part.Raw.Offset), End: int(part.Raw.Offset + part.Raw.Length)}, kindTable}
		if parts.IsLast() {
			k.kind = kind
		}
		s.keys = append(s.keys, k)
	}
	return path
}

// kindOf returns the kind of a value, or "" if no setting takes such a value.
func kindOf(value *unstable.Node) string {
	switch value.Kind {
	case unstable.String:
		return kindString
	case unstable.Bool:
		return kindBool
	case unstable.InlineTable:
		return kindTable
	case unstable.Integer:
		if value.Data[0] != '-' {
			return kindSeconds
		}
	case unstable.Array:
		for items := value.Children(); items.Next(); {
			if items.Node().Kind != unstable.String {
				return ""
			}
		}
		return kindList
	}
	return ""
}

func (s *settingsFile) check(k key) error {
	table, name := k.path[:len(k.path)-1], k.path[len(k.path)-1]
	kinds := schema(table)
	want, known := kinds[name]
	if !known {
		want, known = kinds["*"]
	}
	full := strings.Join(k.path, ".")
	names := slices.Sorted(maps.Keys(kinds))
	switch nearest, misspelt := suggest.Nearest(name, names); {
	case known && k.kind == want:
		return nil
	case k.kind != want && len(table) > 0 && k.kind == schema(nil)[name] && k.kind != "":
		return s.errorAt(k, "%s does not belong in [%s]; move it above the first table", name, table[0])
	case known:
		return s.errorAt(k, "%s must be %s", full, want)
	case misspelt:
		return s.errorAt(k, "unknown key %q; did you mean %q?", full, nearest)
	}
	return s.errorAt(k, "unknown key %q; the keys are %s", full, strings.Join(names, ", "))
}

// keysOf returns the keys of a table in the order in which they are written.
func (s *settingsFile) keysOf(table string) []key {
	return slices.DeleteFunc(slices.Clone(s.keys), func(k key) bool { return len(k.path) != 2 || k.path[0] != table })
}

func (s *settingsFile) errorAt(k key, format string, args ...any) error {
	if s.text.Data == nil { // the settings are Overrides
		return fmt.Errorf("%s: error: %s", overridesName, fmt.Sprintf(format, args...))
	}
	message := source.Message{
		File: s.text, Offset: k.where.Start, Ranges: []source.Range{k.where}, Text: fmt.Sprintf(format, args...),
	}
	return errors.New(strings.TrimSuffix(message.String(), "\n"))
}

package llvmflag

import (
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"strings"

	"github.com/mlirtest/mlirtest/harness/tool"
	"github.com/mlirtest/mlirtest/internal/source"
)

// Split cuts text into words at white space. Quotes and backslashes protect what they cover.
// On Windows, where paths are full of backslashes, those protect only a double quote.
func Split(text string) []string {
	var words []string
	var word []byte
	var quote byte
	inWord := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text) && (runtime.GOOS != "windows" || text[i+1] == '"'):
			i++
			word, inWord = append(word, text[i]), true
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote, inWord = c, true
		case quote != 0 || strings.IndexByte(" \t\r\n", c) < 0:
			word, inWord = append(word, c), true
		case inWord:
			words, word, inWord = append(words, string(word)), word[:0], false
		}
	}
	if inWord {
		words = append(words, string(word))
	}
	return words
}

// expandResponseFiles replaces each "@file" with the file's words. One that names no file stays.
func expandResponseFiles(call *tool.Call, args, open []string) ([]string, error) {
	expanded := make([]string, 0, len(args))
	for _, arg := range args {
		name, ok := strings.CutPrefix(arg, "@")
		if !ok {
			expanded = append(expanded, arg)
			continue
		}
		if slices.Contains(open, name) {
			return nil, fmt.Errorf("recursive expansion of: '%s'", name)
		}
		text, err := source.ReadFile(call.Path(name))
		if errors.Is(err, fs.ErrNotExist) {
			expanded = append(expanded, arg)
			continue
		} else if err != nil {
			return nil, err
		}
		words, err := expandResponseFiles(call, Split(string(text)), append(open, name))
		if err != nil {
			return nil, err
		}
		expanded = append(expanded, words...)
	}
	return expanded, nil
}

// Package source reads users' text files and shows positions in them the way LLVM's tools do.
package source

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mlirtest/mlirtest/harness/tool"
)

// Decode returns data as UTF-8 with no byte-order mark. Data with no mark is returned as it is.
func Decode(data []byte) ([]byte, error) {
	if len(data) == 0 || data[0] < 0xEF { // no mark starts lower, so spare the copy
		return data, nil
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return data, err
}

// EncodeLike is the inverse of [Decode]: it gives text the encoding and the mark of original.
func EncodeLike(original, text []byte) ([]byte, error) {
	switch {
	case bytes.HasPrefix(original, []byte("\xEF\xBB\xBF")):
		return slices.Concat(original[:3], text), nil
	case bytes.HasPrefix(original, []byte("\xFF\xFE")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	case bytes.HasPrefix(original, []byte("\xFE\xFF")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(text)
	}
	return text, nil
}

// ReadFile reads and decodes a text file.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return readText(file)
}

// ReadInput reads and decodes the file that a tool's command line names, or standard input for "-".
func ReadInput(call *tool.Call, name string) ([]byte, error) {
	if name == "-" {
		if call.Stdin == nil {
			return nil, nil
		}
		return readText(call.Stdin)
	}
	file, err := call.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return readText(file)
}

// readText reads and decodes a text stream.
func readText(r io.Reader) ([]byte, error) {
	data, err := ReadBytes(r)
	if err != nil {
		return nil, err
	}
	return Decode(data)
}

// ReadBytes is io.ReadAll, but needs only one buffer for a large file, and refuses more than
// 1 GiB from anything else.
func ReadBytes(r io.Reader) ([]byte, error) {
	file, ok := r.(fs.File)
	if !ok {
		return readStream(r, streamLimit)
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return readStream(r, streamLimit)
	}
	room := make([]byte, info.Size()+bytes.MinRead)
	text := bytes.NewBuffer(room[:readHalves(r, room[:info.Size()])])
	_, err = text.ReadFrom(r)
	return text.Bytes(), err
}

// readHalves fills a large buffer from a file on two cores. It returns 0, and leaves the file's
// position alone, if it cannot.
func readHalves(r io.Reader, buffer []byte) int {
	const large = 4 << 20
	file, ok := r.(*os.File)
	if !ok || len(buffer) < large {
		return 0
	}
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return 0
	}
	half, second := len(buffer)/2&^(os.Getpagesize()-1), make(chan error)
	go func() {
		second <- fill(file, buffer[half:], start+int64(half))
	}()
	if errors.Join(fill(file, buffer[:half], start), <-second) != nil {
		return 0
	}
	if _, err := file.Seek(int64(len(buffer)), io.SeekCurrent); err != nil {
		return 0
	}
	return len(buffer)
}

// fill reads into new memory a piece at a time, so that each piece is still in the cache from
// being mapped when it is written.
func fill(file *os.File, buffer []byte, offset int64) error {
	for piece := range slices.Chunk(buffer, 512<<10) {
		prefault(piece)
		if _, err := file.ReadAt(piece, offset); err != nil {
			return err
		}
		offset += int64(len(piece))
	}
	return nil
}

package source

import (
	"bytes"
	"fmt"
	"io"
)

// streamLimit keeps a program that prints for ever from taking all the memory of its reader,
// which may be the process that runs every other test too.
const streamLimit = 1 << 30

// readStream reads to the end, and fails soon after more than limit bytes.
func readStream(r io.Reader, limit int) ([]byte, error) {
	// Most streams are small. The rest come in blocks, which are copied only if the stream ends.
	blockSize := limit / 256
	first, err := io.ReadAll(io.LimitReader(r, int64(blockSize)))
	if err != nil || len(first) < blockSize {
		return first, err
	}
	blocks := [][]byte{first}
	for size := blockSize; size <= limit; size += blockSize {
		block := bytes.NewBuffer(make([]byte, 0, blockSize+bytes.MinRead))
		if _, err := block.ReadFrom(io.LimitReader(r, int64(blockSize))); err != nil {
			return nil, err
		}
		blocks = append(blocks, block.Bytes())
		if block.Len() == 0 || block.Len() < blockSize && size < limit {
			return bytes.Join(blocks, nil), nil
		}
	}
	return nil, fmt.Errorf("the input is longer than %d MiB, the limit for anything but a regular file", limit>>20)
}

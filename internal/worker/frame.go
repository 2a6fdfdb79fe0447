package worker

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
)

type frameKind byte

// The frames that a worker receives. A call is its arguments, then any of the next four, then start.
const (
	frameArguments frameKind = iota + 1 // the tool, and the call's name, directory and arguments
	frameEnvironment
	frameOption    // one of the options below
	frameInputFile // the path of a regular file that is standard input
	frameInput     // part of standard input; empty at its end
	frameStart
	frameObserved // the answer to a frameRead or a frameWritten
)

// The frames that a worker sends.
const (
	frameStdout frameKind = iota + 0x80
	frameStderr
	frameRead      // a path for Call.Observe
	frameWritten   // the same, of a file that is written
	frameWantInput // the tool waits for a frameInput
	frameAlive     // sent now and then, so that the worker finds out if nobody listens
	frameExit      // the status, and how much of the input file was read
)

const (
	optionObserve = "observe" // send frameRead and frameWritten
	optionJoined  = "joined"  // Stdout and Stderr are one stream
)

const (
	headerSize = 5
	// chunkSize is how much of a stream one frame holds. It is what a pipe holds on Linux.
	chunkSize = 64 << 10
	// maxFrameSize is far above the longest command, and guards against output that is no frame.
	maxFrameSize = 64 << 20
)

var errProtocol = errors.New("a worker process sent something other than a tool's results")

// link is one side's end of the two pipes.
type link struct {
	in       *bufio.Reader
	out      io.Writer
	unsent   []byte
	received []byte
}

func newLink(in *os.File, out io.Writer) link {
	return link{in: bufio.NewReaderSize(readPromptly(in), chunkSize), out: out}
}

// add queues a frame until the next flush.
func (l *link) add(kind frameKind, contents []byte) {
	l.unsent = binary.LittleEndian.AppendUint32(append(l.unsent, byte(kind)), uint32(len(contents)))
	l.unsent = append(l.unsent, contents...)
}

// addWords queues a frame of strings, each after its length.
func (l *link) addWords(kind frameKind, lists ...[]string) {
	l.add(kind, nil)
	start := len(l.unsent)
	for _, words := range lists {
		for _, word := range words {
			l.unsent = append(binary.LittleEndian.AppendUint32(l.unsent, uint32(len(word))), word...)
		}
	}
	binary.LittleEndian.PutUint32(l.unsent[start-4:], uint32(len(l.unsent)-start))
}

// splitWords is the inverse of addWords.
func splitWords(contents []byte) []string {
	words, text := []string{}, string(contents)
	for at := 0; at < len(text); {
		end := at + 4 + int(binary.LittleEndian.Uint32(contents[at:]))
		words, at = append(words, text[at+4:end]), end
	}
	return words
}

func (l *link) flush() error {
	_, err := l.out.Write(l.unsent)
	l.unsent = l.unsent[:0]
	return err
}

// receive waits for a frame, whose contents are good until the next call.
func (l *link) receive() (frameKind, []byte, error) {
	header, err := l.in.Peek(headerSize)
	if err != nil {
		return 0, nil, err
	}
	kind, size := frameKind(header[0]), binary.LittleEndian.Uint32(header[1:])
	if size > maxFrameSize {
		return 0, nil, errProtocol
	}
	_, _ = l.in.Discard(headerSize) // it is in the buffer
	l.received = slices.Grow(l.received[:0], int(size))[:size]
	_, err = io.ReadFull(l.in, l.received)
	return kind, l.received, err
}

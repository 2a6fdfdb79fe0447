package syntax

import (
	"math"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/mlirtest/mlirtest/compiler/internal/parallel"
	"github.com/mlirtest/mlirtest/compiler/ir"
)

// A large file is mostly a list of functions, which share nothing but its aliases. So it is cut
// before lines that start as the last function did, and the pieces are read in parallel. The cuts are
// only guesses. A piece counts if it reads just as it would in turn; any other is read again, by the
// one parser that reports errors.

// pieceSize is the least length of a piece, in bytes.
const pieceSize = 16 << 10

// A piece is some whole operations, with a parser of its own.
type piece struct {
	*Parser
	start, end Pos
	ops        *ir.Block // nil unless it counts
}

// appendOperation consumes at least one operation, and adds all that it consumes to b.
func (p *Parser) appendOperation(b *ir.Block) {
	first := p.tok
	op := p.operation()
	b.Insert(op, nil)
	if rest := len(p.src) - int(p.Pos()); rest > 4*pieceSize && p.Pos() >= p.aloneUntil && op.Has(ir.Symbol) &&
		p.bindings.Len() == 0 && len(p.forward) == 0 && p.expanded+expansionPerByte*int64(rest) <= p.expansionLimit {
		p.readAhead(b, first)
	}
}

func (p *Parser) readAhead(b *ir.Block, like Token) {
	pieces := p.cut(like)
	var failed atomic.Bool
	parallel.For(len(pieces), func(i int) {
		if !failed.Load() && !pieces[i].read() {
			failed.Store(true)
		}
	})
	end := p.Pos()
	for _, piece := range pieces {
		if piece.ops == nil {
			break
		}
		b.Splice(piece.ops, nil)
		end, p.expanded = piece.end, p.expanded+piece.expanded
		if !piece.deferredFile.IsUnknown() {
			p.deferredFile = piece.deferredFile
		}
	}
	p.Seek(end)
	p.aloneUntil = end + (Pos(len(p.src))-end)/4 // so a file that never splits is tried only a few times
}

// cut returns pieces from the current token on. Each ends before a line that starts like a token's.
func (p *Parser) cut(like Token) (pieces []piece) {
	before := strings.TrimRight(p.src[:like.Pos], " \t")
	if runtime.GOMAXPROCS(0) == 1 || before != "" && !strings.HasSuffix(before, "\n") {
		return nil
	}
	mark := "\n" + p.src[len(before):like.End()+1]
	lines := *p
	for start := p.Pos(); int(start)+pieceSize < len(p.src); {
		at := strings.Index(p.src[start+pieceSize:], mark)
		if at < 0 {
			break
		}
		seen := start + pieceSize + Pos(at+len(mark)) // an operation may look at the token after it
		end := seen - Pos(len(like.Text)+1)
		lines.Loc(start)
		pieces = append(pieces, piece{Parser: lines.forPiece(seen, int64(end-start)), start: start, end: end})
		start = end
	}
	return pieces
}

// forPiece returns a parser that sees the text up to an end, and of the rest of the file only the aliases.
func (p Parser) forPiece(end Pos, size int64) *Parser {
	p.src, p.aloneUntil, p.spareEntries = p.src[:end], math.MaxInt, nil
	p.fileScope = fileScope{aliases: p.aliases, unregistered: p.unregistered, expansionLimit: expansionPerByte * size}
	p.opScope = opScope{defaultDialect: p.defaultDialect}
	return &p
}

// read reports whether the piece counts.
func (c *piece) read() bool {
	ops := ir.NewBlock()
	ok := c.catch(true, func() {
		for c.Seek(c.start); c.Pos() < c.end; {
			ops.Insert(c.operation(), nil)
		}
	})
	if ok && c.Pos() == c.end && len(c.errs) == 0 && c.bindings.Len() == 0 && len(c.forward) == 0 && c.labels == nil &&
		c.distinct == nil && c.resources == nil && c.states == nil {
		c.ops = ops
	}
	c.opScope = opScope{}
	return c.ops != nil
}

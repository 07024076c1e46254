package gavel

import (
	"math"
	"runtime/debug"
	"time"
)

const (
	forkHere = math.MaxUint32
	unknown  = math.MaxUint64
)

func pushFigures(first, second uint64) {
	var body writer
	body.word(first)
	body.word(second)
	push(tagFigures, body.bytes)
}

func (plan *Plan) time(given [][]byte, order *reader, batch int, calls bool) {
	inputs, results := make([]*input, batch), make([]Any, batch)
	for len(order.rest) > 0 {
		if ahead := *order; ahead.length() == forkHere {
			*order = ahead
			plan.goOnAfresh(given, order, batch, calls)
			return
		}

		for at := range inputs {
			inputs[at] = plan.read(given[order.length()])
		}
		start := time.Now()
		for at, one := range inputs {
			if calls {
				results[at] = plan.call(one)
			} else {
				results[at] = one
			}
		}
		pushFigures(uint64(time.Since(start)), 0)
	}
}

// goOnAfresh stands for a fork: what earlier calls have kept is still there, but their stack and their free
// pages are not.
func (plan *Plan) goOnAfresh(given [][]byte, order *reader, batch int, calls bool) {
	pushFigures(0, 0)
	debug.FreeOSMemory()

	done := make(chan bool)
	go func() {
		defer reportPanic()
		plan.time(given, order, batch, calls)
		done <- true
	}()
	<-done
}

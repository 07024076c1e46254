package gavel

import (
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"syscall"
	"time"
)

// See src/runtime/protocol.rs.
const (
	taskAnswer        = 0
	taskAnswerAndStay = 1
	taskTime          = 2
	taskHeap          = 5

	tagAnswer  = 0
	tagInvalid = 1
	tagCrash   = 2
	tagFigures = 3

	statusEnded   = 0
	statusStayed  = 1
	statusReady   = 2
	statusStarted = 4

	flushInterval = 500 * time.Microsecond
	mostFrames    = 8
	// A heap that has been larger changes when the next case's garbage is collected, and what its pages cost.
	largestSharedHeap = 32 << 20
)

var (
	control = os.NewFile(3, "control")
	inputs  = os.NewFile(4, "inputs")
	answers = os.NewFile(5, "answers")
	frames  writer
)

func push(tag byte, body []byte) {
	frames.bytes = append(frames.bytes, tag)
	frames.length(len(body))
	frames.bytes = append(frames.bytes, body...)
}

func flush() {
	if _, err := answers.Write(frames.bytes); err != nil {
		os.Exit(1)
	}
	frames.bytes = frames.bytes[:0]
}

// Serve does the request that the program is started with, and any more if it is asked to stay. One that is
// started with none is the worker itself, and takes them all.
func Serve(plan *Plan) {
	defer reportPanic()
	if len(os.Args) < 2 {
		plan.reside()
		return
	}

	if os.Getenv("GAVEL_ANNOUNCE_FORKS") != "" {
		_ = syscall.Setpgid(0, 0)
		report(statusStarted, int64(os.Getpid()), 0, 0)
	}

	packet, _ := hex.DecodeString(os.Args[1])
	for plan.serve(packet) == taskAnswerAndStay {
		usage := ownUsage()
		report(statusStayed, 0, (usage.Utime.Nano()+usage.Stime.Nano())/1000, usage.Maxrss)
		if !receive(packet) {
			return
		}
	}
}

func (plan *Plan) reside() {
	report(statusReady, int64(os.Getpid()), 0, 0)
	for packet := make([]byte, 32); receive(packet); {
		peakBefore := ownUsage().Maxrss
		task := plan.serve(packet)
		grown := ownUsage().Maxrss - peakBefore
		if task == taskAnswer && mappedBytes() > largestSharedHeap {
			report(statusEnded, 0, 0, grown)
		} else {
			report(statusStayed, 0, 0, grown)
		}
	}
}

// mappedBytes counts pages that were never touched too, which the judge cannot see.
func mappedBytes() uint64 {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.Sys
}

// serve does one request, and gives its task.
func (plan *Plan) serve(packet []byte) uint64 {
	request := reader{rest: packet}
	task, count, size, argument := request.word(), request.word(), request.word(), request.word()
	plan.handle(task, int(count), int(size), int(argument))
	flush()
	return task
}

// AnswerFile is for a debugger: it makes one call, on the input in the file that the program is given.
func AnswerFile(plan *Plan) {
	bytes, err := os.ReadFile(os.Args[len(os.Args)-1])
	if err != nil || len(os.Args) < 2 {
		fmt.Fprintln(os.Stderr, "give it the file that `gavel debug --print` names")
		os.Exit(2)
	}
	plan.call(plan.read(bytes))
}

func ownUsage() (usage syscall.Rusage) {
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	if runtime.GOOS == "darwin" {
		usage.Maxrss /= 1024
	}
	return usage
}

func receive(packet []byte) bool {
	_, err := io.ReadFull(control, packet)
	return err == nil
}

func report(words ...int64) {
	var status writer
	for _, word := range words {
		status.word(uint64(word))
	}
	if _, err := control.Write(status.bytes); err != nil {
		os.Exit(0)
	}
}

// reportPanic says what went wrong and where, without the frames that are gavel's or Go's.
func reportPanic() {
	thrown := recover()
	if thrown == nil {
		return
	}

	text := fmt.Sprintf("panic: %v\n", thrown)
	callers := make([]uintptr, 100)
	stack := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for shown, hasMore := 0, true; hasMore && shown < mostFrames; {
		var frame runtime.Frame
		frame, hasMore = stack.Next()
		name, isMain := strings.CutPrefix(frame.Function, "main.")
		if isMain && !strings.HasSuffix(frame.File, "gavel_glue.go") {
			file := strings.TrimPrefix(strings.TrimPrefix(frame.File, "gavel.invalid/"), "./")
			text += fmt.Sprintf("    at %s (%s:%d)\n", name, file, frame.Line)
			shown++
		}
	}

	push(tagCrash, []byte(text))
	flush()
	os.Exit(2)
}

func (plan *Plan) handle(task uint64, count, size, argument int) {
	body := reader{rest: make([]byte, size)}
	if _, err := inputs.ReadAt(body.rest, 0); err != nil {
		os.Exit(1)
	}
	given := make([][]byte, count)
	for at := range given {
		given[at] = body.take(body.length())
	}

	switch task {
	case taskAnswer, taskAnswerAndStay:
		plan.answerEach(given, argument == 1)
	case taskHeap:
		// Go cannot tell the most that was in use at once, nor the solution's allocations from the driver's.
		for range given {
			pushFigures(unknown, unknown)
		}
	default:
		plan.time(given, &body, argument, task == taskTime)
	}
}

func (plan *Plan) answerEach(given [][]byte, isImmediate bool) {
	flushed := time.Now()
	for at := range given {
		one := plan.read(given[at])
		// The encoded input is not to count as the solution's memory.
		given[at] = nil
		if reason := complaintOf(func() { push(tagAnswer, plan.write(one, plan.call(one))) }); reason != "" {
			push(tagInvalid, []byte(reason))
		}

		if isImmediate || time.Since(flushed) > flushInterval {
			flush()
			flushed = time.Now()
		}
	}
}

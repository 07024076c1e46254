// The worker of a function. It speaks the protocol of src/runtime/protocol.rs, but in the place of a fork it
// starts the program that it is given, with the request as that one's argument.
package main

import (
	"encoding/binary"
	"encoding/hex"
	"os"
	"runtime"
	"syscall"
)

const (
	control = 3

	ended      = 0
	ready      = 2
	notStarted = 3
)

func report(words ...uint64) {
	packet := make([]byte, 32)
	for at, word := range words {
		binary.LittleEndian.PutUint64(packet[8*at:], word)
	}
	if _, err := syscall.Write(control, packet); err != nil {
		os.Exit(0)
	}
}

func wait(child int) {
	var status syscall.WaitStatus
	var usage syscall.Rusage
	for {
		if _, err := syscall.Wait4(child, &status, 0, &usage); err != syscall.EINTR {
			break
		}
	}

	micros := (usage.Utime.Nano() + usage.Stime.Nano()) / 1000
	if runtime.GOOS == "darwin" {
		usage.Maxrss /= 1024
	}
	report(ended, uint64(status), uint64(micros), uint64(usage.Maxrss))
}

func main() {
	inherited := &syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{0, 1, 2, 3, 4, 5}}
	report(ready, uint64(os.Getpid()))

	request := make([]byte, 32)
	for {
		count, err := syscall.Read(control, request)
		if err == syscall.EINTR {
			continue
		}
		if count != len(request) {
			return
		}

		program := os.Args[1]
		child, err := syscall.ForkExec(program, []string{program, hex.EncodeToString(request)}, inherited)
		if errno, isFailure := err.(syscall.Errno); isFailure {
			report(notStarted, uint64(errno))
		} else {
			wait(child)
		}
	}
}

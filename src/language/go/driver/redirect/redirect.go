// Package redirect is linked into a stdin/stdout program that is to be debugged. Given the path of a file, the
// program reads that as its standard input and works in that file's folder.
package redirect

import (
	"os"
	"path/filepath"
)

func init() {
	if len(os.Args) < 2 {
		return
	}

	input, err := os.Open(os.Args[1])
	if err == nil {
		err = os.Chdir(filepath.Dir(os.Args[1]))
	}
	if err != nil {
		panic(err)
	}
	os.Stdin = input
}

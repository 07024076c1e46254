// The starter problem as a program, which calls it in the site's form.
package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

func canMakeSquare(grid [][]byte) bool {
	for corner := 0; corner < 4; corner++ {
		black := 0
		for cell := 0; cell < 4; cell++ {
			if grid[corner/2+cell/2][corner%2+cell%2] == 'B' {
				black++
			}
		}
		if black != 2 {
			return true
		}
	}
	return false
}

func main() {
	input, _ := io.ReadAll(os.Stdin)
	fmt.Println(canMakeSquare(bytes.Fields(input)))
}

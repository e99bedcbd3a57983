// Command goja runs standard input on goja alone. Built outside the workspace, it is the unpatched baseline.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/dop251/goja"
)

func main() {
	source, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	runtime := goja.New()
	printLine := func(words ...string) { fmt.Println(strings.Join(words, " ")) }
	if err := runtime.Set("console", map[string]any{"log": printLine}); err != nil {
		log.Fatal(err)
	}
	if _, err := runtime.RunString(string(source)); err != nil {
		log.Fatal(err)
	}
}

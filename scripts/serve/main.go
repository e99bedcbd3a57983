// Command serve sets the checkout up, builds the playground and serves it on localhost.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"

	"nodeglass/scripts/internal/site"
)

// usualPort is tried first, since a browser keeps saved projects by port.
const usualPort = 8024

func main() {
	log.SetFlags(0)
	port := flag.Int("port", usualPort, "the `port` to listen on; 0 takes any free one")
	flag.Parse()
	log.Fatal(serve(*port))
}

func serve(port int) error {
	if err := site.SetUp(); err != nil {
		return err
	}
	if err := site.BuildWeb(); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil && port == usualPort {
		log.Printf("Port %d is taken, so another is used", port)
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return err
	}
	fmt.Printf("http://localhost:%d/\n", listener.Addr().(*net.TCPAddr).Port)
	files := http.FileServer(http.Dir(site.Dist))
	return http.Serve(listener, http.HandlerFunc(func(response http.ResponseWriter, request *http.Request) {
		response.Header().Set("Cache-Control", "no-cache") // the next build must show at once
		files.ServeHTTP(response, request)
	}))
}

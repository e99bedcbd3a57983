package shell

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"nodeglass/natives/http/wire"
	"nodeglass/vfs"
)

const (
	curlOptions = "IH:LSX:d:fio:sj: head=I header=H location=L show-error=S request=X data=d data-raw=d " +
		"fail=f include=i output=o silent=s json=j"
	maxRedirects = 50
)

// curl's exit codes.
const (
	curlBadURL        = 3
	curlNoHost        = 6
	curlNoConnection  = 7
	curlHTTPError     = 22
	curlWriteError    = 23
	curlRedirectLoop  = 47
	curlReceiveFailed = 56
)

type transfer struct {
	*Process
	flags options
}

func curl(p *Process, flags options, urls []string) (code int) {
	if len(urls) == 0 {
		return 1 + p.complain("no URL specified")
	}
	t := transfer{p, flags}
	out := p.stdout()
	if name := flags.value('o', "-"); name != "-" {
		file, err := p.open(name, vfs.O_WRONLY|vfs.O_CREAT|vfs.O_TRUNC, 0o666, p.Streams)
		if err != nil {
			return t.fail(curlWriteError, "%s: %s", name, describe(err))
		}
		defer file.Close()
		out = file
	}
	body, err := t.body()
	if err != nil {
		return p.Fail("-d", err)
	}
	for _, address := range urls {
		if !strings.Contains(address, "://") {
			address = "http://" + address
		}
		if target, err := url.Parse(address); err != nil {
			code = t.fail(curlBadURL, "URL using bad/illegal format or missing URL")
		} else {
			code = t.get(target, body, out)
		}
	}
	return code
}

func (t transfer) fail(code int, format string, args ...any) int {
	if !t.flags.has('s') || t.flags.has('S') {
		t.complain("(%d) %s", code, fmt.Sprintf(format, args...))
	}
	return code
}

// body returns nil if the request has none.
func (t transfer) body() (body []byte, err error) {
	for i, data := range slices.Concat(t.flags['d'], t.flags['j']) {
		part := bytes.NewBufferString(data)
		if file, isFile := strings.CutPrefix(data, "@"); isFile {
			part.Reset()
			err = cmp.Or(err, t.withInput(file, func(input io.Reader) error {
				_, err := part.ReadFrom(input)
				return err
			}))
		}
		if i == 0 {
			body = []byte{}
		} else {
			body = append(body, '&')
		}
		body = append(body, part.Bytes()...)
	}
	return body, err
}

func (t transfer) head(target *url.URL, body []byte) wire.Head {
	method, headers := "GET", []string{"User-Agent: curl", "Accept: */*"}
	switch {
	case t.flags.has('I'):
		method = "HEAD"
	case body != nil && t.flags.has('j'):
		method, headers = "POST", append(headers, "Content-Type: application/json")
	case body != nil:
		method, headers = "POST", append(headers, "Content-Type: application/x-www-form-urlencoded")
	}
	for _, given := range t.flags['H'] {
		name, _, _ := strings.Cut(strings.ToLower(given), ":")
		headers = slices.DeleteFunc(headers, func(own string) bool { return strings.HasPrefix(strings.ToLower(own), name+":") })
	}
	head := wire.Head{Method: t.flags.value('X', method), Target: target.String()}
	for _, header := range append(headers, t.flags['H']...) {
		name, value, _ := strings.Cut(header, ":")
		head.Headers = append(head.Headers, name, strings.TrimSpace(value))
	}
	return head
}

func (t transfer) get(target *url.URL, body []byte, out io.Writer) int {
	for range maxRedirects {
		response, done, err := t.Fetch(t, t.head(target, body), body)
		switch {
		case errors.Is(err, vfs.ENETUNREACH):
			return t.fail(curlNoHost, "Could not resolve host: %s (the sandbox reaches only its own servers and the allowed origins)", target.Host)
		case errors.Is(err, vfs.ECONNREFUSED):
			return t.fail(curlNoConnection, "Failed to connect to %s: Connection refused", target.Host)
		case err != nil:
			return t.fail(curlReceiveFailed, "%s", describe(err))
		}
		next, code := t.receive(target, response, out)
		done()
		if next == nil {
			return code
		}
		if target = next; response.Status <= 303 {
			body = nil
		}
	}
	return t.fail(curlRedirectLoop, "Maximum (%d) redirects followed", maxRedirects)
}

// receive writes a response out, or returns where it redirects to.
func (t transfer) receive(from *url.URL, response *wire.Message, out io.Writer) (next *url.URL, code int) {
	if response.Status >= 400 && t.flags.has('f') {
		return nil, t.fail(curlHTTPError, "The requested URL returned error: %d", response.Status)
	}
	head := fmt.Sprintf("HTTP/1.%d %d %s\r\n", response.Minor, response.Status, response.Reason)
	for header := range slices.Chunk(response.Headers, 2) {
		head += header[0] + ": " + header[1] + "\r\n"
		if t.flags.has('L') && response.Status/100 == 3 && strings.EqualFold(header[0], "location") {
			next, _ = from.Parse(header[1]) // one that makes no sense is not followed
		}
	}
	var parts []io.Reader
	if t.flags.has('i', 'I') {
		parts = append(parts, strings.NewReader(head+"\r\n"))
	}
	if next == nil {
		parts = append(parts, response.Body)
	}
	if _, err := io.Copy(out, io.MultiReader(parts...)); err != nil {
		return nil, t.fail(curlReceiveFailed, "%s", describe(err))
	}
	return next, 0
}

package npm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
)

// Fetch makes one GET request, without credentials. The request and its body end when ctx does.
type Fetch func(ctx context.Context, url, accept string) (Response, error)

// Response is the answer to a Fetch.
type Response struct {
	Status int
	Body   io.ReadCloser
}

// Limits bound what a registry can make an install do.
type Limits struct {
	Stall        time.Duration // the longest silence in one request
	RetryDelay   time.Duration // before the second attempt; twice as long before the third
	PackageBytes int64         // of one answer, and of what one package unpacks to
	PackageFiles int
	CacheBytes   int // of all archives that are kept
}

const (
	parallelDownloads = 8
	attempts          = 3
)

// Registry is a package registry, with a cache of its archives. It is safe for concurrent use.
type Registry struct {
	// Limits may be changed before the first use.
	Limits Limits

	url   string // ends in a slash
	fetch Fetch
	slots chan struct{}
	cache archiveCache
}

// NewRegistry returns the registry at url. No request goes anywhere else.
// Its owner has yet to set PackageBytes and PackageFiles.
func NewRegistry(url string, fetch Fetch) *Registry {
	return &Registry{
		Limits: Limits{Stall: 30 * time.Second, RetryDelay: 500 * time.Millisecond, CacheBytes: 64 << 20},
		url:    strings.TrimRight(url, "/") + "/",
		fetch:  fetch,
		slots:  make(chan struct{}, parallelDownloads),
	}
}

var errNoRegistry = fail("ENOREGISTRY", "The package registry cannot be reached from here. "+
	"Only a command typed at the terminal, or run by an embedder that has enabled the registry, may download packages.")

// download returns the body at url. It tries again after a fault that may pass.
func (r *Registry) download(ctx context.Context, url, accept string) ([]byte, error) {
	select {
	case r.slots <- struct{}{}:
		defer func() { <-r.slots }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	for attempt := 1; ; attempt++ {
		body, err := r.downloadOnce(ctx, url, accept)
		code := codeOf(err)
		if mayPass := code == "ENETWORK" || code == "E408" || code == "E429" || strings.HasPrefix(code, "E5"); !mayPass || attempt == attempts {
			return body, err
		}
		select {
		case <-time.After(time.Duration(attempt) * r.Limits.RetryDelay):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

var errStalled = errors.New("stalled")

func (r *Registry) downloadOnce(ctx context.Context, url, accept string) (body []byte, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(r.Limits.Stall, func() { cancel(errStalled) })
	defer watchdog.Stop()

	response, err := r.fetch(ctx, url, accept)
	if err == nil {
		defer response.Body.Close()
		if response.Status != statusOK {
			return nil, statusError(response.Status, url)
		}
		body, err = io.ReadAll(io.LimitReader(watched{response.Body, watchdog, r.Limits.Stall}, r.Limits.PackageBytes+1))
	}
	switch {
	case err != nil && errors.Is(context.Cause(ctx), errStalled):
		return nil, fail("ETIMEDOUT", "The registry sent nothing for %v while answering %s", r.Limits.Stall, url)
	case err != nil:
		return nil, fail("ENETWORK", "The request to %s failed: %v\nCheck the connection and the registry's URL.", url, err)
	case int64(len(body)) > r.Limits.PackageBytes:
		return nil, fail("ETOOLARGE", "%s is larger than the limit of %d bytes (packageBytes).", url, r.Limits.PackageBytes)
	}
	return body, nil
}

const statusOK = 200

func statusError(status int, url string) error {
	return fail(fmt.Sprint("E", status), "The registry answered %d to GET %s", status, url)
}

// watched puts a watchdog off for as long as bytes arrive.
type watched struct {
	io.Reader
	watchdog *time.Timer
	patience time.Duration
}

func (w watched) Read(p []byte) (int, error) {
	w.watchdog.Reset(w.patience)
	return w.Reader.Read(p)
}

package npm

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"hash"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
)

// tarball returns a package's archive, checked against its integrity.
func (r *Registry) tarball(ctx context.Context, m *manifest) ([]byte, error) {
	if r == nil {
		return nil, errNoRegistry
	}
	integrity := m.fields.text("integrity")
	if archive := r.cache.get(integrity); archive != nil {
		return archive, nil
	}
	archive, err := r.download(ctx, r.tarballURL(m), "*/*")
	if err != nil || integrity == "" {
		return archive, err
	}
	if actual, ok := checkIntegrity(archive, integrity); !ok {
		return nil, fail("EINTEGRITY", "The download of %s is not what was published.\nwanted %s\ngot    %s", m, integrity, actual)
	}
	r.cache.put(integrity, archive, r.Limits.CacheBytes)
	return archive, nil
}

// tarballURL never leaves the registry: a lock file may come from a stranger, or from a user of another mirror.
func (r *Registry) tarballURL(m *manifest) string {
	resolved := m.fields.text("resolved")
	rest, isOurs := strings.CutPrefix(resolved, r.url)
	if unescaped, err := url.PathUnescape(rest); isOurs && err == nil && !strings.Contains(unescaped, "..") {
		return resolved
	}
	return r.url + m.name + "/-/" + url.PathEscape(path.Base(m.name)+"-"+m.fields.text("version")) + ".tgz"
}

// checkIntegrity compares data with the strongest of the hashes in a Subresource Integrity string.
func checkIntegrity(data []byte, integrity string) (actual string, ok bool) {
	algorithms := []struct {
		prefix string
		create func() hash.Hash
	}{{"sha512-", sha512.New}, {"sha384-", sha512.New384}, {"sha256-", sha256.New}, {"sha1-", sha1.New}}
	for _, algorithm := range algorithms {
		if strings.Contains(integrity, algorithm.prefix) {
			digest := algorithm.create()
			digest.Write(data)
			actual = algorithm.prefix + base64.StdEncoding.EncodeToString(digest.Sum(nil))
			return actual, slices.Contains(strings.Fields(integrity), actual)
		}
	}
	return "no hash of a known kind to compare", false
}

// archiveCache keeps checked archives by their integrity, and drops the oldest when it is full.
type archiveCache struct {
	mu       sync.Mutex
	archives map[string][]byte
	order    []string
	size     int
}

func (c *archiveCache) get(integrity string) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.archives[integrity]
}

func (c *archiveCache) put(integrity string, archive []byte, limit int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.archives == nil {
		c.archives = map[string][]byte{}
	}
	if len(archive) > limit || c.archives[integrity] != nil {
		return
	}
	c.archives[integrity], c.order, c.size = archive, append(c.order, integrity), c.size+len(archive)
	for c.size > limit {
		c.size -= len(c.archives[c.order[0]])
		delete(c.archives, c.order[0])
		c.order = c.order[1:]
	}
}

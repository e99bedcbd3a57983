package npm

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strings"

	"nodeglass/loader"
	"nodeglass/wasm/npm/semver"
)

const acceptMetadata = "application/vnd.npm.install-v1+json; q=1.0, application/json; q=0.8, */*"

// releases is the registry's list of a package's versions. Each is decoded only if it is a candidate.
type releases struct {
	Tags     map[string]string          `json:"dist-tags"`
	Versions map[string]json.RawMessage `json:"versions"`

	name  string
	ready chan struct{}
	err   error
}

// catalog fetches each package's releases once, in the background.
type catalog struct {
	*session
	fetched map[string]*releases
}

func (c *catalog) prefetch(name string) *releases {
	if c.fetched[name] == nil {
		r := &releases{name: name, ready: make(chan struct{})}
		c.fetched[name] = r
		c.progress.add(0, 1)
		go func() {
			defer close(r.ready)
			r.err = catchPanic(func() error { return c.load(r) })
			c.progress.add(1, 0)
		}()
	}
	return c.fetched[name]
}

func (c *catalog) load(r *releases) error {
	if c.Registry == nil {
		return errNoRegistry
	}
	url := c.Registry.url + strings.Replace(r.name, "/", "%2f", 1)
	body, err := c.Registry.download(c.ctx, url, acceptMetadata)
	if codeOf(err) == "E404" {
		return fail("E404", "%v\n'%s' is not in this registry.", err, r.name)
	}
	if err != nil {
		return err
	}
	if err := json.Unmarshal(body, r); err != nil {
		return fail("EBADRESPONSE", "The answer to %s is not a package's description: %v", url, err)
	}
	return nil
}

// pick chooses as npm does: the latest version if it will do, or else the highest, but before either
// one that is not deprecated and that supports this Node. Any further specs must be met too.
func (c *catalog) pick(wanted spec, further ...spec) (*manifest, error) {
	if wanted.unusable != nil {
		return nil, wanted.unusable
	}
	r := c.prefetch(wanted.name)
	if <-r.ready; r.err != nil {
		return nil, r.err
	}
	var best *manifest
	bestScore := -1
	for _, version := range r.candidates(wanted) {
		m := r.manifest(version)
		if m == nil || !wanted.accepts(m) || slices.ContainsFunc(further, func(s spec) bool { return !s.accepts(m) }) {
			continue
		}
		if score := m.suitability(); score > bestScore {
			best, bestScore = m, score
		}
		if bestScore == suitsNode+notDeprecated {
			break
		}
	}
	if best == nil {
		return nil, fail("ETARGET", "No matching version found for %s.", wanted)
	}
	return best, nil
}

// candidates lists the versions to try, best first.
func (r *releases) candidates(wanted spec) []string {
	if wanted.isTag() {
		return []string{r.Tags[wanted.text]}
	}
	parsed := map[string]semver.Version{}
	var texts []string
	for text := range r.Versions {
		if version, ok := semver.Parse(text); ok && wanted.versions.Contains(version) {
			parsed[text], texts = version, append(texts, text)
		}
	}
	slices.SortFunc(texts, func(a, b string) int { return parsed[b].Compare(parsed[a]) })
	if latest := r.manifest(r.Tags["latest"]); latest != nil && latest.suitability() == suitsNode+notDeprecated {
		return append([]string{r.Tags["latest"]}, texts...)
	}
	return texts
}

func (r *releases) manifest(version string) *manifest {
	var source object
	if json.Unmarshal(r.Versions[version], &source) != nil || source == nil {
		return nil
	}
	dist := source.child("dist")
	source["version"], source["resolved"], source["integrity"] = version, dist.text("tarball"), dist.text("integrity")
	if sum, _ := hex.DecodeString(dist.text("shasum")); len(sum) > 0 && dist.text("integrity") == "" {
		source["integrity"] = "sha1-" + base64.StdEncoding.EncodeToString(sum)
	}
	// The registry lists optional dependencies twice.
	for name := range source.child(optionalDependencies) {
		delete(source.child(prodDependencies), name)
	}
	return newManifest(r.name, source)
}

const (
	notDeprecated = 1
	suitsNode     = 2
)

func (m *manifest) suitability() (score int) {
	if m.fields["deprecated"] == nil {
		score += notDeprecated
	}
	node, _ := semver.Parse(loader.NodeVersion)
	if supported, _ := semver.ParseRange(m.fields.child("engines").text("node")); supported.Contains(node) {
		score += suitsNode
	}
	return score
}

package npm

import (
	"compress/gzip"
	"context"
	"errors"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"nodeglass/vfs"
)

const basicPackages = `
a@1.0.0 "dependencies": {"b": "1"}, "bin": {"a": "cli.js"}, "contains": {"cli.js": "#!/usr/bin/env node\r\nrun()\r\n"}
a@2.0.0 "dependencies": {"b": "2", "c": "1"}, "bin": {"a2": "index.js"}
b@1.0.0
b@2.0.0
c@1.0.0 "scripts": {"install": "make"}, "deprecated": "use \u001b[2Jd"`

// installed returns a terminal in a project that has version 1 of a.
func installed(t *testing.T, fetch Fetch) *terminal {
	term := newTerminal(t, fetch, "{}")
	term.run("npm install a@1", "added 2 packages")
	return term
}

func TestInstallLinksCommandsAndRunsNoScripts(t *testing.T) {
	term := installed(t, newTestRegistry(basicPackages).fetch)
	same(t, term.read("node_modules/.bin/a"), "#!/usr/bin/env node\nrun()\r\n")
	same(t, term.view.Access("node_modules/.bin/a", vfs.X_OK), nil)

	term.run("npm install a@2", "added 1 package, and changed 2 packages",
		"Install scripts are not run here. Skipped those of c@1.0.0.", "deprecated c@1.0.0: use \ufffd[2Jd")
	same(t, term.snapshot("node_modules/.bin"), "node_modules/.bin/a2 ../a/index.js\n")
	term.run("npm ls", "└── a@2.0.0")
}

func TestFilesOfTheUserAreKept(t *testing.T) {
	const style = "\ufeff{\r\n\t\"z\": 1.50,\r\n\t\"a\": \"<\\u00e9>\"\r\n}\r\n"
	term := newTerminal(t, newTestRegistry(basicPackages).fetch, style)
	term.write("node_modules/mine/index.js", "by hand")
	term.run("npm install b")
	term.registry = nil
	term.run("npm uninstall b", "removed 1 package")
	same(t, term.read(packageFile), style)
	same(t, term.snapshot("node_modules"), "node_modules/mine \nnode_modules/mine/index.js \nby hand\n")
}

func TestGitignoreBecomesNpmignore(t *testing.T) {
	registry := newTestRegistry(`a@1.0.0 "contains": {".gitignore": "git", "b/.gitignore": "git", "b/.npmignore": "npm"}`)
	term := newTerminal(t, registry.fetch, "{}")
	term.run("npm install a")
	same(t, term.read("node_modules/a/.gitignore")+term.read("node_modules/a/.npmignore"), "git")
	same(t, term.snapshot("node_modules/a/b"), "node_modules/a/b/.npmignore \nnpm\n")
}

func TestOmitDev(t *testing.T) {
	term := newTerminal(t, newTestRegistry(basicPackages).fetch, `{"devDependencies": {"b": "1"}}`)
	term.run("npm install --omit dev", "up to date")
	term.run("npm ci", "added 1 package")
}

func TestArchivesAreCached(t *testing.T) {
	registry := newTestRegistry(basicPackages)
	term := installed(t, registry.fetch)
	registry.requests = nil
	term.run("npm ci", "added 2 packages")
	same(t, len(registry.requests), 0)
}

func TestDownloadsRunInParallel(t *testing.T) {
	registry := newTestRegistry(basicPackages)
	var bothAsked sync.WaitGroup
	bothAsked.Add(2)
	installed(t, func(ctx context.Context, url, accept string) (Response, error) {
		if strings.HasSuffix(url, ".tgz") {
			bothAsked.Done()
			bothAsked.Wait()
		}
		return registry.fetch(ctx, url, accept)
	})
}

// silence is a body that never delivers.
type silence struct{ context.Context }

func (s silence) Read([]byte) (int, error) {
	<-s.Done()
	return 0, s.Err()
}

func TestRegistryFaultsChangeNothingAndARetryWorks(t *testing.T) {
	type fault = func(context.Context) (Response, error)
	answers := func(status int, body string) fault {
		return func(context.Context) (Response, error) { return answer(status, []byte(body)), nil }
	}
	for _, c := range []struct {
		suffix, message string
		fault           fault
	}{
		{"/c", "'c' is not in this registry", answers(404, "")},
		{"/c", "is not a package's description", answers(200, "<html>")},
		{"c-1.0.0.tgz", "The registry answered 503", answers(503, "")},
		{"c-1.0.0.tgz", "The registry answered 408", answers(408, "")},
		{"c-1.0.0.tgz", "code EINTEGRITY", answers(200, "other bytes")},
		{"c-1.0.0.tgz", "larger than the limit", answers(200, strings.Repeat("x", 20_001))},
		{"c-1.0.0.tgz", "failed: offline", func(context.Context) (Response, error) { return Response{}, errors.New("offline") }},
	} {
		t.Run(c.message, func(t *testing.T) {
			registry, broken := newTestRegistry(basicPackages), true
			term := installed(t, func(ctx context.Context, url, accept string) (Response, error) {
				if strings.HasSuffix(url, c.suffix) && broken {
					return c.fault(ctx)
				}
				return registry.fetch(ctx, url, accept)
			})
			term.registry.Limits.PackageBytes = 20_000
			term.fails("npm install a@2", c.message)
			broken = false
			term.run("npm install a@2")
		})
	}
}

func TestStallAndInterruption(t *testing.T) {
	registry, stalls, onFetch := newTestRegistry(basicPackages), true, func() {}
	term := newTerminal(t, func(ctx context.Context, url, accept string) (Response, error) {
		if onFetch(); !stalls {
			return registry.fetch(ctx, url, accept)
		}
		return Response{200, io.NopCloser(silence{ctx})}, nil
	}, "{}")
	term.registry.Limits.Stall = time.Millisecond
	term.fails("npm install a", "code ETIMEDOUT", "The registry sent nothing for 1ms")

	term.registry.Limits.Stall = time.Hour
	ctx, interrupt := context.WithCancel(term.ctx)
	defer interrupt()
	term.ctx, onFetch = ctx, interrupt
	term.fails("npm install a")

	term.ctx, stalls = t.Context(), false
	term.run("npm install a", "added 3 packages")
}

func TestPassingFaultIsRetried(t *testing.T) {
	registry, failures := newTestRegistry(basicPackages), 0
	newTerminal(t, func(ctx context.Context, url, accept string) (Response, error) {
		if failures++; failures < attempts {
			return answer([]int{408, 502}[failures%2], nil), nil
		}
		return registry.fetch(ctx, url, accept)
	}, "{}").run("npm install b")
}

func TestFullDiskAtAnyPointChangesNothing(t *testing.T) {
	term := newTerminal(t, newTestRegistry(basicPackages).fetch, "")
	for _, limit := range []func(int) vfs.Options{
		func(n int) vfs.Options { return vfs.Options{MaxEntries: 2 + n} },
		func(n int) vfs.Options { return vfs.Options{Quota: int64(2 + 40*n)} },
	} {
		for n := 0; ; n++ {
			term.useDisk(limit(n), "{}")
			before := term.snapshot("/")
			code, output := term.try("npm install a@1")
			if code == 0 {
				break
			}
			same(t, strings.Contains(output, "no space left on device"), true)
			same(t, term.snapshot("/"), before)
		}
	}
}

func TestFailureWhileCommittingIsUndone(t *testing.T) {
	term := installed(t, newTestRegistry(basicPackages).fetch)
	same(t, term.view.Set(packageFile, vfs.Permissions(0o444)), nil)
	term.fails("npm install a@2", "code EACCES", "Could not write /app/package.json")
}

func TestArchiveStaysInItsFolderAndWithinLimits(t *testing.T) {
	registry := newTestRegistry(basicPackages)
	publish := func(name string, archive []byte) {
		registry.publish(object{"name": name, "version": "1.0.0", "bin": object{"../../up": "../../package.json"}}, archive)
	}
	publish("climber", pack(tarEntry{Name: "package/../../../app/package.json"}))
	publish("absolute", pack(tarEntry{Name: "/app/package.json"}))
	publish("dense", packAt(gzip.BestSpeed, tarEntry{Name: "package/zeros", text: strings.Repeat("0", 200_000)}))
	publish("many", pack(tarEntry{Name: "package/1"}, tarEntry{Name: "package/2"}, tarEntry{Name: "package/3"}))
	publish("cut", pack(tarEntry{Name: "package/1", text: strings.Repeat("x", 2000)})[:1000])
	publish("linker", pack(tarEntry{Name: "package/out", linkTo: "/app"}, tarEntry{Name: "package/out/planted", text: "x"}))

	term := newTerminal(t, registry.fetch, "{}")
	term.registry.Limits.PackageBytes, term.registry.Limits.PackageFiles = 100_000, 2
	term.fails("npm install climber", "tries to write outside its folder")
	term.fails("npm install absolute", "tries to write outside its folder")
	term.fails("npm install dense", "unpacks to more than the limit of 100000 bytes")
	term.fails("npm install many", "unpacks to more than the limit of 2 files")
	term.fails("npm install cut", "is damaged")
	term.run("npm install linker --no-save")
	same(t, term.snapshot("."), "node_modules \nnode_modules/linker \nnode_modules/linker/out \n"+
		"node_modules/linker/out/planted \nx\npackage.json \n{}\n")
}

func TestLockFileLeadsOnlyToTheRegistryAndNodeModules(t *testing.T) {
	registry := newTestRegistry(basicPackages)
	term := newTerminal(t, registry.fetch, `{"dependencies": {"b": "1"}}`)
	term.write("src/keep.js", "kept")
	term.write(lockFile, `{"lockfileVersion": 3, "packages": {
		"node_modules/b": {"version": "1.0.0", "resolved": "http://elsewhere.test/b.tgz"},
		"node_modules/../src": {"version": "1.0.0"}, "src": {"version": "1.0.0"}}}`)
	term.run("npm install")
	same(t, strings.Join(registry.requests, " "), testRegistryURL+"b/-/b-1.0.0.tgz")
	same(t, term.read("src/keep.js"), "kept")
}

func TestRefusals(t *testing.T) {
	registry := newTestRegistry(basicPackages + `
plugin@1.0.0 "peerDependencies": {"b": "2"}
mac@1.0.0 "os": ["darwin"]
needy@1.0.0 "dependencies": {"b": "9"}
x@1.0.0 "dependencies": {"y": "1"}
x@2.0.0 "dependencies": {"y": "2"}
y@1.0.0 "dependencies": {"x": "2"}
y@2.0.0 "dependencies": {"x": "1"}`)
	term := newTerminal(t, registry.fetch, `{"dependencies": {"b": "1"}}`)
	term.fails("npm ci", "needs a package-lock.json")
	term.run("npm install")
	for line, message := range map[string]string{
		"npm install plugin":         "plugin@1.0.0 needs the peer b@2, but the project needs b@1",
		"npm install mac":            "code EBADPLATFORM",
		"npm install needy":          "No matching version found for b@9.\nnpm error It is a dependency of needy@1.0.0.",
		"npm install b@unknown-tag":  "code ETARGET",
		"npm install x@1":            "code ELOOP",
		"npm install ../folder":      "code EUNSUPPORTED",
		"npm install someone/repo":   "code EUNSUPPORTED",
		"npm install @scope/..":      "code EINVALIDPACKAGENAME",
		"npm install -g b":           "no global packages",
		"npm install --registry=x b": "Unsupported option: --registry=x",
		"npm publish":                `Unknown command: "publish"`,
	} {
		term.fails(line, message)
	}
	term.run("npm install plugin --legacy-peer-deps")

	term.write(packageFile, `{"dependencies": {"b": "2", "c": "1"}}`)
	term.fails("npm ci", "Invalid: lock file's b@1.0.0 does not satisfy b@2", "Missing: c@1 from lock file")
	term.registry = nil
	term.fails("npm install", "code ENOREGISTRY")
	term.write(packageFile, `{"dependencies": }`)
	term.fails("npm install", "code EJSONPARSE")
}

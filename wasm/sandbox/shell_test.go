package sandbox_test

import (
	"testing"

	"nodeglass/wasm/sandbox"
)

var shellProject = files{
	"a.txt":      "pear\napple\nfig\n",
	"lib/b.txt":  "one two\r\nthree",
	"lib/.dot":   "",
	"tool.js":    "#!/usr/bin/env node\r\nconsole.log(process.argv.slice(1).join())\r\n",
	"script.sh":  "echo $0 $1 $GREETING",
	"upper.js":   "process.stdout.write(require('fs').readFileSync(0, 'utf8').toUpperCase())",
	"名 字.txt":    "\uFEFF你好\n",
	"forever.js": "for (let i = 0; ; i++) require('fs').writeSync(1, i + '\\n')",
	"server.js": `require('http').createServer((request, response) => {
		if (request.url === '/old') return response.writeHead(302, { location: '/new' }).end();
		if (request.url === '/gone') return response.writeHead(404).end('no');
		response.write(request.method + ' ' + request.url + ' ' + request.headers['content-type'] + ' ');
		request.pipe(response);
	}).listen(3000, () => require('fs').writeFileSync('up', ''))`,
}

const nestedCondition = "sh: [[ ]] with -O, -G, -N, -t, -ef or arithmetic is not supported in eval, source and trap: use [ ] or (( ))\n"

const startServer = "node server.js & until [ -e up ]; do sleep 0.001; done; "

func TestShell(t *testing.T) {
	for _, c := range []struct {
		command, want string
		code          int
	}{
		{`X=1; export Y=2; Z=3 node -p 'const { X, Y, Z } = process.env; [X, Y, Z].join()'`, ",2,3\n", 0},
		{`node -e 'process.exit(3)' || echo $?; false && echo no`, "3\n", 1},
		{`cat a.txt | sort | head -2 | node upper.js > out; cat out`, "APPLE\nFIG\n", 0},
		{`node upper.js < a.txt | tail -n 1; node upper.js <<< hi`, "FIG\nHI\n", 0},
		{`echo "$(node -p 6*7)!" >> log; echo more | tee -a log; wc -l < log`, "more\n2\n", 0},
		{`node -e 'console.error("e")' 2>&1 > /dev/null | wc -c; echo x > /dev/stderr`, "2\nx\n", 0},
		{`node forever.js 2> /dev/null | head -n 2; seq 1000000000 | head -n 1`, "0\n1\n1\n", 0},
		{`echo *.txt lib/*; cat 名*`, "a.txt 名 字.txt lib/b.txt\n\uFEFF你好\n", 0},
		{`cd lib && pwd && node -p 'process.cwd()' && ls -A`, "/app/lib\n/app/lib\n.dot\nb.txt\n", 0},
		{`ln -s lib l; cd l; pwd -P; ls -F .. | grep '^l'`, "/app/lib\nl@\nlib/\n", 0},
		{`cat a.txt | while read fruit; do echo "<$fruit>"; done | grep -n -v p`, "3:<fig>\n", 0},
		{`grep -ri 'T\(W\|HR\)' lib; grep -c x a.txt`, "lib/b.txt:one two\r\nlib/b.txt:three\n0\n", 1},
		{`mkdir -p x/y; touch x/y/z; cp -r x w; mv a.txt w/y; rm -r x; ls -R w`, "w:\ny\n\nw/y:\na.txt\nz\n", 0},
		{`cp -r lib lib/in`, "cp: lib: Cannot copy a directory into itself\n", 1},
		{`cp a.txt ./a.txt; wc a.txt`, "cp: a.txt: The source and the target are the same file\n3 3 15 a.txt\n", 0},
		{`rm lib; rm -f none; rm -rf .`, "rm: lib: Is a directory\nrm: .: Refusing to remove '/', '.' or '..'\n", 1},
		{`cat none`, "cat: none: No such file or directory\n", 1},
		{`echo x > none/x`, "sh: none/x: No such file or directory\n", 1},
		{`ls -z`, "ls: unsupported option '-z' (see `help`)\n", 2},
		{`[ -n a = b ] | cat; command [ a -eq 0 ]`, "sh: [: too many arguments\nsh: [: a: integer expression expected\n", 2},
		{`test() { echo mine $1; }; test -v`, "mine -v\n", 0},
		{`set -e; [[ ! -O none && ! -t 1 ]]; echo on; [[ -O none && -e a.txt ]]; echo no`, "on\n", 1},
		{`eval '[[ -O a.txt ]]' | cat; echo '[[ a -ef a ]]' > s; . s`, nestedCondition + nestedCondition, 2},
		{`[ a = a -a -e a.txt ] && echo yes; test ! a = a`, "yes\n", 1},
		{`python`, "sh: python: command not found\n", 127},
		{`echo "`, "sh: 1:6: reached EOF without closing quote `\"`\n", 2},
		{`./tool.js`, "sh: ./tool.js: Permission denied\n", 126},
		{`chmod +x tool.js; mkdir -p node_modules/.bin; ln -s ../../tool.js node_modules/.bin/tool; tool a 'b c'`,
			"/app/node_modules/.bin/tool,a,b c\n", 0},
		{`chmod 755 script.sh; GREETING=hi ./script.sh a; sh script.sh b; . script.sh`, "./script.sh a hi\nscript.sh b\nsh\n", 0},
		{`sh -ec 'echo $1; false; echo no' name one`, "one\n", 1},
		{`command -v node; type ls; env -i A=1 /usr/bin/env; echo ~root`, "/usr/local/bin/node\nls is /usr/bin/ls\nA=1\n~root\n", 0},
		{`f() { :; }; type f node none; type -t cd ls`, "f is a function\nnode is /usr/local/bin/node\nsh: type: none: not found\nbuiltin\nfile\n", 0},
		{`command -v none cd ls && type -p node none`, "cd\n/usr/bin/ls\n/usr/local/bin/node\n", 1},
		// The host has these, and the sandbox does not.
		{`command -v sed /bin/sed || builtin type -p sed || command -- type -t /bin/sed || PATH=/dev/null type -t /bin/sed`, "", 1},
		{`ln -s lib l; cd l; command pwd -LP; cd() { echo mine; builtin cd "$@"; }; cd /; pwd`, "/app/lib\nmine\n/\n", 0},
		{`echo 'network work' | grep -oE '\<w|\<work\>'; printf '1 b\n01 a\n2\n' | sort -nu`, "work\n1 b\n2\n", 0},
		{`readonly PATH; alias ll=ls; type -t ll if ls; set -e; command -v none || echo on`, "alias\nkeyword\nfile\non\n", 0},
		{`ls /etc`, "ls: /etc: No such file or directory\n", 2},
		{`cat <(echo)`, "sh: process substitution is not supported in the sandbox\n", 2},
		{`sleep 1000 & kill %1; wait %1`, "", 143},
		{`sleep 1000 & echo the job ends with its shell`, "the job ends with its shell\n", 0},
		{startServer + `curl -L localhost:3000/old; curl --json '{}' localhost:3000`, "GET /new undefined POST / application/json {}", 0},
		{startServer + `curl -f localhost:3000/gone`, "curl: (22) The requested URL returned error: 404\n", 22},
		{`curl localhost:3000`, "curl: (7) Failed to connect to localhost:3000: Connection refused\n", 7},
	} {
		expectRun(t, newSandbox(t, sandbox.Options{}, shellProject), c.command, c.want, c.code)
	}
}

// The statuses are those of Bash 5.
func TestConditions(t *testing.T) {
	const setup = `ln a.txt hard; ln -s a.txt soft; chmod 4755 tool.js; n=2; name='名 字.txt'; cd lib; `
	for status, conditions := range [][]string{
		{
			`[ -O b.txt -a -G . ]`, `[[ -O ../$name && -G b.txt ]]`, `[ ../soft -ef ../hard ]`, `[[ b.txt -ef ../lib/'b.txt' ]]`,
			`[ a = b -a c = c -o d = d ]`, `[ -n = -n ]`, `[ a \< b ]`, `[ ! ]`, `[ \( a = b -o -f b.txt \) -a 2 -ge 2 ]`,
			`[ -u ../tool.js ]`, `[[ n+1 -eq 3 ]]`, `(exit 3); [[ -O none || -t 1 || $? -eq 1 || $? -eq 3 ]]`,
			`x=n*4; [[ $x -eq 010 && $none -lt 1 ]]`,
			`[[ ( -O none || a == a* ) && ! -t 0 ]]`, `[ b.txt -nt none ]`,
			`[[ -O . && ab =~ (b) ]] && [ "${BASH_REMATCH[1]}$__a" = b ]`, `[ -O b.txt ] | cat`, `builtin test -O .`,
		},
		{
			`[ -O /dev/null ]`, `[[ -O none ]]`, `[[ ! -O . ]]`, `[ b.txt -ef .dot ]`, `[[ none -ef none ]]`, `[ ]`, `[ -t 1 ]`,
			`[ ! a = b -a c = d ]`, `[[ n -eq 0 ]]`, `[ -O "" ]`, `[[ -O none && -O . ]]`,
		},
		{`[ 1 -lt x ]`, `[ a b ]`, `[ a = a`, `[ \( a = a ]`, `[ a = a -a ]`},
	} {
		for _, condition := range conditions {
			expectRun(t, newSandbox(t, sandbox.Options{}, shellProject), setup+"{ "+condition+"; } 2> /dev/null", "", status)
		}
	}
}

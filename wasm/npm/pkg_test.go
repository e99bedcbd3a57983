package npm

import "testing"

func TestPkg(t *testing.T) {
	term := newTerminal(t, nil, "{\n\t\"name\": \"x\",\n\t\"scripts\": {\"a\": \"b\"},\n\t\"keywords\": [\"k\"]\n}\n")
	term.run("npm pkg set type=module scripts.x=a=b&&c a.b=1")
	term.run("npm pkg set private=true --json")
	term.run("npm pkg delete scripts.a keywords none")
	const want = "{\n\t\"name\": \"x\",\n\t\"scripts\": {\n\t\t\"x\": \"a=b&&c\"\n\t},\n\t\"type\": \"module\",\n" +
		"\t\"a\": {\n\t\t\"b\": \"1\"\n\t},\n\t\"private\": true\n}\n"
	same(t, term.read("package.json"), want)

	for keys, printed := range map[string]string{
		"name": "\"x\"\n", "none": "{}\n", "name.x": "{}\n", "a": "{\n  \"b\": \"1\"\n}\n",
		"name a.b none": "{\n  \"name\": \"x\",\n  \"a.b\": \"1\"\n}\n",
	} {
		_, output := term.try("npm pkg get " + keys)
		same(t, output, printed)
	}
	term.run("npm pkg get", `"private": true`)

	term.fails("npm pkg set b=1 name.x=1", "EOVERRIDEVALUE")
	term.fails("npm pkg set b=", "EUSAGE")
	term.fails("npm pkg set b={ --json", "EJSONPARSE")
	term.fails("npm pkg set files[0]=a", "EUNSUPPORTED")
	term.fails("npm pkg fix", "EUSAGE")
	term.fails("npm ls --json", "Unsupported option: --json")
	same(t, term.read("package.json"), want)
}

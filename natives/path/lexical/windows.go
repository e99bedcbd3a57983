package lexical

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

const eitherSlash = `\/`

// Windows is the style of path.win32.
type Windows struct {
	// DriveCwd returns the working directory of a drive such as "C:", or "" if it has none of its own.
	DriveCwd func(drive string) string
}

func (Windows) Separator() string  { return `\` }
func (Windows) separators() string { return eitherSlash }

func slashAt(path string, i int) bool { return i < len(path) && (path[i] == '\\' || path[i] == '/') }

func (Windows) driveLength(path string) int {
	if len(path) >= 2 && path[1] == ':' && path[0]|0x20 >= 'a' && path[0]|0x20 <= 'z' {
		return 2
	}
	return 0
}

// splitShare reads the start of `\\server\share`. If path is not such a path, end is 0.
func splitShare(path string) (server, share string, end int) {
	if !slashAt(path, 0) || !slashAt(path, 1) {
		return "", "", 0
	}
	serverLength := strings.IndexAny(path[2:], eitherSlash)
	if serverLength <= 0 {
		return "", "", 0
	}
	rest := strings.TrimLeft(path[2+serverLength:], eitherSlash)
	if rest == "" {
		return "", "", 0
	}
	shareLength := strings.IndexAny(rest+`\`, eitherSlash)
	return path[2 : 2+serverLength], rest[:shareLength], len(path) - len(rest) + shareLength
}

func (w Windows) rootLength(path string) int {
	_, _, length := splitShare(path)
	length = cmp.Or(length, w.driveLength(path))
	if slashAt(path, length) {
		length++
	}
	return length
}

// volume is a path split after its drive, share or namespace.
type volume struct {
	device, rest string
	absolute     bool
}

func (w Windows) splitVolume(path string) volume {
	server, share, end := splitShare(path)
	switch {
	case server == "." || server == "?":
		return volume{`\\` + server, path[4:], true}
	case end > 0:
		return volume{`\\` + server + `\` + share, path[end:], true}
	}
	drive := w.driveLength(path)
	return volume{path[:drive], path[drive:], slashAt(path, drive)}
}

func (v volume) root() string {
	if v.absolute {
		return v.device + `\`
	}
	return v.device
}

func (v volume) tail() string { return strings.Join(names(v.rest, eitherSlash, v.absolute), `\`) }

// isReserved says whether name is that of a device, such as "CON" or "lpt1".
func isReserved(name string) bool {
	name = strings.ToUpper(name)
	if strings.HasPrefix(name, "COM") || strings.HasPrefix(name, "LPT") {
		number := []rune(name[3:])
		return len(number) == 1 && strings.ContainsRune("123456789¹²³", number[0])
	}
	return slices.Contains([]string{"CON", "PRN", "AUX", "NUL"}, name)
}

// reservedPrefix returns the "CON:" or the like that path starts with, or "".
func reservedPrefix(path string) string {
	if name, _, found := strings.Cut(path, ":"); found && isReserved(name) {
		return name + ":"
	}
	return ""
}

func (w Windows) IsAbsolute(path string) bool { return slashAt(path, w.driveLength(path)) }

func (w Windows) Normalize(path string) string {
	if len(path) <= 1 {
		return cmp.Or(strings.ReplaceAll(path, "/", `\`), ".")
	}
	v := w.splitVolume(path)
	isNamespace := v.device == `\\.` || v.device == `\\?`
	if device := reservedPrefix(v.rest); device != "" && isNamespace {
		v.device, v.rest = `\\?\`+device, v.rest[len(device):]
	} else if device := reservedPrefix(path); device != "" {
		v.device, v.rest = `.\`+device, path[len(device):]
	}
	tail := v.tail()
	if tail == "" && !v.absolute {
		tail = "."
	}
	if tail != "" && slashAt(path, len(path)-1) {
		tail += `\`
	}
	if v.root() == "" && w.couldPassForDevice(path, tail) {
		return `.\` + tail
	}
	return v.root() + tail
}

// couldPassForDevice says whether a relative path might be read as a drive or device once it is normalized to tail.
func (w Windows) couldPassForDevice(path, tail string) bool {
	if !strings.Contains(path, ":") {
		// With no colon, Node tests all but the last character.
		_, last := utf8.DecodeLastRuneInString(path)
		return isReserved(path[:len(path)-last])
	}
	return w.driveLength(tail) > 0 || strings.Contains(path+`\`, `:\`) || strings.Contains(path, ":/")
}

func (w Windows) Join(parts []string) string {
	joined := strings.Join(parts, `\`)
	// Only a first part that names a server makes the result a share.
	if slashAt(joined, 0) && slashAt(joined, 1) && (len(parts[0]) <= 2 || slashAt(joined, 2)) {
		joined = `\` + strings.TrimLeft(joined, eitherSlash)
	}
	for name := range strings.SplitSeq(joined, `\`) {
		if reservedPrefix(name) != "" {
			return strings.ReplaceAll(joined, "/", `\`)
		}
	}
	return w.Normalize(joined)
}

func (w Windows) Resolve(count int, pathAt func(int) string, cwd func() string) string {
	var result volume
	for i := count - 1; i >= -1 && (!result.absolute || result.device == ""); i-- {
		var v volume
		if i >= 0 {
			v = w.splitVolume(pathAt(i))
		} else {
			v = w.splitVolume(w.workingDir(result.device, cwd))
		}
		if v.device != "" && result.device != "" && !strings.EqualFold(v.device, result.device) {
			continue
		}
		result.device = cmp.Or(result.device, v.device)
		if !result.absolute {
			result.rest, result.absolute = v.rest+`\`+result.rest, v.absolute
		}
	}
	return cmp.Or(result.root()+result.tail(), ".")
}

func (w Windows) workingDir(drive string, cwd func() string) string {
	if drive == "" {
		return cwd()
	}
	dir := cmp.Or(w.DriveCwd(drive), cwd())
	if len(dir) > 2 && dir[2] == '\\' && !strings.EqualFold(dir[:2], drive) {
		return drive + `\`
	}
	return dir
}

func (Windows) Relative(from, to string) string {
	fromNames, toNames := names(from, `\`, true), names(to, `\`, true)
	shared := sharedNames(fromNames, toNames, sameName)
	if shared == 0 && len(fromNames) > 0 && len(toNames) > 0 {
		return to
	}
	return route(len(fromNames)-shared, toNames[shared:], `\`)
}

func sameName(a, b string) bool {
	// JavaScript lowers İ to two characters, and Go to a plain i.
	const dottedI, loweredDottedI = "İ", "i\u0307"
	return strings.EqualFold(strings.ReplaceAll(a, dottedI, loweredDottedI), strings.ReplaceAll(b, dottedI, loweredDottedI))
}

func (w Windows) Dirname(path string) string { return cmp.Or(Parse(w, path).Dir, ".") }

// Namespaced returns the `\\?\` form of a resolved path.
func (w Windows) Namespaced(resolved string) string {
	switch {
	case strings.HasPrefix(resolved, `\\?`) || strings.HasPrefix(resolved, `\\.`):
		return resolved
	case strings.HasPrefix(resolved, `\\`):
		return `\\?\UNC\` + resolved[2:]
	case w.driveLength(resolved) > 0 && slashAt(resolved, 2):
		return `\\?\` + resolved
	}
	return resolved
}

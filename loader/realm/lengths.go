package realm

import "strings"

// namesByLength lists the public functions of Methods tables and of process by their length in Node, from 1.
var namesByLength = [...]string{
	` atob binding btoa chdir convertProcessSignalToExitCode cpuUsage domainToASCII domainToUnicode execve exit fileURLToPath ` +
		`fileURLToPathBuffer getBuiltinModule getPriority getSystemErrorMessage getSystemErrorName isAscii isUtf8 nextTick parseEnv ` +
		`queueMicrotask setSourceMapsEnabled setUncaughtExceptionCaptureCallback toUSVString umask userInfo `,
	` diff inherits kill pathToFileURL setPriority structuredClone `,
	` isDeepStrictEqual styleText transcode `,
}

// LengthOf returns the `length` of the built-in function of a name.
func LengthOf(name string) int {
	word := " " + name + " "
	for i, names := range namesByLength {
		if strings.Contains(names, word) {
			return i + 1
		}
	}
	return 0
}

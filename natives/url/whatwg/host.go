package whatwg

import (
	"encoding/binary"
	"errors"
	"fmt"
	"net/netip"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/net/idna"

	"nodeglass/natives/url/percent"
)

const forbiddenInHost = "\x00\t\n\r #/:<>?@[\\]^|"

var domains = sync.OnceValue(func() *idna.Profile {
	return idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.CheckHyphens(false))
})

// ParseHost returns a host as it is serialized. Only special schemes have domains and IPv4 addresses.
func ParseHost(text string, special bool) (host string, ok bool) {
	if inner, bracketed := strings.CutPrefix(text, "["); bracketed {
		inner, closed := strings.CutSuffix(inner, "]")
		host, ok = parseIPv6(inner)
		return "[" + host + "]", ok && closed
	}
	if !special {
		return percent.Controls.Encode(text), !strings.ContainsAny(text, forbiddenInHost)
	}
	domain := ToASCII(string(percent.Decode(text)))
	if domain == "" || strings.ContainsAny(domain, forbiddenInHost+"%\x7f") || strings.ContainsFunc(domain, func(c rune) bool { return c < ' ' }) {
		return "", false
	}
	labels := strings.Split(strings.TrimSuffix(domain, "."), ".")
	last := labels[len(labels)-1]
	if _, isNumber := parseIPv4Number(last); isNumber || last != "" && strings.Trim(last, "0123456789") == "" {
		return parseIPv4(labels)
	}
	return domain, true
}

// ToASCII gives the form of a domain that goes into a URL, or "" if it has none.
func ToASCII(domain string) string {
	if !utf8.ValidString(domain) {
		return ""
	}
	if lower := strings.ToLower(domain); utf8.RuneCountInString(domain) == len(domain) && !strings.Contains(lower, "xn--") {
		return lower
	}
	ascii, err := domains().ToASCII(domain)
	if err != nil {
		return ""
	}
	return ascii
}

// ToUnicode gives the form of a valid domain that people read.
func ToUnicode(domain string) string {
	if readable, err := idna.Punycode.ToUnicode(domain); err == nil {
		return readable
	}
	return domain
}

// parseIPv4Number takes decimal, octal and hexadecimal.
func parseIPv4Number(text string) (n uint64, ok bool) {
	base := 10
	if digits, isHex := strings.CutPrefix(text, "0x"); isHex {
		text, base = "0"+digits, 16
	} else if strings.HasPrefix(text, "0") {
		base = 8
	}
	if text == "" || text[0] < '0' || text[0] > '9' {
		return 0, false
	}
	n, err := strconv.ParseUint(text, base, 64)
	return n, err == nil || errors.Is(err, strconv.ErrRange) && strings.Trim(text, "0123456789abcdef"[:base]) == ""
}

// parseIPv4 lets the last number fill all the bytes that are left.
func parseIPv4(labels []string) (host string, ok bool) {
	if len(labels) > 4 {
		return "", false
	}
	var address uint64
	for i, label := range labels {
		bits := 8
		if i == len(labels)-1 {
			bits = 8 * (4 - i)
		}
		n, ok := parseIPv4Number(label)
		if !ok || n>>bits != 0 {
			return "", false
		}
		address = address<<bits | n
	}
	return netip.AddrFrom4([4]byte(binary.BigEndian.AppendUint32(nil, uint32(address)))).String(), true
}

func parseIPv6(text string) (host string, ok bool) {
	address, err := netip.ParseAddr(text)
	if err != nil || !address.Is6() || address.Zone() != "" {
		return "", false
	}
	if address.Is4In6() { // Go would write it with dots
		v4 := address.As4()
		return fmt.Sprintf("::ffff:%x:%x", binary.BigEndian.Uint16(v4[:]), binary.BigEndian.Uint16(v4[2:])), true
	}
	return address.String(), true
}

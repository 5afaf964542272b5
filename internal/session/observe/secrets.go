package observe

import (
	"net/url"
	"regexp"
	"strings"
)

var (
	parameter    = regexp.MustCompile(`[?&#;][^=?&#;]+=[^&#]+`)
	credentials  = regexp.MustCompile(`^([a-z]+://[^/:@]*):[^/@]*@`)
	passwordName = regexp.MustCompile(`(?i)password|passwd|passphrase|^pwd?$|^pass$`)
)

// secrets holds the names of the password fields seen so far. A form sent by GET puts their values in the address.
type secrets map[string]bool

// redact returns an address without the passwords in it.
func (s secrets) redact(address string) string {
	address = credentials.ReplaceAllString(address, "$1:…@")
	return parameter.ReplaceAllStringFunc(address, func(pair string) string {
		start, _, _ := strings.Cut(pair, "=")
		name, _ := url.QueryUnescape(start[1:])
		if s[name] || passwordName.MatchString(name) {
			return start + "=…"
		}
		return pair
	})
}

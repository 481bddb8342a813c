package protocol

import (
	"fmt"
	"strings"
	"unicode"
)

// ParseCode reads a code as programs and people write it: one to three digits,
// or three single digits separated by spaces or commas, with any spaces around.
// Missing digits are leading zeros, so "45" is 045, but a bare "9" is GameOver.
func ParseCode(text string) (Code, error) {
	digits := strings.TrimSpace(text)
	fields := strings.FieldsFunc(digits, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	if len(fields) == 3 {
		digits = strings.Join(fields, "")
	}
	if digits == "" || len(digits) > 3 || strings.Trim(digits, "0123456789") != "" {
		return 0, fmt.Errorf("%.20q is not a code: write three digits (result, row, column), as in 045", text)
	}
	if digits == "9" {
		return GameOver, nil
	}
	var code Code
	for i := range len(digits) {
		code = 10*code + Code(digits[i]-'0')
	}
	return code, nil
}

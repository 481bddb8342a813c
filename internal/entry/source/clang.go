package source

import "regexp"

// On macOS, gcc and g++ stand for clang, which refuses some of what gcc accepts.
// Flags mend most of that. For the rest, an entry is charged only for an error
// that gcc is known to give too, since no list of the differences could be whole.

// For returns the recipe with the flags that the installed compiler needs.
func (r Recipe) For(installed Version) Recipe {
	if installed.Name != clang || r.Language.Name == "" {
		return r
	}
	// The first allows what clang makes an error and gcc only warns of, which -w does not.
	// With the second, a C++ function that lacks its return statement returns.
	return r.WithFlags("-Wno-everything", "-fno-strict-return")
}

// MayBuildWithGCC reports whether the installed compiler is clang, and gcc might not have failed as it did.
func (r Recipe) MayBuildWithGCC(installed Version, failure Failure) bool {
	if installed.Name != clang || r.Language.Name == "" {
		return false
	}
	const (
		bothRefuse = `error: (expected |extraneous closing|missing terminating|unterminated |use of undeclared identifier|unknown type name|` +
			`no (member|type|template) named|too (few|many) arguments|redefinition of|duplicate case|invalid (operands|suffix|preprocessing)|` +
			`no matching (member )?function|expression is not assignable|array type .* is not assignable|subscripted value is not|` +
			`called object type|member reference|'\w+' statement not in|.* is a private member|.* file not found)|` +
			`(?i)undefined (reference|symbol)|multiple definition|duplicate symbol|#\s*error`
		// These are among the errors above, but gcc or its library accepts them: a declaration or
		// a closing brace after a label, the library's own headers, and its names that start with __.
		onlyClangRefuses = `error: expected statement|` +
			`error: expected expression\n(.*[:|])?\s*(const|static|unsigned|signed|struct|enum|int|long|short|char|float|double|bool|_Bool|\w+_t)\b[\w\s*]+[=;,\[]|` +
			`'(bits/|ext/|tr1/|malloc\.h|omp\.h|values\.h).* file not found|error: .*'__\w+'`
	)
	return !regexp.MustCompile(bothRefuse).MatchString(failure.Detail) || regexp.MustCompile(onlyClangRefuses).MatchString(failure.Detail)
}

package source

func javaScript() Language {
	return Language{
		Name: "JavaScript", Extensions: []string{".js", ".mjs", ".cjs"}, Tools: []string{"node"},
		KnownGood: File{Name: "good.js", Data: []byte(`require('node:readline').createInterface({input: process.stdin}).on('line', () => console.log('011'))
`)},
		comments: cComments,
		main:     `\S`,
		test:     `['"](node:test|jest|@jest/\w+|vitest|mocha|chai)['"]|(?m)^(describe|test|it)\(['"]`,
		imports:  `(?m)^\s*import\s+['"].*|\bfrom\s+['"].*|\brequire\(.*?\)`,
		input:    `\bstdin\b|Sync\(\s*0\b|prompt-sync|readline-sync`,
		recipe: func(p program) Recipe {
			main := Home + "/" + p.main.Name
			return Recipe{Builds: [][]string{{"node", "--check", main}}, Run: []string{"node", main}}
		},
	}
}

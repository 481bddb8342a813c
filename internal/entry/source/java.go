package source

import (
	"cmp"
	_ "embed"
	"path"
	"regexp"
	"slices"
	"strings"
)

//go:embed embedded/WarmUp.java
var javaWarmUp []byte

const (
	javaMain = `\bvoid\s+main\s*\(`
	javaName = `[\pL\pN_$]+`
	classes  = Home + "/.classes"
)

func java() Language {
	return Language{
		Name: "Java", Extensions: []string{".java"}, Tools: []string{"javac", "java"},
		KnownGood: File{Name: "Good.java", Data: []byte(`public class Good {
    public static void main(String[] args) {
        new java.util.Scanner(System.in).forEachRemaining(code -> System.out.println("011"));
    }
}
`)},
		Accelerator: classArchive(),
		comments:    cComments, main: javaMain, test: `\bimport\s+(static\s+)?(org\.junit|junit|org\.testng|org\.mockito)\.`, recipe: buildJava,
	}
}

// jvmFlags keep a JVM from sizing its heap and its threads by the machine.
// Only with G1 can it map the objects in a class archive. With -Xrs it dies of a
// signal, which shows that it was ended from outside.
func jvmFlags() []string {
	return []string{
		"-Xmx512m", "-Xms16m", "-XX:+UseG1GC", "-XX:ParallelGCThreads=1", "-XX:ConcGCThreads=1",
		"-XX:-UsePerfData", "-XX:TieredStopAtLevel=1", "-XX:CICompilerCount=1", "-Xrs",
	}
}

func javaCommand(args ...string) []string { return slices.Concat([]string{"java"}, jvmFlags(), args) }

func javacCommand(files ...string) []string {
	command := []string{"javac"}
	for _, flag := range jvmFlags() {
		command = append(command, "-J"+flag)
	}
	// By default each + on strings has its code generated while the program runs.
	return slices.Concat(command, []string{"-XDstringConcat=inline", "-nowarn", "-encoding", "UTF-8", "-proc:none", "-d", classes}, files)
}

// classArchive uses class-data sharing: the library classes that beginners'
// programs load are stored ready to map. It holds nothing of any entry's.
func classArchive() *Accelerator {
	const archive, list = "-XX:SharedArchiveFile=" + Home + "/classes.jsa", Home + "/classes.txt"
	flags := []string{
		archive, "-Xlog:disable", // the JVM logs to standard output
		"-XX:CompileThresholdScaling=10", // compiling a method that runs a few hundred times costs more than it saves
	}
	return &Accelerator{
		Files: Bundle{{Name: "WarmUp.java", Data: javaWarmUp}, {Name: ".classes/empty"}},
		Builds: [][]string{
			javacCommand("WarmUp.java"),
			javaCommand("-Xshare:off", "-XX:DumpLoadedClassList="+list, "-cp", classes, "WarmUp"),
			javaCommand("-Xshare:dump", "-XX:SharedClassListFile="+list, archive),
			javaCommand(slices.Concat(flags, []string{"-Xshare:on", "-cp", classes, "WarmUp"})...),
		},
		Flags: flags,
	}
}

// buildJava compiles the main file and those whose classes it names, directly
// or not. That leaves out tests and old versions.
func buildJava(p program) Recipe {
	words := regexp.MustCompile(javaName)
	outlines := outlineJava(p.sources)
	// Of several files that define a class, the nearest to the main file counts.
	homes := map[string][]*sourceFile{}
	for _, file := range p.sources {
		for _, class := range outlines[file].classes {
			homes[outlines[file].prefix+class] = append(homes[outlines[file].prefix+class], file)
		}
	}
	byClass := map[string][]*sourceFile{}
	for _, file := range p.sources {
		for _, class := range outlines[file].classes {
			rivals := prefer(homes[outlines[file].prefix+class], func(f *sourceFile) bool { return f == p.main })
			if file == nearest(rivals, p.main.Name) {
				byClass[class] = append(byClass[class], file)
			}
		}
	}
	files := reachable([]*sourceFile{p.main}, func(file *sourceFile) (named []*sourceFile) {
		for _, word := range words.FindAllString(file.code, -1) {
			for _, other := range byClass[word] {
				// A class of another package counts only if that package is named.
				if prefix := outlines[other].prefix; prefix == outlines[file].prefix || prefix != "" && strings.Contains(file.code, prefix) {
					named = append(named, other)
				}
			}
		}
		return named
	})
	// javac wants a file named as its public class. The copy is apart from any file that has that name.
	recipe := Recipe{Files: Bundle{{Name: ".classes/empty"}}, tooOld: `not supported in -source|is a preview feature|are a preview feature`}
	inputs := arguments(files...)
	for i, file := range files {
		if name := outlines[file].className(file) + ".java"; name != path.Base(file.Name) {
			inputs[i] = path.Join(".renamed", path.Dir(file.Name), name)
			recipe.Files = append(recipe.Files, File{Name: inputs[i], Data: file.Data})
		}
	}
	recipe.Builds = [][]string{javacCommand(append([]string{"-sourcepath", classes}, inputs...)...)}
	recipe.Run = javaCommand("-cp", classes, cmp.Or(outlines[p.main].main, outlines[p.main].className(p.main)))
	recipe.LibraryAdvice = "hand in its jar, with build and run in entry.toml"
	recipe.features = javaFeatures()
	switch {
	case outlines[p.main].compact: // an older javac cannot read the file at all
		recipe.features = append(recipe.features, feature{"25", `error`})
	case hasOnlyFlexibleMain(p.main.code): // it builds, but an older java cannot start it
		recipe.features = append(recipe.features, feature{"25", `\A\z`})
	}
	return recipe
}

// javaFeatures lists what Java has gained that a small program is likely to use. To an older
// javac most of it is an ordinary error, so the patterns look at the line that javac quotes.
func javaFeatures() []feature {
	const (
		syntax = `error: (illegal start|not a statement|unclosed string|.*expected).*\n.*`
		method = `(?s)cannot find symbol.*symbol: +method `
	)
	return []feature{
		{"9", method + `(of|ofEntries)\(.*location: interface (List|Set|Map)\b`},
		{"10", `symbol: +class var\b`},
		{"11", method + `(isBlank|strip|repeat|lines)\(.*location: .*\bString\b`},
		{"14", syntax + `(\b(case\b.*|default\s*)->|(=|return)\s*switch\b)`},
		{"15", syntax + `"""`},
		{"15", method + `formatted\(`},
		{"16", syntax + `(\brecord\s+\w+\s*[(<]|\binstanceof\s+[\w.]+\s+\w)|symbol: +class record\b`},
		{"16", method + `toList\(.*location: interface Stream\b`},
		{"17", `(?s)(no suitable method found for|method) next(Int|Long|Double)\b.*\bRandom\b|package java\.util\.random does not|` + syntax + `\bsealed\s`},
		{"19", method + `new(Hash|LinkedHash)(Map|Set)\(`},
		{"21", syntax + `\b(instanceof|case)\s+[A-Z][\w.]*(\s*\(|\s+\w+\s+(->|when\b))`},
		{"21", method + `((get|add|remove)(First|Last)|reversed)\(.*location: .*\b(Array|Linked)?List<`},
		{"21", method + `(clamp\(.*class Math\b|repeat\(.*StringBuilder\b)|symbol: +class Sequenced(Collection|Set|Map)\b`},
		{"22", `'_' is a keyword|unnamed variables`},
		{"24", `symbol: +(class|variable) Gatherers?\b`},
		{"25", syntax + `\bimport\s+module\s|symbol: +(class|variable) IO\b|call to (this|super) must be first`},
	}
}

// hasOnlyFlexibleMain reports whether a file has a main method, but none that is public,
// static and given the arguments, as it had to be before release 25.
func hasOnlyFlexibleMain(code string) bool {
	mains := regexp.MustCompile(`((?:\w+\s+)*)void\s+main\s*\(\s*(\)|(?:final\s+)?(?:java\.lang\.)?String\b)`).FindAllStringSubmatch(code, -1)
	flexible := false
	for _, main := range mains {
		modifiers := strings.Fields(main[1])
		isPublic := slices.Contains(modifiers, "public") || strings.Contains(code, "interface ") // whose methods are public
		if isPublic && slices.Contains(modifiers, "static") && main[2] != ")" {
			return false
		}
		flexible = flexible || !slices.Contains(modifiers, "private")
	}
	return flexible
}

// A javaOutline is what a file declares at its top level.
type javaOutline struct {
	prefix  string // its package and a dot, if it has one
	classes []string
	public  string // the public class
	main    string // the class with the main method, in full
	// compact is set if the main method is in no class. The file is then one class, which is named after it.
	compact bool
}

// className returns the name that javac wants a file to have, without its extension.
func (o javaOutline) className(file *sourceFile) string {
	stem := Stem(path.Base(file.Name))
	switch {
	case !o.compact:
		return cmp.Or(o.public, stem)
	case regexp.MustCompile(`^[\pL_$][\pL\pN_$]*$`).MatchString(stem):
		return stem
	}
	return "CompactEntry"
}

func outlineJava(files []*sourceFile) map[*sourceFile]javaOutline {
	tokens := regexp.MustCompile(`(?s)""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[{}]|` + javaMain +
		`|\bpackage\s+([\pL\pN_$.]+)|\b(public\s+(?:[a-z]+\s+)*?@?)?(?:class|interface|enum|record)\s+(` + javaName + `)`)
	outlines := map[*sourceFile]javaOutline{}
	for _, file := range files {
		var outline javaOutline
		var class string
		depth := 0
		for _, token := range tokens.FindAllStringSubmatch(file.code, -1) {
			text, pkg, public, declared := token[0], token[1], token[2], token[3]
			switch {
			case text == "{":
				depth++
			case text == "}":
				depth--
			case pkg != "":
				outline.prefix = pkg + "."
			case declared != "" && depth == 0:
				class = declared
				outline.classes = append(outline.classes, declared)
				if public != "" {
					outline.public = declared
				}
			case strings.HasPrefix(text, "void") && depth == 0:
				outline.compact = true
			case strings.HasPrefix(text, "void") && depth == 1 && (outline.main == "" || class == outline.public):
				outline.main = outline.prefix + class
			}
		}
		// A stray brace also leaves a main method outside its class.
		outline.compact = outline.compact && depth == 0
		if outline.compact {
			outline.main = ""
		}
		outlines[file] = outline
	}
	return outlines
}
